"""Reading files that were corrected by hand, which may say only a part of each analysis."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.formats.corpus import SUFFIXES, format_of
from jpsk.formats.readers import conllu, jsonl, kytea_partial
from jpsk.formats.readers.blocks import each_line, each_object, numbered_words
from jpsk.formats.readers.registry import READERS, Reader
from jpsk.text.lines import read_lines
from jpsk.trees.annotation import Annotation

_PARTIAL = {
    "jsonl": Reader(each_object, partial(jsonl.read_sentence, partial=True)),
    "conllu": Reader(numbered_words, partial(conllu.read_sentence, partial=True)),
}
_QUOTED_CELL = re.compile(r'(?:^|(?<=\t))"((?:[^"\t]|"")+)"(?=\t|$)')
# Many editors type spaces for a tab: before a word's features, and before a tree's heads.
_UNTABBED_WORD = re.compile(
    r"(\S+)\s+((?:\w*詞|記号|フィラー)(?:,[^\s,]*){5,})(?:\s+(O|[BI]-\w+))?"
)
_UNTABBED_TREE = re.compile(r"(?![*+#] )(.*?\S)\s+((?:(?:\d+[DPAI]?|\?)\s+)*-1D)")
# How `jpsk parse`'s drawings and tables begin. They lack the words.
_DRAWING_OR_TABLE = re.compile(r"[^\t]*[^\t -~]-+D[ |]*$|(.*[,\t])?document[,\t]sentence[,\t]")
_WHAT_TO_CORRECT = "correct what `jpsk parse -f cabocha` or `-f jsonl` writes"


class Edited(NamedTuple):
    """A sentence whose heads are unchecked, and may be NO_HEAD, as its labels may be UNLABELLED."""

    sentence: Annotation
    place: str
    open_gaps: frozenset[int] = frozenset()  # offsets where nothing says whether a word begins


class EditedFile(NamedTuple):
    name: str
    format: str
    sentences: list[Edited]
    malformed: list[tuple[str, str]]  # the place and the cause of each sentence that is left out


def read_edited(path: Path, encoding: str = "utf-8") -> Iterator[EditedFile]:
    """A file, or the files under a folder that have a corpus's suffix."""
    paths = [path]
    if path.is_dir():
        paths = [
            found
            for found in sorted(path.rglob("[!.]*"))
            if Path(found.name.lower().removesuffix(".gz")).suffix in SUFFIXES and found.is_file()
        ]
        if not paths:
            raise InputError(f"{path}: no file in this folder ends in {', '.join(SUFFIXES)}")
    for found in paths:
        if found.suffix.lower() in (".xlsx", ".xls"):
            raise InputError(f"{found} is a workbook; {_WHAT_TO_CORRECT}")
        file = _read_file(found, read_lines(found, encoding))
        if file.sentences:
            yield file
        elif file.malformed:
            place, cause = file.malformed[0]
            raise InputError(f"{found}: no usable sentence; at {place}, {cause}")
        else:
            raise InputError(f"{found}: no usable sentence")


def _with_tabs(line: str) -> str:
    if "\t" in line:
        return line
    typed = line.rstrip()
    found = (_UNTABBED_TREE if typed.endswith("-1D") else _UNTABBED_WORD).fullmatch(typed)
    return "\t".join(filter(None, found.groups())) if found else line


def _read_file(path: Path, lines: list[str]) -> EditedFile:
    if any("\t" in line for line in lines):  # a spreadsheet quotes some cells, or all
        lines = [_QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), it) for it in lines]
    if _DRAWING_OR_TABLE.match(next((line for line in lines if line not in ("", "EOS")), "")):
        raise InputError(f"{path} is a drawing or a table, with no words; {_WHAT_TO_CORRECT}")
    lines = list(map(_with_tabs, lines))
    format = format_of(path, lines)
    is_plain = format in ("wakati", "kytea", "prose")
    is_marked = is_plain and kytea_partial.is_partial(list(filter(str.strip, lines)))
    if format == "prose" and not is_marked:
        raise InputError(f"{path} is not cut into words; {_WHAT_TO_CORRECT}")
    reader = _PARTIAL.get(format, READERS[format])._replace(has_heads=False)
    file = EditedFile(str(path), "kytea" if is_marked else format, [], [])
    for block in each_line(lines) if is_marked else reader.blocks(lines):
        place, open_gaps = f"{path}:{block.first_line}", frozenset[int]()
        try:
            if is_marked:
                sentence, open_gaps = kytea_partial.read_sentence(block.lines[0])
            else:
                sentence = reader.read(block)
        except ValueError as error:
            file.malformed.append((place, str(error)))
        else:
            if sentence.words:
                file.sentences.append(Edited(sentence, place, open_gaps))
    return file
