"""The user's words, from whatever a caller holds them in."""

import math
import os
import unicodedata
from collections.abc import Iterable, Mapping
from typing import IO, Any, NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.grammar.inflection import to_katakana
from jpsk.lexicon.word_lists import parse_word_list, read_user_words
from jpsk.lexicon.word_rows import (
    has_placed_class,
    headed_columns,
    headed_word,
    is_reading,
    refuse_own_class,
)
from jpsk.text.lines import split_lines
from jpsk.text.strings import BOM

# A word list's path or open file, a table, or words: strings, records or a UserWord's fields.
UserWordsLike = StrPath | IO[Any] | Iterable[Any] | None


class UserWord(NamedTuple):
    """A word as it was listed. An empty field is left to the dictionary."""

    surface: str
    pos: str = ""
    reading: str = ""
    base: str = ""
    inflection_type: str = ""
    inflection_form: str = ""
    entity: str = ""  # the class of entity that it always is


def given_words(given: UserWordsLike) -> list[UserWord]:
    """Blank ones are passed over, as a file's blank lines are."""
    return [word for word in map(_word, _rows(given)) if any(word)]


def _rows(given: Any) -> Iterable[Any]:
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        return read_user_words(given)
    if hasattr(given, "column_names"):  # Arrow
        return _table_rows(given.to_pydict().items())
    if hasattr(given, "columns"):  # pandas and Polars
        return _table_rows((name, given[name]) for name in given.columns)
    if isinstance(given, Mapping):
        return _mapping_rows(given)
    if hasattr(given, "readline"):
        return _file_rows(given)
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise InputError(f"user words are a list, a table or a file, not {type(given).__name__}")
    return given


def _file_rows(file: IO[Any]) -> list[tuple[str, ...]]:
    name = str(getattr(file, "name", "the word list"))
    try:
        content = file.read()
        text = content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: not valid {error.encoding}; open it with its encoding") from None
    lines = [line.removeprefix(BOM) for line in split_lines(text)]
    return [word.without_cost() for word in parse_word_list(lines, name)]


def _mapping_rows(given: Mapping[Any, Any]) -> Iterable[Any]:
    """A dict of columns, or of numbered words."""
    if all(isinstance(key, int) for key in given):
        return given.values()
    is_table = all(isinstance(v, Iterable) and not isinstance(v, str) for v in given.values())
    if is_table and headed_columns(list(map(str, given))):
        return _table_rows(given.items())
    raise InputError(
        "cannot tell whether this dict's keys or values are the user words;"
        " pass its keys(), its values(), or its items() as (word, part of speech or reading)"
    )


def _table_rows(table: Iterable[tuple[Any, Any]]) -> Iterable[Any]:
    columns = {
        str(name): values.values() if isinstance(values, Mapping) else values
        for name, values in table
    }
    try:
        rows = list(zip(*columns.values(), strict=True))
    except ValueError:
        raise InputError("the user words' columns differ in length") from None
    if len(columns) == 1 or list(columns) == [str(place) for place in range(len(columns))]:
        return rows
    return _headed_rows(list(columns), rows)


def _headed_rows(names: list[str], rows: Iterable[Iterable[Any]]) -> list[tuple[str, ...]]:
    columns = headed_columns(names)
    if columns is None:
        raise InputError(
            f"cannot tell which of {', '.join(names)} holds the user words;"
            " pass that column alone, or call it word or 単語"
        )
    cells = (["" if _is_missing(cell) else str(cell).strip() for cell in row] for row in rows)
    return [headed_word(row, columns).without_cost() for row in cells if row[columns["surface"]]]


def _is_missing(cell: Any) -> bool:
    return (
        cell is None
        or type(cell).__name__ == "NAType"
        or (isinstance(cell, float) and math.isnan(cell))
    )


def _word(row: Any) -> UserWord:
    if isinstance(row, str):
        return UserWord(str(row).strip())
    if isinstance(row, Mapping):
        (row,) = _headed_rows(list(map(str, row)), [row.values()]) or [("",)]
    cells = row if isinstance(row, Iterable) else [row]
    fields = ["" if _is_missing(cell) else cell for cell in cells]
    if not (1 <= len(fields) <= len(UserWord._fields) and all(isinstance(f, str) for f in fields)):
        raise InputError(f"a user word is a string or (word, part of speech, reading): {row!r}")
    surface, *rest = fields = [str(field).strip() for field in fields]
    if has_placed_class(fields):
        return _word(fields[:-1])._replace(entity=fields[-1])
    if len(fields) == 3:
        refuse_own_class(fields)
    word = UserWord(surface, *[field.strip("*") for field in rest])
    if len(fields) == 2 and is_reading(word.pos):
        word = UserWord(word.surface, reading=word.pos)
    if word.reading:
        return word._replace(reading=to_katakana(unicodedata.normalize("NFKC", word.reading)))
    return word
