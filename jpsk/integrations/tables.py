"""A column of texts as a table with one row for each dependency."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from jpsk.errors import import_extra
from jpsk.grammar.negation import assertions
from jpsk.jit import Array
from jpsk.parser.api import Parser
from jpsk.text.utf8 import encode_ranges
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns
from jpsk.trees.tags import TagSet

pa = import_extra("pyarrow", "tables")
pd = import_extra("pandas", "tables")

_TEXT = pa.large_string()
_BUNSETSU_FIELDS = {
    "": _TEXT,
    "_start": pa.int64(),
    "_end": pa.int64(),
    "_word": _TEXT,
    "_base": _TEXT,
    "_pos": _TEXT,
    "_negated": pa.bool_(),
}
SCHEMA = pa.schema(
    {
        "document": pa.int64(),
        "sentence": pa.int64(),
        **{f"dependent{suffix}": kind for suffix, kind in _BUNSETSU_FIELDS.items()},
        "particle": _TEXT,
        **{f"head{suffix}": kind for suffix, kind in _BUNSETSU_FIELDS.items()},
        "label": _TEXT,
        "probability": pa.float32(),
    }
)
_LABELS = pa.array(list(LABELS), _TEXT)
# numpy's own types would turn a column of offsets into floats at the first blank text.
_NULLABLE = {
    _TEXT: pd.StringDtype("pyarrow"),
    pa.int64(): pd.Int64Dtype(),
    pa.bool_(): pd.BooleanDtype(),
}


def dependency_table(
    texts: Iterable[Any], parser: Parser | None = None, split: bool = True, first_document: int = 0
) -> Any:
    """An Arrow table of SCHEMA, in which every text has at least one row.

    A sentence of one bunsetsu has a row with only a head. A blank or missing text has a row with
    only its `document`, which is its position in `texts`, counted from `first_document`.
    """
    strings = _strings(texts)
    parts, sentence_count = [], 0
    for batch in (parser or Parser()).pipeline.batches(strings, split):
        if len(batch.bunsetsu):
            parts.append(_rows(batch, sentence_count))
            sentence_count += len(batch.sentences)
    table = pa.Table.from_batches(parts, SCHEMA)

    # Only now can sentences be counted from each text's first, as a long text spans batches.
    documents, sentences = table["document"].to_numpy(), table["sentence"].to_numpy()
    counts = np.bincount(documents, minlength=len(strings))
    numbers = np.cumsum(np.diff(sentences, prepend=-1) > 0)
    numbers -= numbers[(np.cumsum(counts) - counts)[documents]]
    table = table.set_column(1, "sentence", pa.array(numbers, pa.int64()))
    if not counts.all():
        documents = np.repeat(np.arange(len(strings)), np.maximum(counts, 1))
        filled = counts[documents] > 0
        table = table.take(pa.array(np.cumsum(filled) - 1, mask=~filled))
    return table.set_column(0, "document", pa.array(documents + first_document, pa.int64()))


def dependency_frame(
    texts: Iterable[Any], parser: Parser | None = None, split: bool = True, first_document: int = 0
) -> Any:
    """`dependency_table` as a pandas frame. Each row has its text's label in a Series' index."""
    table = dependency_table(texts, parser, split, first_document)
    frame = table.to_pandas(types_mapper=_NULLABLE.get)
    if isinstance(texts, pd.Series):
        frame.index = texts.index.take(table["document"].to_numpy() - first_document)
    return frame


def _strings(texts: Iterable[Any]) -> list[str]:
    if isinstance(texts, str | pd.DataFrame | pa.Table):
        raise TypeError(f"texts must be one column of strings, not a {type(texts).__name__}")
    if isinstance(texts, pa.Array | pa.ChunkedArray):
        texts = texts.to_pylist()
    elif isinstance(texts, pd.Series):
        texts = texts.tolist()
    return [
        text if isinstance(text, str) else _missing(row, text) for row, text in enumerate(texts)
    ]


def _missing(row: int, value: object) -> str:
    if pd.isna(value) is not True:
        raise TypeError(f"row {row} must be a str or missing, not {type(value).__name__}")
    return ""


@lru_cache(maxsize=8)
def _tag_columns(tags: TagSet) -> tuple[Any, Array]:
    """Each tag's part of speech, and whether it is a particle."""
    names = [tag.pos for tag in tags.tags]
    return pa.array(names, _TEXT), np.array([name.startswith("助詞") for name in names])


def _rows(batch: Batch, first_sentence: int) -> Any:
    columns, bunsetsu = Columns(batch), batch.bunsetsu
    is_root = bunsetsu["head"] < 0
    rows = np.flatnonzero(~is_root | (columns.index == 0))
    alone = is_root[rows]
    dependents, heads = pa.array(rows, mask=alone), pa.array(columns.head_row[rows])
    described = _describe(columns)
    sentences = columns.sentence_of_bunsetsu[rows]
    arrays = [
        pa.array(batch.sentences["document"][sentences]),
        pa.array(sentences + first_sentence),
        *described.take(dependents).columns,
        _particles(columns, rows, alone),
        *described.take(heads).columns,
        _LABELS.take(pa.array(bunsetsu["label"][rows], mask=alone)),
        pa.array(bunsetsu["probability"][rows], mask=alone),
    ]
    return pa.record_batch(arrays, schema=SCHEMA)


def _describe(columns: Columns) -> Any:
    """_BUNSETSU_FIELDS for every bunsetsu."""
    starts, ends = columns.bunsetsu_span
    origins = columns.sentences["origin"][columns.sentence_of_bunsetsu]
    word, negated = assertions(columns)
    base = [
        columns.tokens[name][word] + np.int64(columns.pool_start) for name in ("base", "reading")
    ]
    arrays = [
        _texts(columns, starts, ends),
        pa.array(starts - origins),
        pa.array(ends - origins),
        _texts(columns, columns.start[word], columns.end[word]),
        _texts(columns, *base),
        _tag_columns(columns.batch.tags)[0].take(columns.tag[word]),
        pa.array(negated),
    ]
    return pa.record_batch(arrays, names=list(_BUNSETSU_FIELDS))


def _particles(columns: Columns, rows: Array, alone: Array) -> Any:
    """The run of particles that ends each of these bunsetsu, such as を or には; else null."""
    is_particle = _tag_columns(columns.batch.tags)[1][columns.tag]
    tokens = np.arange(len(is_particle))
    run_starts = np.maximum.accumulate(np.where(is_particle, 0, tokens + 1))
    last = columns.bunsetsu["function"][rows]
    first = np.clip(run_starts[last], columns.bunsetsu["first_token"][rows], last)
    particles = _texts(columns, columns.start[first], columns.end[last])
    return particles.take(pa.array(np.arange(len(rows)), mask=alone | ~is_particle[last]))


def _texts(columns: Columns, starts: Array, stops: Array) -> Any:
    buffers = map(pa.py_buffer, encode_ranges(columns.codes, starts, stops))
    return pa.Array.from_buffers(_TEXT, len(starts), [None, *buffers])
