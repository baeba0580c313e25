"""Reading annotated corpora from files and folders."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.readers.registry import READERS
from jpsk.text.lines import read_lines
from jpsk.trees.annotation import Annotation

SUFFIXES = {
    ".knp": "knp",
    ".conllu": "conllu",
    ".cabocha": "cabocha",
    ".jsonl": "jsonl",
    ".txt": "wakati",
    ".wakati": "wakati",
    ".seg": "wakati",
}
_KNOWN_SUFFIXES = f"{', '.join(SUFFIXES)}, with or without .gz"
_FIRST_LINES = {
    "knp": r"# S-ID:",
    "conllu": r"# (newdoc|sent_id =|text =|global\.columns)|1(\t[^\t]+){9}$",
    "cabocha": r"\* 0 -?\d+D \d+/\d+|[^\t]+\t([^,\t]+,){5}",
    "jsonl": r'\{"line": ?\d',
}


class Corpus(NamedTuple):
    sentences: list[Annotation]
    malformed: list[str]  # "file:line: cause" for each sentence that was skipped


Sentences = Corpus | Iterable[Annotation]


def sentences_in(given: Sentences) -> list[Annotation]:
    """The sentences of a corpus, for functions that take either it or them."""
    sentences = list(given.sentences if isinstance(given, Corpus) else given)
    if isinstance(given, str) or not all(isinstance(each, Annotation) for each in sentences):
        raise TypeError("expected what read_corpus returns, or its sentences")
    return sentences


def read_corpus(paths: StrPath | Iterable[StrPath], encoding: str = "utf-8") -> Corpus:
    """The sentences of the files, and of the corpus files under the folders, in order."""
    corpus = Corpus([], [])
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        sentences_before, malformed_before = len(corpus.sentences), len(corpus.malformed)
        for file in _files_under(path) if path.is_dir() else [path]:
            _read_file(file, encoding, corpus)
        if len(corpus.sentences) == sentences_before:
            faults = corpus.malformed[malformed_before:]
            cause = f"; {len(faults)} malformed, the first at {faults[0]}" if faults else ""
            raise InputError(f"{path}: no usable sentence{cause}")
    if not corpus.sentences:
        raise InputError("no corpus was named")
    return corpus


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _files_under(folder: Path) -> list[Path]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if _suffix(path) in SUFFIXES
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise InputError(f"{folder}: no corpus file in this folder ({_KNOWN_SUFFIXES})")
    # Beside a treebank, a .txt file is its licence or its raw text.
    if any(SUFFIXES[_suffix(path)] != "wakati" for path in files):
        return [path for path in files if _suffix(path) != ".txt"]
    return files


def _format_of(path: Path, lines: list[str]) -> str:
    named = SUFFIXES.get(_suffix(path))
    if named in (None, "wakati"):  # any text would pass for words and spaces
        first_line = next((line for line in lines if line.strip()), "")
        for name, pattern in _FIRST_LINES.items():
            if re.match(pattern, first_line):
                return name
    if named is None:
        raise InputError(f"{path}: unknown format; end the name with one of {_KNOWN_SUFFIXES}")
    return named


def _read_file(path: Path, encoding: str, corpus: Corpus) -> None:
    lines = read_lines(path, encoding)
    reader = READERS[_format_of(path, lines)]
    for block in reader.blocks(lines):
        try:
            annotation = reader.read(block)
        except ValueError as error:
            corpus.malformed.append(f"{path}:{block.first_line}: {error}")
        else:
            if annotation.words:
                corpus.sentences.append(annotation)
