"""How often, in raw text, each predicate takes が, を and に, and each noun comes with them.

It tells transitive verbs from others, and those who act from things, among words that the
annotated corpora seldom have.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from jpsk.frames import attributes as a
from jpsk.frames import markers as m
from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.sets import UNKNOWN, Vocabulary, number_of, prefetch_number

# A word's number in the vocabulary is its three levels. Level 1 is for a word that is not there.
_LEVEL_BITS = 4
LIMIT = 1 << 3 * _LEVEL_BITS
SHARES = 0.01, 0.03, 0.07, 0.15, 0.25, 0.4, 0.6  # each one that is reached adds a level
_LEAST_COUNT, _MOST_WORDS = 4, 40_000


@inline
def _key(is_predicate: Any, word: Any, core: Any, voice: Any) -> Any:
    """Of one word, or of arrays of them."""
    return is_predicate * (voice << 32 | word) + (1 - is_predicate) * core


def count_usage(parts: Iterable[a.Described]) -> Vocabulary:
    found, marked = [np.zeros(0, np.int64)], [np.zeros((0, 3), bool)]
    for _, _, table, nodes in parts:
        word, core, voice, kind, marker, children = table[
            :, [a.WORD, a.CORE, a.VOICE, a.KIND, a.MARKER, a.CHILDREN]
        ].T.astype(np.int64)
        is_predicate, cases = kind >= m.VERB, np.array([m.GA, m.WO, m.NI])
        marks = np.where(
            is_predicate[:, None], children[:, None] >> cases & 1, marker[:, None] == cases
        )
        # A noun's が counts where it acts on something.
        acts = children[nodes["head"]] >> m.WO & 1
        is_topic = (marker == m.GA) | (marker == m.WA)
        marks[:, 0] = np.where(is_predicate, marks[:, 0], is_topic & acts & (nodes["head"] > 0))
        found.append(_key(1 * is_predicate, word, core, voice))
        marked.append(marks.astype(bool))
    keys, numbers, counts = np.unique(
        np.concatenate(found), return_inverse=True, return_counts=True
    )
    kept = np.argsort(-counts, kind="stable")[: min(_MOST_WORDS, (counts >= _LEAST_COUNT).sum())]
    packed = np.zeros(len(kept), np.int64)
    for place, column in enumerate(np.concatenate(marked).T):
        shares = np.bincount(numbers, column, len(keys))[kept] / counts[kept]
        packed |= (2 + np.searchsorted(SHARES, shares, "right")) << place * _LEVEL_BITS
    return Vocabulary.of(keys[kept], packed, room=1.3)


@inline
def _key_of(row: Array) -> int:
    key = _key(i64(row[a.KIND] >= m.VERB), i64(row[a.WORD]), i64(row[a.CORE]), i64(row[a.VOICE]))
    return i64(key)


@inner
def note_usage(usage: Array, table: Array) -> None:
    """Fill in the columns AS_SUBJECT to AS_GOAL."""
    for number in range(len(table)):
        prefetch_number(usage, _key_of(table[u64(number)]))
    for number in range(len(table)):
        row = table[u64(number)]
        packed = number_of(usage, _key_of(row))
        for place in range(3):
            level = packed >> place * _LEVEL_BITS & (1 << _LEVEL_BITS) - 1
            row[a.AS_SUBJECT + place] = a.NOTHING if packed == UNKNOWN else level
