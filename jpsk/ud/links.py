"""Linking phrases by the stack algorithm, and naming each link.

The bunsetsu tree settles the heads, except between phrases of one bunsetsu. Asking the model about
the others too gained under 0.1 points on dev. The tree is projective, and which relations are
allowed keeps it within the rules of UD's validator.
"""

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.bits import lowest_bit
from jpsk.kernel.scoring.items import look_up_items, score_items
from jpsk.kernel.scoring.pairs import pair_score
from jpsk.text.symbols import extended, symbol_of
from jpsk.trees.annotation import LABELS
from jpsk.ud import features as f
from jpsk.ud import phrases as p
from jpsk.ud.labels import LINKS, LINKS_OF, NAMES, NUMBER, names
from jpsk.ud.phrases import Phrases, Tree
from jpsk.ud.tokens import FIRST_SMALL

OUTPUTS = 1 + len(LINKS)  # whether to link, and then each relation
_NSUBJ, _CSUBJ, _OBL, _NMOD, _CONJ, _ROOT = (
    NUMBER[name] for name in ("nsubj", "csubj", "obl", "nmod", "conj", "root")
)
_PARATAXIS = NUMBER["parataxis"]
_TO_OUTER = NUMBER["nsubj:outer"] - _NSUBJ
_SUBJECTS, _OBJECT = names("nsubj csubj"), names("obj")
_LEAVES, _UNDER_LEAVES = names("det cc"), names("punct fixed")
_NOUNS, _NOMINALS = names("NOUN PROPN PRON"), names("NOUN PROPN PRON NUM")
_OF_NOUNS = names("nsubj nsubj:outer obj obl nmod")
_IN_CLAUSE = names("nsubj csubj cop")
_IN_PREDICATE = _IN_CLAUSE | names("obj obl aux")
_ADV, _ADVMOD, _IN_VERB_PHRASE = NUMBER["ADV"], names("advmod"), names("nsubj obj aux")
_AND = extended(symbol_of("と"), symbol_of("助詞-格助詞"))
_COORDINATION = LABELS.index("P")

# What the features of a decision's own can say.
_DISTANCES = np.array([0, 0, 1, 2, 3, 3, 4, 4, 4, 5])
_CHILDREN = "nsubj", "obj", "obl", "advcl"
_CHILD_NUMBERS = tuple(NUMBER[name] for name in _CHILDREN)
VALUE_NAMES = {
    "link": [*LABELS, "in one bunsetsu", "in one bunsetsu, short of its content word", "remark"],
    "distance": ["1", "2", "3", "4 or 5", "6 to 8", "9 or more"],
    "children": [
        "+".join(name for bit, name in enumerate(_CHILDREN) if mask >> bit & 1) or "none"
        for mask in range(1 << len(_CHILDREN))
    ],
    "last-link": [name or "none" for name in NAMES],
}


@inline
def _some_children(children: int) -> int:
    mask = 0
    for bit in range(len(_CHILD_NUMBERS)):
        mask |= (children >> _CHILD_NUMBERS[bit] & 1) << bit
    return FIRST_SMALL + mask


@inline
def pose(phrases: Phrases, pair: tuple[int, int], items: Array, own: Array) -> None:
    """Fill in the items and own values of the decision whether one phrase depends on another."""
    records, (dependent, candidate) = phrases.records, pair
    left, right = records[dependent], records[candidate]
    items[f.DEPENDENT], items[f.CANDIDATE], items[f.NEXT] = dependent, candidate, candidate + 1
    is_short = left["label"] == p.IN_ONE_BUNSETSU and candidate < left["target"]
    own[0] = FIRST_SMALL + left["label"] + is_short
    own[1] = FIRST_SMALL + _DISTANCES[min(candidate - dependent, len(_DISTANCES) - 1)]
    own[2] = _some_children(phrases.children[left["top"]])
    own[3] = _some_children(phrases.children[right["top"]])
    own[4], own[5] = FIRST_SMALL + left["last_link"], FIRST_SMALL + right["last_link"]


