"""Spreadsheets: reading CSV, TSV and Excel files in blocks of rows, and writing CSV and TSV."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

DELIMITERS = {"csv": ",", "tsv": "\t"}  # of the formats that are written
SUFFIXES = ".csv", ".tsv", ".xlsx"
# The tables of what a parser finds: each one's columns, and the function that fills them.
TABLES = {
    "dependencies": ("DEPENDENCY_COLUMNS", "dependency_fields"),
    "entities": ("ENTITY_COLUMNS", "entity_fields"),
    "frames": ("FRAME_COLUMNS", "frame_fields"),
}


def table_of(name: str) -> tuple[dict[str, type], Callable[..., Iterator[tuple[Any, list[Any]]]]]:
    module = import_module(f"{__name__}.{name}")
    columns, fields = TABLES[name]
    return getattr(module, columns), getattr(module, fields)
