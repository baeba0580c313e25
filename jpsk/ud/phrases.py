"""Gathering tokens into phrases by their roles, and describing each phrase.

Any sequence of roles gives a projective tree inside each phrase, whose function words are leaves.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, jit_in_place, u64
from jpsk.joiner import tokens as t
from jpsk.trees.annotation import LABELS
from jpsk.ud import labels as n
from jpsk.ud import tokens as u
from jpsk.ud.labels import NUMBER, ROLE_TABLE

# The columns. BASE, FORM and UPOS are the head's. ENDING is the last two words after the head,
# MARK any punctuation after those, and INSIDE the relations of the other words to the head.
BASE, FORM, UPOS, FIRST_FUNCTION, LAST_WORD, ENDING, LAST_ROLE, MARK, INSIDE = range(9)
COLUMNS = 9
# `top` is the token that stands for the phrase: its head, or the first of its conjuncts. The
# bunsetsu tree would have it depend on the phrase `target`, by a link whose `label` is one of
# LABELS or the two below. `last` is its last word that is no mark, `last_link` the relation of its
# latest dependent, and `below` the phrase under it on the stack. Once it is linked, `target` is
# the phrase that it took, and `link` the model's relation.
# A phrase is BEFORE_REMARK as in 買った（安かった）が, where `closes` is the parenthesis.
IN_ONE_BUNSETSU, BEFORE_REMARK = len(LABELS), len(LABELS) + 2
_FIELDS = "first", "head", "last", "top", "target", "label", "link", "last_link", "closes", "below"
PHRASE = np.dtype([(name, "i4") for name in _FIELDS])
_PUNCT, _SYM, _NONE = NUMBER["PUNCT"], NUMBER["SYM"], NUMBER[""]
_PREDICATES = n.names("VERB ADJ")


class Tree(NamedTuple):
    """By token. In the stage's loop it is one sentence's share of the layer."""

    heads: Array
    relations: Array
    upos: Array


class Phrases(NamedTuple):
    records: Array  # with one more, which begins at the sentence's end
    rows: Array  # with one more, of EDGE
    owners: Array  # by token, its phrase
    children: Array  # by token, the set of its dependents' relations

    @classmethod
    def room_for(cls, tokens: int) -> Phrases:
        records, rows = np.empty(tokens + 1, PHRASE), np.empty((tokens + 1, COLUMNS), np.uint32)
        return cls(records, rows, np.empty(tokens, np.int64), np.empty(tokens, np.int64))


@inline
def _place(chosen: Array, token: int) -> int:
    return i64(ROLE_TABLE[u64(chosen[u64(token)] >> 1), n.PLACE])


@inline
def _find_heads(chosen: Array, upos: Array, records: Array) -> int:
    """Fill in each phrase's first token and head, and return how many there are.

    A word that waits for a head, and meets a function word or the end instead, is the head.
    """
    count, waiting, word = 0, -1, -1  # the first token that waits, and the last word among those
    for token in range(len(chosen) + 1):
        place = _place(chosen, token) if token < len(chosen) else n.AFTER
        waiting = token if waiting < 0 else waiting
        if place == n.HEAD or (place == n.BEFORE and upos[token] not in (_PUNCT, _SYM)):
            word = token
        if place != n.BEFORE and word >= 0:
            records[count]["first"], records[count]["head"] = waiting, word
            count, word = count + 1, -1
        if place != n.BEFORE and count:
            waiting = -1
    if not count:  # only function words and marks
        word = 0
        while word < len(chosen) and upos[word] == _PUNCT:
            word += 1
        count, records[0]["first"], records[0]["head"] = 1, 0, word % len(chosen)
    records[count]["first"] = len(chosen)
    return count


@jit_in_place
def gather_phrases(chosen: Array, rows: Array, tree: Tree, out: Phrases) -> int:
    """Link the tokens inside each phrase, fill in its row, and return how many there are."""
    heads, relations, upos = tree
    for token in range(len(chosen)):
        role = u64(chosen[token] >> 1)
        relations[token], upos[token] = (
            ROLE_TABLE[role, n.RELATION],
            ROLE_TABLE[role, n.PART_OF_SPEECH],
        )
        out.children[token] = 0
    count = _find_heads(chosen, upos, out.records)
    for number in range(count):
        record, row = out.records[number], out.rows[number]
        first, head, stop = record["first"], record["head"], out.records[number + 1]["first"]
        record["top"], record["last_link"] = head, _NONE
        last, mark = i64(head), u.EDGE
        for token in range(first, stop):
            place, parent = _place(chosen, token), i64(head)
            if place == n.FIXED:
                parent = i64(
                    heads[token - 1] if _place(chosen, token - 1) == n.FIXED else token - 1
                )
            elif place == n.BEFORE and chosen[token] & 1 and token < head:
                takes_it = _place(chosen, token + 1) == n.BEFORE and upos[token + 1] != _PUNCT
                parent = token + 1 if takes_it else parent
            heads[token], out.owners[token] = parent, number
            if token != head:
                out.children[u64(parent)] |= 1 << relations[token]
            if token > head and upos[token] in (_PUNCT, _SYM):
                mark = i64(rows[u64(u.MARGIN + token), t.BASE])
            elif token > head:
                last, mark = token, u.EDGE
        of_head, of_last = rows[u64(u.MARGIN + head)], rows[u64(u.MARGIN + last)]
        row[BASE], row[FORM] = of_head[t.BASE], of_head[t.FORM]
        row[UPOS] = u.FIRST_SMALL + upos[head]
        row[FIRST_FUNCTION] = rows[u64(u.MARGIN + head + 1), t.BASE] if last > head else u.EDGE
        row[LAST_WORD] = of_last[t.WORD] if last > head else of_last[t.FORM]
        row[ENDING] = rows[u64(u.MARGIN + last - 1), t.PAIR] if last > head + 1 else row[LAST_WORD]
        row[LAST_ROLE], row[MARK] = u.FIRST_SMALL + (chosen[last] >> 1), mark
        row[INSIDE] = u.FIRST_SMALL + out.children[head]
        record["last"] = last
    for column in range(COLUMNS):
        out.rows[count, column] = u.EDGE
    return count


@inline
def _has_remark(words: Array, phrases: Phrases) -> bool:
    """Whether a bunsetsu's last phrase is in parentheses, and these follow no bare noun."""
    if not 0 < words[u.OPENS] < words[u.CLOSES]:
        return False
    host = phrases.owners[words[u.OPENS] - 1]
    before, last = phrases.records[host], phrases.records[phrases.owners[words[u.LAST_WORD]]]
    is_predicate = _PREDICATES >> i64(phrases.rows[host, UPOS] - u.FIRST_SMALL) & 1
    is_inside = before["head"] < words[u.OPENS] < last["head"] < words[u.CLOSES]
    return bool(is_inside and (is_predicate != 0 or before["last"] > before["head"]))


@jit_in_place
def find_targets(bunsetsu: Array, sentence: u.Described, phrases: Phrases, count: int) -> None:
    """Carry a sentence's bunsetsu tree over to its phrases."""
    records, words = phrases.records, sentence.words
    for number in range(len(bunsetsu)):
        if _has_remark(words[number], phrases):
            words[number, u.CONTENT_WORD] = words[number, u.OPENS] - 1
        else:
            words[number, u.CLOSES] = -1
    for number in range(count - 1):
        own = sentence.owners[records[number]["last"]]
        is_inside = sentence.owners[records[number + 1]["head"]] == own
        head = own if is_inside else i64(bunsetsu[own]["head"])
        head = head if 0 <= head < len(bunsetsu) else len(bunsetsu) - 1
        target = phrases.owners[words[head, u.CONTENT_WORD]]
        label = IN_ONE_BUNSETSU if is_inside else i64(bunsetsu[own]["label"])
        if is_inside and target <= number:
            label = BEFORE_REMARK if target == number and words[own, u.CLOSES] > 0 else label
            target = phrases.owners[words[own, u.LAST_WORD]]
        records[number]["target"], records[number]["label"] = max(target, number + 1), label
        records[number]["closes"] = words[own, u.CLOSES]
