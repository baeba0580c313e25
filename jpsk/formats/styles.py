"""Which characters each kind of field must not hold, and what it writes in their place."""

import json
from enum import IntEnum

import numpy as np

from jpsk.formats.escapes import CONLLU_SPACES, UNPRINTABLE, escape
from jpsk.text.codes import code_flags

STYLED_CODES = 0x10000  # no style replaces a character above this
LONGEST_REPLACEMENT = 7
_BACKSLASH = ord("\\")
_SPACES = " \xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


class Style(IntEnum):
    SHOWN = 0  # for people, and never read back
    JSON = 1
    DOT = 2
    MECAB_WORD = 3
    MECAB_FIELD = 4
    KNP_FIELD = 5
    CONLLU_FIELD = 6
    NOTE = 7  # a value in CoNLL-U's MISC, or a gap in MeCab's or KNP's last field
    CONLLU_SPACES = 8
    XML = 9
    XML_FIELD = 10  # a MECAB_FIELD in an attribute
    XML_NOTE = 11
    LINES = 12  # like SHOWN, for a text that keeps its lines and tabs
    HTML = 13


_READ_BACK = (
    *(Style.MECAB_WORD, Style.MECAB_FIELD, Style.KNP_FIELD, Style.CONLLU_FIELD, Style.NOTE),
    *(Style.XML, Style.XML_FIELD, Style.XML_NOTE),
)
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;"}


def _escaping(characters: str = "", short: dict[str, str] | None = None) -> dict[int, str]:
    extra = {character: escape(ord(character)) for character in characters} | (short or {})
    return UNPRINTABLE | {ord(character): written for character, written in extra.items()}


_LAYOUT = {"\t": "\t", "\n": "\n"}
_TRANSLATIONS = {
    Style.LINES: _escaping(short=_LAYOUT),
    Style.HTML: _escaping(short=_LAYOUT | _ENTITIES | {'"': "&quot;", "\n": "<br>\n", "\r": "\r"}),
    Style.SHOWN: UNPRINTABLE,
    Style.JSON: _escaping(short={mark: json.dumps(mark)[1:-1] for mark in '"\\\t\r\n'}),
    # Graphviz expands backslash escapes and entities even inside quotes.
    Style.DOT: {code: "\\" + written for code, written in UNPRINTABLE.items()}
    | {ord('"'): '\\"', _BACKSLASH: "\\\\", ord("&"): "&amp;"},
    Style.MECAB_WORD: UNPRINTABLE,
    Style.MECAB_FIELD: _escaping(',"'),
    Style.KNP_FIELD: _escaping(" ␣"),
    Style.CONLLU_FIELD: _escaping(_SPACES),
    Style.NOTE: _escaping(_SPACES + ',"|='),
    Style.CONLLU_SPACES: _escaping(_SPACES + "|=\\", CONLLU_SPACES),
    Style.XML: _escaping(short=_ENTITIES | {'"': "&quot;"}),
    Style.XML_FIELD: _escaping(',"', _ENTITIES),
    Style.XML_NOTE: _escaping(_SPACES + ',"|=', _ENTITIES),
}


def _tables() -> tuple[np.ndarray, np.ndarray]:
    rows = {"": 0, escape(_BACKSLASH): 1}
    styles = np.zeros((len(Style), STYLED_CODES), np.int16)
    styles[list(_READ_BACK), _BACKSLASH] = -1
    for style, translation in _TRANSLATIONS.items():
        numbers = [rows.setdefault(written, len(rows)) for written in translation.values()]
        styles[style, list(translation)] = numbers
    padded = np.array(list(rows), f"S{LONGEST_REPLACEMENT}")
    return styles, padded.view(np.uint8).reshape(len(rows), LONGEST_REPLACEMENT)


STYLES, REPLACEMENTS = _tables()
IS_SPECIAL = code_flags(np.flatnonzero(STYLES.any(axis=0)))
