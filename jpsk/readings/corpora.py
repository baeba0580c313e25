"""Text with its readings, from the files that hold them."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.corpus import read_corpus
from jpsk.grammar.inflection import inflect, named_type, to_katakana
from jpsk.text.lines import read_lines
from jpsk.trees.annotation import Annotation

# Where a text comes from. Sources differ in habit, and the model follows the first's.
CHECKED, TREEBANK, AGREED, WORD_LIST = range(1, 5)
KANJI = re.compile("[々〆㐀-鿿豈-﫿\U00020000-\U0003ffff]")
KANA = re.compile("[ァ-ヺー]+")
EITHER = "/"  # parts a word list's readings of one word
_ROHAN = re.compile(r"ROHAN\w+:(.+),[^,]+")
_ROHAN_RUBY = re.compile(rf"((?:{KANJI.pattern}|[ヵヶ0-9０-９A-Za-zＡ-Ｚａ-ｚ])+)\(([^)]+)\)")
_JSUT = re.compile(r"\w+\t([^\t]+)\t([^\t]+)")
_RUBY = re.compile("｜([^｜《》]+)《([^｜《》]+)》")
_EDICT = re.compile(r"(\S+) \[(\S+)\] /")
_VERB = re.compile(r"[(,]v(1|5)[a-z]?[,)]")
_AFTER_FORM = {
    "未然形-一般": "ない", "連用形-一般": "ます", "連用形-促音便": "た", "連用形-イ音便": "た",
}  # fmt: skip
_DISUSED = re.compile(r"/(\(\S+\) )*?\((ok|ik|arch|obs|obsc)\)")


class Span(NamedTuple):
    start: int
    end: int
    reading: str


class ReadText(NamedTuple):
    """Outside the spans, kana are read as themselves, and nothing is said of the rest."""

    text: str
    spans: tuple[Span, ...]
    source: int = CHECKED
    by_sound: bool = False  # トーキョーエ for トウキョウヘ


def read_readings(paths: StrPath | Iterable[StrPath]) -> list[ReadText]:
    """Read JSUT's labels, ROHAN, text with ｜漢字《かんじ》, a treebank, or a file named edict."""
    texts = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        found = [text for text in _read_file(path) if text.spans]
        if not found:
            raise InputError(f"{path}: no readings; write them as ｜漢字《かんじ》")
        texts += found
    return texts


def _read_file(path: Path) -> Iterable[ReadText]:
    if path.name.removesuffix(".gz") == "edict":
        return _edict(read_lines(path, "euc_jp"))
    lines = list(filter(None, map(str.strip, read_lines(path, "utf-8"))))
    if lines and _ROHAN.fullmatch(lines[0]):
        return (_with_ruby(row[1], _ROHAN_RUBY) for row in map(_ROHAN.fullmatch, lines) if row)
    if lines and _JSUT.fullmatch(lines[0]):
        return (_spoken(*row.groups()) for row in map(_JSUT.fullmatch, lines) if row)
    if any(map(_RUBY.search, lines)):
        source = AGREED if lines[0] == AGREED_HEADER else CHECKED
        return (_with_ruby(line, _RUBY)._replace(source=source) for line in lines)
    return map(from_treebank, read_corpus(path).sentences)


AGREED_HEADER = "# Model-labelled: readings on which dictionaries agree"


def from_treebank(sentence: Annotation) -> ReadText:
    """Words with several readings, such as あと/のち, were never checked, and are left out."""
    spans = (Span(word.start, word.end, to_katakana(word.reading)) for word in sentence.words)
    return ReadText(sentence.text, tuple(s for s in spans if KANA.fullmatch(s.reading)), TREEBANK)


def _spoken(text: str, kana: str) -> ReadText:
    reading = "".join(KANA.findall(to_katakana(kana)))
    return ReadText(text, (Span(0, len(text), reading),), by_sound=True)


def _with_ruby(line: str, ruby: re.Pattern[str]) -> ReadText:
    text, *parts = ruby.split(line)
    spans = []
    for word, reading, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        spans.append(Span(len(text), len(text) + len(word), to_katakana(reading)))
        text += word + after
    return ReadText(text, tuple(spans))


def _edict(lines: list[str]) -> Iterator[ReadText]:
    """Each word with its common readings, or else all that are in use. Verbs come in each form."""
    rows = sorted(filter(None, map(_EDICT.match, lines)), key=lambda row: row[1])
    for word, group in groupby(rows, lambda row: row[1]):
        current = [row for row in group if not _DISUSED.match(row.string, row.end() - 1)]
        chosen = [row for row in current if row.string.endswith("/(P)/")] or current
        if chosen and KANJI.search(word):
            for old, new in _endings(word, chosen[0].string):
                text = word.removesuffix(old) + new
                readings = (to_katakana(row[2].removesuffix(old) + new) for row in chosen)
                span = Span(0, len(text), EITHER.join(dict.fromkeys(readings)))
                yield ReadText(text, (span,), WORD_LIST)


def _endings(word: str, entry: str) -> Iterator[tuple[str, str]]:
    """The word's ending, with each that may replace it."""
    yield "", ""
    if found := _VERB.search(entry):
        kind = named_type(word, "一段" if found[1] == "1" else "五段")
        for name, form in inflect(word, kind):
            if name in _AFTER_FORM:
                yield word[-1], form[len(word) - 1 :] + _AFTER_FORM[name]
