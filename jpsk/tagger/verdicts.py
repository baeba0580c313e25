"""Learning from gold text where the search chooses the wrong entry of a word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jpsk.grammar.juman import as_unidic
from jpsk.jit import Array, jit_in_place
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.sets import Vocabulary
from jpsk.lexicon import unidic
from jpsk.lexicon.entries import Entry, entries_of
from jpsk.tagger import rivals as r
from jpsk.text.codes import from_codes
from jpsk.text.symbols import symbol_of
from jpsk.text.units import FoldedWords, fold_words
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of
from jpsk.trees.tags import Tag

_LEAST_WINS, _LEAST_SHARE = 2, 0.02  # of a choice's uses, for a rival to be worth the time
_PASSES, _RATE, _BITS = 12, 0.7, 17


class Choice(NamedTuple):
    word: str  # in the usual spelling
    context: int


class Verdict(NamedTuple):
    token: int
    choice: Choice
    rival: int  # 0 if the choice was right


def train_rivals(
    sentences: Sequence[Annotation], own: int, batch: Batch, seed: int
) -> r.Rivals | None:
    """`batch` has the sentences as the search tags them. The first `own` have UniDic's tags."""
    verdicts = _verdicts(sentences, own, batch)
    first_other = batch.sentences["token_stop"][own - 1]
    ours = [verdict for verdict in verdicts if verdict.token < first_other]
    verdicts = ours + _credible(verdicts[len(ours) :], ours)
    uses = Counter(verdict.choice for verdict in verdicts)
    rivals: dict[Choice, list[int]] = defaultdict(list)
    for (choice, rival), count in Counter(v[1:] for v in verdicts if v.rival).most_common():
        if count >= max(_LEAST_WINS, _LEAST_SHARE * uses[choice]):
            rivals[choice] = [*rivals[choice], rival][: r.MOST_RIVALS]
    known = {choice: number for number, choice in enumerate(rivals)}
    contests = [
        (verdict, known[verdict.choice], place)
        for verdict in verdicts
        for place in range(len(rivals.get(verdict.choice, ())))
    ]
    if not contests:
        return None

    records = _records(rivals)
    tokens, numbers, places = np.array([(v.token, *rest) for v, *rest in contests]).T.copy()
    rows, contenders = (
        np.zeros((len(contests), len(r.TEMPLATES)), np.uint32),
        records[numbers, places],
    )
    owners = np.searchsorted(batch.sentences["token_stop"], tokens, side="right")
    given = batch.words.folded, batch.tokens, batch.order, batch.sentences[owners]
    places = np.argsort(batch.order)[tokens]
    _fill_rows(r.parts_of_speech(), unidic.connection_costs(), *given, places, contenders, rows)
    rows[tokens >= first_other, r.STANDARD] = r.OTHER_STANDARD
    wins = contenders["left"] == [verdict.rival for verdict, _, _ in contests]
    learner = ExpandedLearner(r.TEMPLATES, r.SUBSETS, bits=_BITS, seed=seed)
    judge = learner.learn(rows, wins, passes=_PASSES, rates=(_RATE, 0)).model()
    keys = [r.choice_key(symbol_of(word), context) for word, context in rivals]
    return r.Rivals(Vocabulary.of(np.array(keys)), records, judge)


def _records(rivals: dict[Choice, list[int]]) -> Array:
    records = np.zeros((len(rivals), r.MOST_RIVALS), r.RIVAL)
    entries = entries_of(fold_words([choice.word for choice in rivals]))
    for row, (choice, lefts), found in zip(records, rivals.items(), entries, strict=True):
        cheapest = {entry.left: entry for entry in reversed(found)}
        cost = cheapest[choice.context].cost
        row[: len(lefts)] = [
            (left, cheapest[left].right, cheapest[left].cost - cost) for left in lefts
        ]
    return records