@inline
def allowed_links(phrases: Phrases, tree: Tree, pair: tuple[int, int]) -> int:
    """A head has one object at most, and a determiner or a conjunction has no dependents.

    An adverb with an auxiliary, a subject or an object is a clause.
    """
    token, head = phrases.records[pair[0]]["top"], phrases.records[pair[1]]["top"]
    allowed = LINKS_OF[tree.upos[token]] & ~(phrases.children[head] & _OBJECT)
    if phrases.children[token] & _IN_VERB_PHRASE and tree.upos[token] == _ADV:
        allowed &= ~_ADVMOD
    return i64(allowed & ~_LEAVES if phrases.children[token] & ~_UNDER_LEAVES else allowed)


@inline
def attach(phrases: Phrases, tree: Tree, pair: tuple[int, int], relation: int) -> None:
    """Make the link, in the manner of GSD 2.18."""
    left, right, children = phrases.records[pair[0]], phrases.records[pair[1]], phrases.children
    token, head = i64(left["top"]), i64(right["top"])
    left["target"], left["link"], right["last_link"] = pair[1], relation, relation
    if left["label"] == p.BEFORE_REMARK:
        # The remark depends on the phrase before it, and so do the words after its parenthesis.
        for after in range(left["closes"] + 1, phrases.records[pair[1] + 1]["first"]):
            tree.heads[after] = token if tree.heads[after] == head else tree.heads[after]
        right["top"], relation = token, _PARATAXIS
        token, head = head, token
    elif (
        phrases.rows[pair[0], p.ENDING] == _AND
        and left["label"] == _COORDINATION
        and _NOMINALS >> i64(tree.upos[token]) & _NOMINALS >> i64(tree.upos[head]) & 1
        and not (children[token] | children[head]) & _IN_PREDICATE
    ):
        # In 猫と犬, the second noun depends on the first, which stands for both from now on.
        right["top"], relation = token, _CONJ
        token, head = head, token
    elif relation in (_NSUBJ, _CSUBJ) and children[head] & _SUBJECTS:
        relation += _TO_OUTER
    tree.heads[token], tree.relations[token] = head, relation
    children[head] |= 1 << i64(relation)


@inline
def _best_link(judge: f.Judge, allowed: int) -> int:
    link, best = lowest_bit(u64(allowed)), np.float32(-np.inf)
    while allowed:
        other = lowest_bit(u64(allowed))
        score = pair_score(judge.model.pairs, judge.model.pair_scratch, 1 + other)
        if score > best:
            link, best = other, score
        allowed &= allowed - 1
    return i64(link)


@inner
def link_phrases(judge: f.Judge, phrases: Phrases, count: int, tree: Tree) -> None:
    records, top = phrases.records, -1
    look_up_items(judge.model.pairs, judge.scorer, phrases.rows[: count + 1])
    for candidate in range(count):
        while top >= 0:
            is_settled = records[top]["label"] != p.IN_ONE_BUNSETSU
            if is_settled and candidate < records[top]["target"]:
                break
            pair = top, candidate
            pose(phrases, pair, judge.items, judge.own)
            score = score_items(judge.model, judge.scorer, judge.items, judge.own)
            if not (score > 0 or candidate >= records[top]["target"]):
                break
            attach(phrases, tree, pair, _best_link(judge, allowed_links(phrases, tree, pair)))
            top = i64(records[top]["below"])
        records[candidate]["below"], top = top, candidate
    root = records[count - 1]["top"]
    tree.heads[root], tree.relations[root] = -1, _ROOT
    # A noun has oblique dependents only where it is a predicate.
    for token in range(len(tree.heads)):
        if tree.relations[token] == _OBL:
            head = tree.heads[token]
            is_noun = _NOUNS >> tree.upos[head] & _OF_NOUNS >> tree.relations[head] & 1
            if is_noun and not phrases.children[head] & _IN_CLAUSE:
                tree.relations[token] = _NMOD
