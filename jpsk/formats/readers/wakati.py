"""Plain text with one sentence a line: words and spaces, KyTea's word/tag/tag, or raw prose."""

import re
from collections.abc import Iterable

from jpsk.formats.readers.draft import Draft, bad_line
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.tags import Tag

_KYTEA_WORD = re.compile(r"(?:\\.|[^\\ ])+")
_KYTEA_FIELDS = re.compile(r"((?:\\.|[^\\/])+)((?:/.*)?)")
_KANA = re.compile("[ぁ-ヶー]+")
_KANJI = re.compile("[一-鿿]")
_HIRAGANA = re.compile("[ぁ-ん]")
_UNCUT_STOP = re.compile("[ぁ-鿿][。、]")
_PARTLY_CUT = re.compile(r"[^\x00-\x7f][-|][^\x00-\x7f][-|]")  # KyTea's 境-界|未 知
_USUAL_WORD, _LONGEST_WORD = 12, 40  # characters, in a word with hiragana
_SAMPLE = 1000  # lines


def kind_of(lines: list[str]) -> str:
    """The reader for a file of plain text: "wakati", "kytea" or "prose"."""
    sample = [line.split() for line in lines[:: len(lines) // _SAMPLE + 1]]
    words = [word for line in sample for word in line]
    size = sum(map(len, words))
    uncut = sum(len(word) for line in sample for word in line if _is_uncut(word, len(line) == 1))
    if sum(len(word) for word in words if _PARTLY_CUT.search(word)) > 0.2 * size:
        return "prose"
    if sum(len(word) for word in words if word.isascii()) > 0.95 * size:
        return "prose"
    if sum("/" in word[1:] or word == "\\" for word in words) > 0.8 * len(words):
        return "kytea"
    return "prose" if uncut > 0.25 * size else "wakati"


def _is_uncut(word: str, is_alone: bool) -> bool:
    if is_alone or _UNCUT_STOP.search(word):
        return True
    return len(word) > _USUAL_WORD and bool(_HIRAGANA.search(word))


def read_sentence(lines: list[str]) -> Annotation:
    words = lines[0].split()
    for word in words:
        if len(word) > _LONGEST_WORD and _HIRAGANA.search(word):
            raise bad_line("spaces between words", word)
    return _joined((word, Tag(""), "") for word in words)


def read_kytea(lines: list[str]) -> Annotation:
    return _joined(map(kytea_word, _KYTEA_WORD.findall(lines[0])))


def read_prose(lines: list[str]) -> Annotation:
    text = lines[0].strip()
    return Annotation(text, (Word(0, len(text)),) if text else (), has_words=False)


def kytea_word(written: str) -> tuple[str, Tag, str]:
    """The user chooses what the tags are, so a part of speech and a reading are told by script."""
    if not (fields := _KYTEA_FIELDS.fullmatch(written)):
        raise bad_line("a word before its tags", written)
    tags = [choices.partition("&")[0] for choices in fields[2].split("/")]
    pos, reading = (next(filter(is_it, tags), "") for is_it in (_KANJI.match, _KANA.fullmatch))
    return re.sub(r"\\(.)", r"\1", fields[1]), Tag(pos), reading


def _joined(words: Iterable[tuple[str, Tag, str]]) -> Annotation:
    draft = Draft()
    previous = ""
    for word, tag, reading in words:
        edges = previous[-1:] + word[0]
        if previous and edges.isascii() and edges.isalnum():
            draft.add_gap(" ")
        draft.add_word(word, tag, reading=reading)
        previous = word
    return draft.annotation()
