"""Reading the user's words, from a plain list or a MeCab dictionary's CSV."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.text.lines import read_lines
from jpsk.trees.tags import tag_from_fields

_INTEGER = re.compile(r"-?[0-9]{1,9}")
_GROUPED_NUMBER = re.compile(r"[^,]*\d(,\d{3})+(?!\d)[^,]*")
_SEMICOLON_ROW = re.compile(r"[^,;]+;(\w*(詞|記号|辞)[^,]*|([^,;]*;){3}.*|;[^,]*)")
# A comment, which a hashtag is not, and the line that tells Excel the delimiter.
_NOT_A_ROW = re.compile(r"# .*|sep=.?")
_KANA = re.compile(r"[ぁ-ゖァ-ヺー・ｦ-ﾟ]+")
_KANJI = re.compile(r"[一-鿿]")
_POS = re.compile(r"(\w*詞|\w*記号|接[頭尾]辞|フィラー)(-.*)?")
_WORD_HEADINGS = {"surface", "word", "表層形", "表層", "表記", "単語", "見出し", "見出し語"}
_OTHER_HEADINGS = {"pos", "品詞", "reading", "読み", "よみ", "left id", "left_id", "左文脈id"}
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
            is_space_entry = line[:1] == "\u3000" and len(cells) > 3 and not cells[0]  # MeCab's
            if any(cells) and not is_space_entry and not _is_heading(cells):
                words.append(_word(cells))
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}") from None
    return words


def read_user_words(path: StrPath, encoding: str = "utf-8") -> list[tuple[str, str, str]]:
    """The same without the costs, as `user_words` takes them."""
    return [word[:3] for word in read_word_list(path, encoding)]


def _cells(line: str) -> list[str]:
    line = line.rstrip()
    if _NOT_A_ROW.fullmatch(line):
        return []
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
    first, *rest = (cell.lower() for cell in cells)
    if first in _OTHER_HEADINGS and _WORD_HEADINGS.intersection(rest):
        raise ValueError(f"the word must be the first column, not {cells[0]}")
    return first in _WORD_HEADINGS and bool(_OTHER_HEADINGS.intersection(rest))


def _word(cells: list[str]) -> ListedWord:
    surface, *rest = cells
    if not surface:
        raise ValueError("the first column, which is the word, is empty")
    if len(rest) > 2:
        return _mecab_word(surface, rest)
    pos, reading = (cell.strip("*") for cell in [*rest, "", ""][:2])
    if _POS.fullmatch(reading):  # an input method's list, which may begin with the reading
        raise ValueError(f"{reading} is in the third column; the order is word, POS, reading")
    if _KANA.fullmatch(surface) and _KANJI.search(reading):
        raise ValueError(f"the reading {reading} has kanji; the order is word, POS, reading")
    if not reading and _KANA.fullmatch(pos) and not _POS.fullmatch(pos):
        return ListedWord(surface, reading=pos)
    return ListedWord(surface, pos, reading)


def _mecab_word(surface: str, rest: list[str]) -> ListedWord:
    # MeCab fills in the ids and the cost where a user's dictionary leaves them out.
    for cell in rest[:3]:
        if cell and not _INTEGER.fullmatch(cell):
            raise ValueError(
                f"found {len(rest) + 1} columns, so expected a MeCab row with two ids and a cost,"
                f" but {cell!r} is not an integer; other rows are word, POS, reading"
            )
    features = rest[3:] + ["*"] * (_IPADIC_READING + 1 - len(rest[3:]))
    reading = features[_UNIDIC_READING if len(features) >= _UNIDIC_FEATURES else _IPADIC_READING]
    pos = tag_from_fields(*features[:6]).pos
    return ListedWord(surface, pos, reading.strip("*"), int(rest[2]) if rest[2] else None)
