"""Reading a file of words: a plain list, a table with headings, or a MeCab dictionary's CSV."""

import contextlib
import csv
import logging
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.lexicon.word_rows import (
    INTEGER,
    ListedWord,
    has_placed_class,
    headed_columns,
    headed_word,
    is_heading,
    is_reading,
    is_word_class,
    placed_word,
)
from jpsk.text.lines import read_lines

_GROUPED_NUMBER = re.compile(r"[^,]*\d(,\d{3})+(?!\d)[^,]*")
# A comment, which a hashtag is not, the line that tells Excel the delimiter, and a code fence.
_NOT_A_ROW = re.compile(r"[#＃][ \u3000].*|sep=.?|```\w*")
# Words hold these too, so they divide only a list whose cells then look like a row's.
_RARE_DELIMITER = re.compile("[，;；|、 \u3000]")
_IN_NAMES = "、 \u3000"  # kana after one of these may be the rest of a name, not a reading
_KINDS_OF_NAME = "人名", "地名"  # parts of speech, though either may be a heading too
_TITLE_LINES, _CELL_LINES = 10, 20
_log = logging.getLogger("jpsk")


def read_word_list(path: StrPath, encoding: str = "utf-8") -> list[ListedWord]:
    """The words of a file that is in UTF-8, or else in `encoding`."""
    return parse_word_list(_decoded_lines(Path(path), encoding), str(path))


def read_user_words(path: StrPath, encoding: str = "utf-8") -> list[tuple[str, ...]]:
    """The same without the costs, as `user_words` takes them."""
    return [word.without_cost() for word in read_word_list(path, encoding)]


def _decoded_lines(path: Path, encoding: str) -> list[str]:
    with contextlib.suppress(InputError):
        lines = read_lines(path, "utf-8")
        if not _has_controls(lines):
            return lines
    try:
        return read_lines(path, encoding)
    except InputError as error:
        if not isinstance(error.__context__, UnicodeDecodeError):
            raise
        # Its advice, to use --encoding, would change how the text is read too.
        raise InputError(f"{str(error).rpartition(';')[0]}; save the list as UTF-8") from None


def _has_controls(lines: Sequence[str]) -> bool:
    """Whether this is ISO-2022-JP or UTF-16 that has passed for another encoding."""
    return any("\x1b" in line or "\0" in line for line in lines)


def parse_word_list(lines: Sequence[str], source: str) -> list[ListedWord]:
    """The words of a list's lines. `source` names it in messages."""
    if _has_controls(lines):
        raise InputError(
            f"{source}: has control characters, as ISO-2022-JP and UTF-16 do; save it as UTF-8"
        )
    usual = next(filter(None, map(_evident_delimiter, lines)), ",")
    usual = "," if usual.isspace() else usual
    top = _top(lines, usual, source)
    words, columns, delimiter = [], None, None
    rest = enumerate(lines[top:], top + 1)
    for number, line in rest:
        try:
            if line.count('"') % 2 and (delimiter or _runs_on(lines, number - 1, usual)):
                # A table's cell may hold line breaks.
                more = (f"\n{each}" for _, each in rest)
                cells = _trimmed(next(_reader(chain([line], more), delimiter or usual)))
            else:
                cells = _cells(line, usual, delimiter)
            is_space_entry = line[:1] == "\u3000" and len(cells) > 3 and not cells[0]  # MeCab's
            if not cells or is_space_entry:
                continue
            if is_heading(cells, at_top=number == top + 1):
                columns, delimiter = headed_columns(cells), _evident_delimiter(line)
                if columns is None:
                    raise ValueError("no heading names the word's column; call it 単語 or word")
            elif columns is None or (columns.get("left_id") == 1 and "reading" not in columns):
                words.append(placed_word(cells))
            else:
                words.append(headed_word(cells, columns))
        except (ValueError, csv.Error) as error:
            raise InputError(f"{source}:{number}: {error}") from None
    return words


def _top(lines: Sequence[str], usual: str, source: str) -> int:
    """The index of the heading row, which only a title may precede; 0 if there is none."""
    rows = ((index, _cells(line, usual)) for index, line in enumerate(lines))
    title: list[str] = []
    for index, cells in islice(((index, cells) for index, cells in rows if cells), _TITLE_LINES):
        if is_heading(cells, at_top=True):
            if title:
                _log.warning(f"{source}: left out what is above the headings: {' / '.join(title)}")
            return index
        if _is_word_row(cells):
            break
        title.append(cells[0])
    return 0


def _runs_on(lines: Sequence[str], index: int, delimiter: str) -> bool:
    """Whether a line's open quote is closed below in a way that makes a word's row."""
    try:
        return _is_word_row(
            _trimmed(next(_reader(iter(lines[index : index + _CELL_LINES]), delimiter)))
        )
    except csv.Error:
        return False


def _cells(line: str, usual: str, delimiter: str | None = None) -> list[str]:
    line = line.rstrip()
    if _NOT_A_ROW.fullmatch(line):
        return []
    if _GROUPED_NUMBER.fullmatch(line) and '"' not in line and "\t" not in line and not delimiter:
        return [line.strip()]  # 1,000円 is a word, not a word and its POS
    return _split(line, delimiter or _evident_delimiter(line) or (usual if usual in line else ","))


def _evident_delimiter(line: str) -> str | None:
    if "\t" in line:
        is_in_cell = not _is_word_row(_split(line, "\t")) and _is_word_row(_split(line, ","))
        return "," if is_in_cell else "\t"
    rare = dict.fromkeys(_RARE_DELIMITER.findall(line.strip()))
    if not rare or _NOT_A_ROW.fullmatch(line):
        return "," if "," in line else None
    for delimiter in ("，" if "，" in rare else ",", ",", *rare):
        cells = _split(line, delimiter)
        if _is_word_row(cells, delimiter not in _IN_NAMES) or is_heading(
            cells, delimiter not in _IN_NAMES
        ):
            return delimiter
    return None


def _is_word_row(cells: list[str], by_reading: bool = True) -> bool:
    """Whether the second cell is a part of speech, a class, a reading or a MeCab row's."""
    if has_placed_class(cells):
        return True
    following = next(filter(None, cells[1:]), "")
    is_mecab = len(cells) > 3 and INTEGER.fullmatch(following)
    is_pos = is_word_class(following) or following in _KINDS_OF_NAME
    return bool(is_pos or is_mecab or (by_reading and is_reading(following)))


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter in " \u3000":
        return line.split()
    if delimiter == "，":  # those who type one width type the other too
        line, delimiter = line.replace("，", ","), ","
    try:
        return _trimmed(next(_reader(iter([line]), delimiter), []))
    except csv.Error:  # the quotes are part of the word
        return _trimmed(line.split(delimiter))


def _reader(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _trimmed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
