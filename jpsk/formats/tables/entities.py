"""The entity table, with one row for each entity, as arrays for CSV or Arrow."""

from collections.abc import Iterable, Iterator
from itertools import tee

import numpy as np

from jpsk.formats.tables.cells import Cells, cells_from
from jpsk.formats.tables.dependencies import Field, numbered_sentences
from jpsk.formats.writer import continued
from jpsk.jit import Array
from jpsk.trees.batch import Batch

ENTITY_COLUMNS: dict[str, type] = {
    "document": int,
    "sentence": int,
    "entity": str,
    "entity_start": int,
    "entity_end": int,
    "label": str,
}


def entity_fields(batches: Iterable[Batch]) -> Iterator[tuple[Array, list[Field]]]:
    """For each batch, the document of each row, and ENTITY_COLUMNS.

    A text with no entity has a row with only its document.
    """
    last_found, (ahead, behind) = -1, tee(batches)
    for (batch, following), (_, numbers) in zip(
        continued(ahead), numbered_sentences(behind), strict=True
    ):
        (rows, bounds, labels), documents = batch.entities, batch.sentences["document"]
        sentences = np.repeat(np.arange(len(documents)), np.diff(bounds))
        found = np.append(last_found, documents[sentences])
        last_found = found[-1]
        # Only at its end is a text known to have none.
        ends = np.flatnonzero(np.diff(documents, append=documents[-1] if following else -1))
        empty = ends[~np.isin(documents[ends], found)]
        places = sentences.searchsorted(empty)
        missing = np.insert(np.zeros(len(rows), bool), places, True)
        sentences, rows = np.insert(sentences, places, empty), np.insert(rows, places, 0)
        starts, stops = (rows[name].astype(np.int64) for name in ("start", "end"))
        origins = batch.sentences["origin"][sentences] * ~missing
        values: list[Cells | Array] = [
            numbers[sentences],
            Cells(np.append(batch.codes, np.uint32(0)), starts, stops),
            *(offsets - origins for offsets in batch.with_breaks(starts, stops)),
            cells_from([*labels, ""]).take(np.where(missing, len(labels), rows["label"])),
        ]
        first = Field(documents[sentences], np.zeros(len(rows), bool))
        yield documents[sentences], [first, *(Field(each, missing) for each in values)]
