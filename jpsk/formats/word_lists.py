"""Reading the user's words, from a plain list or a MeCab dictionary's CSV."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.readers.draft import tag_from_fields
from jpsk.formats.text_files import read_lines

_INTEGER = re.compile(r"-?[0-9]{1,9}")
_GROUPED_NUMBER = re.compile(r"[^,]*\d(,\d{3})+(?!\d)[^,]*")
_SEMICOLON_ROW = re.compile(r"[^,;]+;(\w*(詞|記号|辞)[^,]*|-?\d*;-?\d*;-?\d+;.*|;[^,]*)")
_HEADINGS = {"surface", "word", "表層形", "表層", "表記", "単語", "見出し", "見出し語"}
_SECOND_HEADINGS = {"pos", "part of speech", "品詞", "left id", "left_id", "左文脈id"}
# Where the reading is among a MeCab row's features, for IPADIC and for UniDic.
_IPADIC_READING, _UNIDIC_READING, _UNIDIC_FEATURES = 7, 6, 13


class ListedWord(NamedTuple):
    surface: str
    pos: str = ""  # levels joined by "-"
    reading: str = ""
    cost: int | None = None


def read_word_list(path: StrPath, encoding: str = "utf-8") -> list[ListedWord]:
    """One word a line: `surface[,POS[,reading]]`, with tabs or commas, or a MeCab CSV row."""
    words = []
    for number, line in enumerate(read_lines(Path(path), encoding), 1):
        try:
            cells = _cells(line)
            if any(cells) and not _is_heading(cells):
                words.append(_word(cells))
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}") from None
    return words


def _cells(line: str) -> list[str]:
    line = line.rstrip()
    if _GROUPED_NUMBER.fullmatch(line) and '"' not in line and "\t" not in line:
        return [line.strip()]  # 1,000円 is a word, not a word and its POS
    # Spreadsheets use semicolons where the comma is the decimal mark.
    delimiter = "\t" if "\t" in line else ";" if _SEMICOLON_ROW.fullmatch(line) else ","
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error:  # the quotes are part of the word
        row = line.split(delimiter)
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_heading(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[0].lower() in _HEADINGS and cells[1].lower() in _SECOND_HEADINGS


def _word(cells: list[str]) -> ListedWord:
    surface, *rest = cells
    if not surface:
        raise ValueError("the first column, which is the word, is empty")
    if len(rest) <= 2:
        pos, reading = (cell.strip("*") for cell in [*rest, "", ""][:2])
        return ListedWord(surface, pos, reading)
    # MeCab fills in the ids and the cost where a user's dictionary leaves them out.
    if not all(_INTEGER.fullmatch(cell) for cell in rest[:3] if cell):
        raise ValueError(
            f"found {len(cells)} columns; expected a word, its POS and its reading,"
            " or a MeCab row with two ids and a cost"
        )
    features = rest[3:] + ["*"] * (_IPADIC_READING + 1 - len(rest[3:]))
    reading = features[_UNIDIC_READING if len(features) >= _UNIDIC_FEATURES else _IPADIC_READING]
    pos = tag_from_fields(*features[:6]).pos
    return ListedWord(surface, pos, reading.strip("*"), int(rest[2]) if rest[2] else None)
