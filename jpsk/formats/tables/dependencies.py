"""The dependency table, with one row for each link, as arrays for CSV or Arrow."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.formats.tables.cells import Cells, cells_from, cells_of_numbers
from jpsk.formats.tables.tokens import pos_cells
from jpsk.grammar.negation import Assertions, assertions
from jpsk.jit import Array
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns, lemma_spans
from jpsk.trees.tags import TagSet

_OF_BUNSETSU = {
    "": str,
    "_start": int,
    "_end": int,
    "_word": str,
    "_base": str,
    "_lemma": str,
    "_pos": str,
    "_negated": bool,
}
DEPENDENCY_COLUMNS: dict[str, type] = {
    "document": int,
    "sentence": int,
    **{f"dependent{suffix}": kind for suffix, kind in _OF_BUNSETSU.items()},
    "particle": str,
    **{f"head{suffix}": kind for suffix, kind in _OF_BUNSETSU.items()},
    "label": str,
    "probability": float,
}
_LABELS, _TRUTHS = cells_from(LABELS), cells_from(["FALSE", "TRUE"])
_NO_ROW, _PLACES = -1, 4


class Field(NamedTuple):
    """A column of the table. What `values` has for a missing row means nothing."""

    values: Cells | Array
    missing: Array

    def cells(self) -> Cells:
        values = self.values
        if isinstance(values, Cells):
            return values
        if values.dtype == bool:
            cells = _TRUTHS.take(values.astype(np.intp))
        else:
            cells = cells_of_numbers(values, _PLACES if values.dtype.kind == "f" else 0)
        return cells._replace(stops=np.where(self.missing, cells.starts, cells.stops))


def numbered_sentences(batches: Iterable[Batch]) -> Iterator[tuple[Batch, Array]]:
    """Each batch, with each of its sentences' places in its document."""
    last_document = last_number = -1
    for batch in batches:
        documents = batch.sentences["document"]
        numbers = np.arange(len(documents)) - np.searchsorted(documents, documents)
        numbers[documents == last_document] += last_number + 1  # a long text spans batches
        last_document, last_number = documents[-1], numbers[-1]
        yield batch, numbers


def dependency_fields(batches: Iterable[Batch]) -> Iterator[tuple[Array, list[Field]]]:
    """For each batch, the document of each row, and DEPENDENCY_COLUMNS.

    A sentence of one bunsetsu has a row with only a head, and a blank text one with no sentence.
    """
    for batch, numbers in numbered_sentences(batches):
        documents, columns = batch.sentences["document"], Columns(batch)
        sentences, dependents, heads = _links(columns)
        # The long words' strings begin with the tokens' own, so one pool serves all the cells.
        asserted = assertions(batch)
        codes = np.concatenate([batch.codes, asserted.strings, np.zeros(1, np.uint32)])
        described = _describe(columns, asserted, codes)
        particles, has_particle = _particles(columns, codes)
        with_particle = np.where(np.append(has_particle, False)[dependents], dependents, _NO_ROW)
        fields = [
            Field(documents[sentences], np.zeros(len(sentences), bool)),
            Field(numbers[sentences], heads == _NO_ROW),
            *(field_of(values, dependents) for values in described),
            field_of(particles, with_particle),
            *(field_of(values, heads) for values in described),
            field_of(_LABELS.take(batch.bunsetsu["label"]), dependents),
            field_of(batch.bunsetsu["probability"], dependents),
        ]
        yield documents[sentences], fields


def _links(columns: Columns) -> tuple[Array, Array, Array]:
    """Each row's sentence, and the numbers of its two bunsetsu."""
    is_root = columns.bunsetsu["head"] < 0
    rows = np.flatnonzero(~is_root | (columns.index == 0))
    sentences, blanks = columns.sentence_of_bunsetsu[rows], np.flatnonzero(~columns.has_tokens)
    places = np.searchsorted(sentences, blanks)
    return (
        np.insert(sentences, places, blanks),
        np.insert(np.where(is_root[rows], _NO_ROW, rows), places, _NO_ROW),
        np.insert(columns.head_row[rows], places, _NO_ROW),
    )


def field_of(values: Cells | Array, rows: Array) -> Field:
    def taken(array: Array) -> Array:
        return np.concatenate([array, np.zeros(1, array.dtype)]).take(rows)  # _NO_ROW gets the 0

    if isinstance(values, Cells):
        return Field(Cells(values.codes, taken(values.starts), taken(values.stops)), rows < 0)
    return Field(taken(values), rows < 0)


def _describe(columns: Columns, asserted: Assertions, codes: Array) -> list[Cells | Array]:
    """_OF_BUNSETSU for every bunsetsu."""
    origins = columns.sentences["origin"][columns.sentence_of_bunsetsu]
    words, facts, _ = asserted
    long, pool = columns.batch.long_words.batch, columns.pool_start
    return [
        Cells(codes, *columns.bunsetsu_span),
        *columns.offsets(*columns.bunsetsu_span, origins),
        Cells(codes, words["start"].astype(np.int64), words["end"].astype(np.int64)),
        Cells(codes, *(words[name] + np.int64(pool) for name in ("base", "reading"))),
        Cells(codes, *lemma_spans(words, pool)),
        pos_cells(long.tags).take(words["tag"]),
        facts["negated"],
    ]


@lru_cache(maxsize=8)
def _is_particle(tags: TagSet) -> Array:
    return np.array([tag.pos.startswith("助詞") for tag in tags.tags], bool)


def _particles(columns: Columns, codes: Array) -> tuple[Cells, Array]:
    """The run of particles that ends each bunsetsu, such as を or には, and whether one does."""
    is_particle = _is_particle(columns.batch.tags)[columns.tag]
    tokens = np.arange(len(is_particle))
    run_starts = np.maximum.accumulate(np.where(is_particle, 0, tokens + 1))
    last = columns.bunsetsu["function"]
    first = np.clip(run_starts[last], columns.bunsetsu["first_token"], last)
    return Cells(codes, columns.start[first], columns.end[last]), is_particle[last]