def _verdicts(sentences: Sequence[Annotation], own: int, batch: Batch) -> list[Verdict]:
    """For each word with several entries that a gold word says something of."""
    folded = batch.words.folded
    spelled, offsets = from_codes(folded.codes), folded.offsets.tolist()
    words = [spelled[start:stop] for start, stop in pairwise(offsets)]
    distinct = list(set(words))
    entries = dict(zip(distinct, entries_of(fold_words(distinct)), strict=True))
    gold = {
        origin + word.start: (word, number < own)
        for number, origin in enumerate(batch.documents[:-1].tolist())
        for word in sentences[number].words
    }
    verdicts = []
    for token, (start, end, context) in enumerate(rows_of(batch.tokens, "start", "end", "left")):
        candidates = entries[words[token]]
        if len(candidates) > 1 and start in gold and context in (e.left for e in candidates):
            word, is_unidic = gold[start]
            spare = word.end - word.start - (end - start)
            merits = [_merit(each, words[token], word, spare, is_unidic) for each in candidates]
            if max(merits):
                rival = _rival(candidates, merits, context)
                verdicts.append(Verdict(token, Choice(words[token], context), rival))
    return verdicts


def _merit(entry: Entry, surface: str, gold: Word, spare: int, is_unidic: bool) -> int:
    """How well an entry fits a gold word that begins with it, and has `spare` more characters."""
    tag, has_base = entry.tag, (entry.base or surface) == gold.base
    if is_unidic:  # some corpora add the inflection type to the part of speech
        return (not spare and f"{gold.tag.pos}-".startswith(f"{tag.pos}-")) * (2 + has_base)
    major = _major(gold.tag)
    # JUMAN's verbs and adjectives take in their endings, as 行った and 静かな do.
    is_stem = spare > 0 and major in ("動詞", "形容詞", "形状詞")
    fits = (not spare or is_stem) and tag.pos.startswith(major)
    return fits * (2 + (has_base and major in ("動詞", "形容詞")))


@cache
def _major(tag: Tag) -> str:
    if tag.pos == "形容詞" and tag.inflection_type.startswith("ナ"):
        return "形状詞"
    return as_unidic(tag).pos.partition("-")[0]


def _rival(candidates: list[Entry], merits: list[int], chosen: int) -> int:
    """The best entry's left id, in the chosen one's form if it has that; 0 if it is the chosen."""
    best = [entry for entry, merit in zip(candidates, merits, strict=True) if merit == max(merits)]
    if any(entry.left == chosen for entry in best):
        return 0
    form = unidic.context_tags()[chosen].inflection_form
    return min(best, key=lambda entry: entry.tag.inflection_form != form).left


def _credible(others: list[Verdict], ours: list[Verdict]) -> list[Verdict]:
    """Another standard's verdicts, less the kinds in which it plainly differs from UniDic's.

    Those are the changes, of one word or of a part of speech, that it makes far more often.
    """
    majors = [tag.pos.partition("-")[0] for tag in unidic.context_tags()]

    def kinds(verdict: Verdict) -> tuple[tuple[object, object], ...]:
        rival = majors[verdict.rival] if verdict.rival else None
        return (verdict.choice, rival), (majors[verdict.choice.context], rival)

    def tally(verdicts: list[Verdict]) -> Counter[object]:
        return Counter(key for v in verdicts for kind in kinds(v) for key in (kind, kind[0]))

    there, here = tally(others), tally(ours)

    def is_foreign(kind: tuple[object, object]) -> bool:
        expected = there[kind] / there[kind[0]] * here[kind[0]]
        return expected > 2 * here[kind] + 1

    return [v for v in others if not (v.rival and any(map(is_foreign, kinds(v))))]


@jit_in_place
def _fill_rows(
    pos: Array,
    connections: Array,
    words: FoldedWords,
    tokens: Array,
    order: Array,
    sentences: Array,
    places: Array,
    contenders: Array,
    rows: Array,
) -> None:
    """The last four have an item for each contest. `places` are in `order`."""
    for number, sentence in enumerate(sentences):
        first = sentence["first_token"]
        at = r.Place(words, tokens, order[first : sentence["token_stop"]], places[number] - first)
        r.fill_row(pos, connections, at, contenders[number], rows[number])
