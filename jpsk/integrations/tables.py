"""A column of texts as a table of their dependencies, entities or frames."""

from collections.abc import Iterable, Mapping, ValuesView
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import import_extra
from jpsk.formats.tables import table_of
from jpsk.formats.tables.cells import Cells
from jpsk.formats.tables.dependencies import Field
from jpsk.integrations.arrow_strings import string_buffers
from jpsk.parser.api import Parser
from jpsk.text.strings import one_column

pa = import_extra("pyarrow", "tables")
pd = import_extra("pandas", "tables")

_TYPES = {str: pa.large_string(), int: pa.int64(), bool: pa.bool_(), float: pa.float32()}
# numpy's own types would turn a column of offsets into floats at the first blank text.
_NULLABLE = {
    _TYPES[str]: pd.StringDtype("pyarrow"),
    _TYPES[int]: pd.Int64Dtype(),
    _TYPES[bool]: pd.BooleanDtype(),
}


class Rows(NamedTuple):
    """One of the tables. Every text has at least one row in it, if only with its `document`."""

    name: str

    def table(
        self,
        texts: Iterable[Any],
        parser: Parser | None = None,
        split: bool = True,
        first_document: int = 0,
        *,
        join_lines: bool = False,
    ) -> Any:
        """An Arrow table. `document` is a text's position, counted from `first_document`."""
        columns, fields_of = table_of(self.name)
        schema = pa.schema({name: _TYPES[kind] for name, kind in columns.items()})
        pipeline = (parser or Parser()).pipeline
        batches = pipeline.batches(_strings(texts), split, first_document, join_lines)
        parts = [
            pa.record_batch(list(map(_array, fields)), schema=schema)
            for _, fields in fields_of(batches)
        ]
        return pa.Table.from_batches(parts, schema)

    def frame(
        self,
        texts: Iterable[Any],
        parser: Parser | None = None,
        split: bool = True,
        first_document: int = 0,
        *,
        join_lines: bool = False,
    ) -> Any:
        """The table as a pandas frame. Each row has its text's label or key in the index."""
        column = one_column(texts)
        if isinstance(texts, Mapping) and isinstance(column, ValuesView):
            column = pd.Series(list(column), list(texts), object)
        table = self.table(column, parser, split, first_document, join_lines=join_lines)
        frame = table.to_pandas(types_mapper=_NULLABLE.get)
        if isinstance(column, pd.Series):
            frame.index = column.index.take(table["document"].to_numpy() - first_document)
        return frame


dependency_table, dependency_frame = Rows("dependencies").table, Rows("dependencies").frame
entity_table, entity_frame = Rows("entities").table, Rows("entities").frame
frame_table, frame_frame = Rows("frames").table, Rows("frames").frame


def _strings(texts: Iterable[Any]) -> list[str]:
    column = one_column(texts)
    return [
        text if isinstance(text, str) else _missing(row, text)
        for row, text in enumerate(column.tolist() if isinstance(column, pd.Series) else column)
    ]


def _missing(row: int, value: object) -> str:
    if pd.isna(value) is not True:
        raise TypeError(f"row {row} must be a str or missing, not {type(value).__name__}")
    return ""


def _array(field: Field) -> Any:
    if not isinstance(field.values, Cells):
        return pa.array(field.values, mask=field.missing)
    validity = np.packbits(~field.missing, bitorder="little")
    buffers = map(pa.py_buffer, (validity, *string_buffers(field.values)))
    return pa.Array.from_buffers(_TYPES[str], len(field.missing), list(buffers))
