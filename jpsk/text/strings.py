"""Checking a caller's text as it comes in."""

from collections.abc import Iterable, Mapping
from typing import Any

BOM = "\ufeff"


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return text


def without_bom(text: str) -> str:
    """The same text at the same offsets, with a leading BOM turned into white space."""
    return " " + text[1:] if checked(text).startswith(BOM) else text


def one_column(texts: Any) -> Any:
    """The texts in a collection: a dict's values or a table's only column, never their names."""
    if isinstance(texts, list):
        return texts
    if isinstance(texts, str):
        raise TypeError("texts must be a list of strings, not one string")
    if isinstance(texts, Mapping):
        if not any(map(_is_column, texts.values())):
            return texts.values()
        names = list(texts)
    elif hasattr(type(texts), "columns"):  # of pandas, Polars, Dask or Arrow
        names = list(texts.column_names if hasattr(type(texts), "column_names") else texts.columns)
    else:
        return texts.to_pylist() if hasattr(type(texts), "to_pylist") else texts
    if len(names) != 1:
        raise TypeError(
            f"texts must be one column, but this {type(texts).__name__} has the columns {names};"
            " pass texts[name]"
        )
    return one_column(texts[names[0]])


def _is_column(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
