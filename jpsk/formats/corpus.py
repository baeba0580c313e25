"""Reading annotated corpora from files and folders."""

import logging
import os
import re
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.readers.registry import READERS
from jpsk.formats.readers.wakati import kind_of
from jpsk.text.lines import read_lines
from jpsk.trees.annotation import Annotation

SUFFIXES = {
    ".knp": "knp",
    ".conllu": "conllu",
    ".cabocha": "cabocha",
    ".jsonl": "jsonl",
    ".tsv": "trees",
    ".kytea": "kytea",
    ".txt": "wakati",
    ".wakati": "wakati",
    ".seg": "wakati",
}
_KNOWN_SUFFIXES = f"{', '.join(SUFFIXES)}, with or without .gz"
_FIRST_LINES = {
    "knp": r"# S-ID:",
    "conllu": r"# (newdoc|sent_id =|text =|global\.columns)|1(\t[^\t]+){9}$",
    "cabocha": r"\* 0 -?\d+D \d+/\d+|[^\t]+\t([^,\t]+,){5}",
    "jsonl": r'\{"line": ?\d|\{\s*$',
    "trees": r"[^\t]+\t((\d+|\?)[DPAI]? )*-1D(\t|$)",
}
_DOCUMENTATION = re.compile(r"(readme|licen[cs]e|copying|notice|changelog|changes)(?![a-z])", re.I)
_SENTENCE_ID = re.compile(r"S-ID:\S+|sent_id.+")
_log = logging.getLogger("jpsk")


class Corpus(NamedTuple):
    sentences: list[Annotation]
    malformed: list[str]  # "file:line: cause" for each sentence that was skipped


Sentences = Corpus | Iterable[Annotation]
Unlabelled = Corpus | Iterable[Annotation | str]


def sentences_in(given: Sentences) -> list[Annotation]:
    """The sentences of a corpus, for functions that take either it or them."""
    sentences = list(given.sentences if isinstance(given, Corpus) else given)
    if isinstance(given, str) or not all(isinstance(each, Annotation) for each in sentences):
        raise TypeError("expected what read_corpus returns, or its sentences")
    return sentences


def lines_in(unlabelled: Unlabelled) -> list[str]:
    """The texts of a corpus, its sentences, or strings."""
    if isinstance(unlabelled, str):
        raise TypeError("unlabelled must be a corpus or a list of strings, not one string")
    items = unlabelled.sentences if isinstance(unlabelled, Corpus) else unlabelled
    return [item if isinstance(item, str) else item.text for item in items]


def read_corpus(
    paths: StrPath | Iterable[StrPath], encoding: str = "utf-8", *, keep_raw: bool = False
) -> Corpus:
    """The sentences of the files, and of the corpus files under the folders, in order.

    A folder's other files, and sentences that an earlier file had, are left out with a warning.
    So is raw text beside a folder's corpus files, unless `keep_raw`.
    """
    files: list[Corpus] = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        found = (
            _read_folder(path, encoding, keep_raw)
            if path.is_dir()
            else [_read_file(path, encoding)]
        )
        if not any(file.sentences for file in found):
            faults = [fault for file in found for fault in file.malformed]
            cause = f"; {len(faults)} malformed, the first at {faults[0]}" if faults else ""
            raise InputError(f"{path}: no usable sentence{cause}")
        files += found
    if not files:
        raise InputError("no corpus was named")
    return Corpus(_each_once(files), [fault for file in files for fault in file.malformed])


def _each_once(files: list[Corpus]) -> list[Annotation]:
    """Many tools number each file's sentences from 1, so a repeat has the same text as well."""
    seen: set[tuple[str, str] | None] = set()
    sentences: list[Annotation] = []
    for file in files:
        keys = list(map(_identity, file.sentences))
        sentences += compress(file.sentences, [key not in seen for key in keys])
        seen.update(filter(None, keys))
    if repeats := sum(len(file.sentences) for file in files) - len(sentences):
        _log.warning("jpsk: left out %d sentences whose id and text an earlier file had", repeats)
    return sentences


def _identity(sentence: Annotation) -> tuple[str, str] | None:
    found = _SENTENCE_ID.match(sentence.comment)
    return (found[0], sentence.text) if found else None


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _read_folder(folder: Path, encoding: str, keep_raw: bool) -> list[Corpus]:
    files: dict[Path, Corpus] = {}
    left_out: dict[Path, str] = {}
    for path in sorted(folder.rglob("*")):
        if path.is_dir() or any(part.startswith(".") for part in path.relative_to(folder).parts):
            continue
        if _DOCUMENTATION.match(path.name) and SUFFIXES.get(_suffix(path)) == "wakati":
            left_out[path] = "it is documentation"
        elif _suffix(path) not in SUFFIXES:
            left_out[path] = "its name has no corpus format's suffix"
        else:
            files[path] = _read_file(path, encoding)
    if not files:
        raise InputError(f"{folder}: no corpus file in this folder ({_KNOWN_SUFFIXES})")
    raw = {path: "it is not cut into words" for path, file in files.items() if _is_raw(file)}
    empty = {path: "it has no usable sentence" for path in files if not files[path].sentences}
    # Alone, raw prose is some use as unlabelled text. Beside a treebank, it is a copy or notes.
    left_out |= empty | ({} if keep_raw or len(raw) + len(empty) == len(files) else raw)
    for path, cause in sorted(left_out.items()):
        _log.warning("jpsk: left out %s: %s", path, cause)
    return [file for path, file in files.items() if path in empty or path not in left_out]


def _is_raw(file: Corpus) -> bool:
    return any(not (each.has_words or each.chunks) for each in file.sentences[:1])


def format_of(path: Path, lines: list[str]) -> str:
    """The name of a file's reader."""
    named = SUFFIXES.get(_suffix(path))
    if named in (None, "wakati", "trees"):  # as text, or a spreadsheet, any format is saved so
        first_line = next((line for line in lines if line.strip()), "")
        for name, pattern in _FIRST_LINES.items():
            if re.match(pattern, first_line):
                return name
    if named is None:
        raise InputError(f"{path}: unknown format; end the name with one of {_KNOWN_SUFFIXES}")
    return kind_of(list(filter(str.strip, lines))) if named == "wakati" else named


def _read_file(path: Path, encoding: str) -> Corpus:
    lines, corpus = read_lines(path, encoding), Corpus([], [])
    reader = READERS[format_of(path, lines)]
    for block in reader.blocks(lines):
        try:
            annotation = reader.read(block)
        except ValueError as error:
            corpus.malformed.append(f"{path}:{block.first_line}: {error}")
        else:
            if annotation.words:
                corpus.sentences.append(annotation)
    return corpus
