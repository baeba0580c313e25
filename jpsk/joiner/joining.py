"""The compiled loop from a batch of tagged sentences to their long words."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, jit_in_place, specialized
from jpsk.joiner.classes import Tagging
from jpsk.joiner.gaps import GapScorer, find_beginnings, gap_scorer
from jpsk.joiner.spelling import fill_words
from jpsk.joiner.tokens import TokenTable, empty_table, fill_table
from jpsk.joiner.words import Classifier, classifier_of, gather_words
from jpsk.kernel.scoring.pairs import Pairs
from jpsk.kernel.scoring.table import Table
from jpsk.text.characters import character_table
from jpsk.trees.records import SENTENCE, TOKEN


class Engine(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    gaps: GapScorer
    classifier: Classifier
    characters: Array
    table: TokenTable
    begins: Array  # by token, as are the next two
    begins_bunsetsu: Array
    classes: Array


def new_engine(gaps: Table, classes: Pairs, width: int) -> Engine:
    """With room for a token table of so many columns."""
    table, marks = empty_table(width, width), np.empty((2, width), np.bool_)
    scorers = gap_scorer(gaps, table), classifier_of(classes)
    return Engine(*scorers, character_table(), table, marks[0], marks[1], np.empty(width, np.uint8))


class Joined(NamedTuple):
    sentences: Array
    firsts: Array  # each word's first token
    words: Array
    strings: Array

    @classmethod
    def room_for(cls, text: int, sentences: int, tokens: int, pool: int) -> Joined:
        # After the pool, each of a token's strings and its surface are copied at most three times.
        strings, firsts = np.empty(4 * pool + 3 * text, np.uint32), np.empty(tokens + 1, np.int64)
        return cls(np.empty(sentences, SENTENCE), firsts, np.empty(tokens, TOKEN), strings)


@specialized
@jit_in_place
def join_tokens(
    engine: Engine,
    tagging: Tagging,
    text: Array,
    sentences: Array,
    tokens: Array,
    pool: Array,
    bunsetsu: Array,
    out: Joined,
) -> tuple[int, int]:
    """Fill in `out`, and count its words and strings."""
    long_sentences, firsts, words, strings = out
    table, begins, begins_bunsetsu = engine.table, engine.begins, engine.begins_bunsetsu
    fill_table(sentences, tokens, pool, tagging.features, engine.characters, table)
    find_beginnings(engine.gaps, table, begins[: len(tokens)])
    for token in range(len(tokens)):
        begins_bunsetsu[token] = False
    for row in bunsetsu:
        begins_bunsetsu[row["first_token"]] = True
    count = gather_words(
        engine.classifier, tagging, table, tokens, begins, begins_bunsetsu, firsts, engine.classes
    )
    size = fill_words(text, pool, tokens, tagging, firsts, engine.classes, words[:count], strings)
    word = 0
    for number in range(len(sentences)):
        long_sentences[number] = sentences[number]
        row = long_sentences[number]
        row["first_token"], row["first_bunsetsu"], row["bunsetsu_stop"] = word, 0, 0
        while firsts[word] < row["token_stop"]:
            word += 1
        row["core_stop"] = row["token_stop"] = word
    return count, size
