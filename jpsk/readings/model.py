"""What a tagger has learned of readings, and its part of the tagger's file."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from jpsk.grammar.numerals import MOST_ELEMENTS
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import ExpandedModel, read_row_model
from jpsk.kernel.scoring.table import NO_TABLE, Table
from jpsk.kernel.sets import Vocabulary
from jpsk.kernel.storage import Contents, Stored, require
from jpsk.readings.choices import COUNT_BITS, RIVAL, TEMPLATES
from jpsk.readings.rules import Rules, rules
from jpsk.readings.tables import MARKS, MOST_WORDS, Pool, in_modern_kana

_TABLES = "words", "compounds", "kanji"


class Learned(NamedTuple):
    """The first three are the tables of a `Vocabulary`."""

    words: Array  # by word, where its rivals are
    compounds: Array  # by `joined_key`, the place of each word's reading; 0 for a mere beginning
    kanji: Array  # by code point, the place of its likeliest reading in a compound
    rivals: Array
    kana: Array
    marks: Array  # of the words, and of the compounds' first two words


class Reader(NamedTuple):
    """All that compiled code needs, with scratch space for one thread."""

    rules: Rules
    learned: Learned
    judge: Table
    marks: Array
    row: Array
    spoken: Array
    size: Array


@dataclass(frozen=True, eq=False)
class Readings:
    learned: Learned
    judge: ExpandedModel
    provenance: dict[str, Any]

    def contents(self) -> Contents:
        arrays = self.learned._asdict()
        tables = {name: {"vocabulary": arrays[name]} for name in _TABLES}
        return {**arrays, **tables, "judge": self.judge.contents(), "provenance": self.provenance}

    @classmethod
    def read(cls, stored: Stored) -> Readings:
        kana, rivals = stored.array("kana", np.uint8), stored.array("rivals", RIVAL)
        marks, places = stored.array("marks", np.uint64), len(kana) - MOST_WORDS
        require(places > 0 and not (kana[0] or kana[places:].any()), "the readings' kana")
        require((rivals["kana"] < places).all() and len(marks) == MARKS, "the readings' rivals")
        limits = (len(rivals) + 1) << COUNT_BITS, places, places
        words, compounds, kanji = (
            Vocabulary.read(stored.part(name), limit).table
            for name, limit in zip(_TABLES, limits, strict=True)
        )
        firsts, counts = np.divmod(words[:, 1].clip(0), 1 << COUNT_BITS)
        require((firsts + counts <= len(rivals)).all(), "the readings' words")
        judge = read_row_model(stored.part("judge"), TEMPLATES)
        require(isinstance(judge, ExpandedModel), "the readings' judge")
        assert isinstance(judge, ExpandedModel)
        learned = Learned(words, compounds, kanji, rivals, in_modern_kana(kana), marks)
        return cls(learned, judge, stored.value("provenance", dict))


def new_reader(readings: Readings | None) -> Reader:
    """Without `readings`, it goes by the rules alone."""
    learned, judge = (readings.learned, readings.judge.table) if readings else (_empty(), NO_TABLE)
    row, spoken = np.zeros(len(TEMPLATES), np.uint32), np.zeros((MOST_ELEMENTS, 2), np.int64)
    marks = learned.marks | rules().marks
    return Reader(rules(), learned, judge, marks, row, spoken, np.zeros(1, np.int64))


def _empty() -> Learned:
    table, marks = Vocabulary.empty().table, np.zeros(MARKS, np.uint64)
    return Learned(table, table, table, np.zeros(0, RIVAL), Pool().array(), marks)
