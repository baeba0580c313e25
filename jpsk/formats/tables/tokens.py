"""The columns that `jpsk tag` adds to a table: a text's tokens in one cell, parted by spaces."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from jpsk.formats.tables.cells import Cells, cells_from
from jpsk.jit import Array
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns
from jpsk.trees.tags import TagSet

TOKEN_COLUMNS = "words", "pos", "base", "reading", "lemma"


def token_columns(batches: Iterable[Batch]) -> list[Cells]:
    """TOKEN_COLUMNS, with a row for each of the batches' texts."""
    parts, documents, counts = [], [], []
    for batch in batches:
        parts.append([cells.joined(" ") for cells in _token_cells(batch)])
        documents.append(batch.sentences["document"])
        counts.append(batch.sentences["token_stop"] - batch.sentences["first_token"])
    lasts = np.diff(np.concatenate(documents), append=-1) != 0
    bounds = np.concatenate([[0], np.cumsum(np.concatenate(counts))[lasts]])
    return [_by_text(column, bounds) for column in zip(*parts, strict=True)]


@lru_cache(maxsize=8)
def pos_cells(tags: TagSet) -> Cells:
    return cells_from([tag.pos for tag in tags.tags])


def _token_cells(batch: Batch) -> list[Cells]:
    """A token with no base form or reading has its own spelling, to keep the columns in step."""
    columns = Columns(batch)
    tokens, codes = batch.tokens, columns.codes

    def pooled(first: str, stop: str) -> Cells:
        is_empty = tokens[first] == tokens[stop]
        starts = np.where(is_empty, tokens["start"], tokens[first] + len(batch.codes))
        stops = np.where(is_empty, tokens["end"], tokens[stop] + len(batch.codes))
        return Cells(codes, starts, stops)

    words, pos = Cells(codes, tokens["start"], tokens["end"]), pos_cells(batch.tags)
    return [
        words,
        pos.take(tokens["tag"]),
        pooled("base", "reading"),
        pooled("reading", "lemma"),
        Cells(codes, *columns.lemma_span),
    ]


def _by_text(parts: tuple[tuple[Array, Array], ...], bounds: Array) -> Cells:
    """From each batch's joined tokens, and the numbers of the tokens that begin the texts."""
    shifts = np.cumsum([0] + [len(codes) for codes, _ in parts])
    ends = [ends + shift for (_, ends), shift in zip(parts, shifts, strict=False)]
    places = np.concatenate([[0], *ends])[bounds]
    codes = np.concatenate([codes for codes, _ in parts])
    return Cells(codes, places[:-1], np.maximum(places[1:] - 1, places[:-1]))
