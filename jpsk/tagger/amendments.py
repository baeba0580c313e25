"""The tags and readings that a tagger has from corrections, and their part of its file."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import ExpandedModel, Explanation, read_row_model
from jpsk.kernel.scoring.table import Table
from jpsk.kernel.sets import Vocabulary
from jpsk.kernel.storage import Contents, Stored, require
from jpsk.lexicon.entries import lexicon
from jpsk.readings.tables import marks_of
from jpsk.tagger import amending as a
from jpsk.tagger.pos_names import tag_contexts
from jpsk.text.codes import to_codes
from jpsk.text.symbols import symbol_of, symbol_of_key
from jpsk.text.units import fold_words
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of
from jpsk.trees.tags import Tag

_BITS = 18


class Amendment(NamedTuple):
    """A tag with its base form and lemma, or else a reading."""

    word: str
    pos: str = ""
    inflection_type: str = ""
    inflection_form: str = ""
    base: str = ""
    lemma: str = ""
    reading: str = ""

    @property
    def tag(self) -> Tag:
        return Tag(self.pos, self.inflection_type, self.inflection_form)

    @property
    def name(self) -> int:
        return symbol_of("\t".join(self))

    def __str__(self) -> str:
        return f"{self.word}:{','.join(filter(None, self[1:]))}"


@dataclass(frozen=True, eq=False)
class Amendments:
    listed: tuple[Amendment, ...]
    judge: ExpandedModel

    @classmethod
    def none(cls) -> Amendments:
        return cls((), ExpandedModel.of(a.TEMPLATES, Table.of(a.SUBSETS, _BITS), a.BIAS))

    @cached_property
    def by_word(self) -> dict[int, list[Amendment]]:
        """By the word's key."""
        found, keys = defaultdict(list), fold_words([each.word for each in self.listed]).keys
        for key, amendment in zip(keys.tolist(), self.listed, strict=True):
            found[key].append(amendment)
        return dict(found)

    def compiled(self) -> a.Amender:
        listed = [each for group in self.by_word.values() for each in group]
        strings = [string for each in listed for string in (each.base, each.reading, each.lemma)]
        bounds = list(accumulate(map(len, strings), initial=0))
        records = np.zeros(len(listed), a.AMENDMENT)
        for number, each in enumerate(listed):
            left, right = tag_contexts()[each.tag] if each.pos else (0, 0)
            tag = lexicon().tags[left] if each.pos else -1
            records[number] = tag, left, right, *bounds[3 * number : 3 * number + 4], each.name
        counts = np.array(list(map(len, self.by_word.values())), np.int64)
        places = (counts.cumsum() - counts) << a.COUNT_BITS | counts
        return a.Amender(
            marks_of(self.by_word),
            Vocabulary.of(np.array(list(self.by_word), np.int64), places).table,
            records,
            to_codes("".join(strings)).copy(),
            self.judge.table,
            np.zeros(len(a.TEMPLATES), np.uint32),
            np.zeros(1, np.int64),
        )

    def contests(self, batch: Batch) -> tuple[Array, list[tuple[int, Amendment]]]:
        """The rows that a batch's words are judged by, and the word and amendment of each."""
        keys = batch.words.folded.keys
        contests = [
            (word, amendment)
            for word, key in enumerate(keys.tolist())
            for amendment in self.by_word.get(key, ())
        ]
        rows = a.contexts(batch.words.folded, batch.sentences)[[word for word, _ in contests]]
        rows[:, 0] = [amendment.name for _, amendment in contests]
        return rows, contests

    def explain(self, batch: Batch, word: int) -> list[Explanation]:
        surfaces = [batch.text[start:end] for start, end in rows_of(batch.tokens, "start", "end")]
        symbols = map(symbol_of_key, batch.words.folded.keys.tolist())
        names = dict(zip(symbols, surfaces, strict=True)) | {a.EDGE: "edge"}
        names |= {each.name: str(each) for each in self.listed}

        def describe(column: int, value: int) -> str:
            return a.COMPOUNDS[value - 1] if a.TEMPLATES[column] == "compound" else names[value]

        return [
            Explanation(
                f"Is the correction {amendment} right here?",
                float(self.judge.exact_scores(row[None])[0, 0]),
                [it for it in self.judge.explain(row, describe) if it.weight],
            )
            for row, (number, amendment) in zip(*self.contests(batch), strict=True)
            if number == word
        ]

    def contents(self) -> Contents:
        fields = [field for each in self.listed for field in each]
        return {"fields": fields, "judge": self.judge.contents()}

    @classmethod
    def read(cls, stored: Stored) -> Amendments:
        fields, width = stored.strings("fields"), len(Amendment._fields)
        require(fields and len(fields) % width == 0, "the amendments")
        listed = tuple(Amendment(*fields[at : at + width]) for at in range(0, len(fields), width))
        require(all(each.word.split() == [each.word] for each in listed), "the amended words")
        require(all(each.tag in tag_contexts() for each in listed if each.pos), "the amended tags")
        judge = read_row_model(stored.part("judge"), a.TEMPLATES)
        require(isinstance(judge, ExpandedModel), "the amendments' judge")
        assert isinstance(judge, ExpandedModel)
        return cls(listed, judge)
