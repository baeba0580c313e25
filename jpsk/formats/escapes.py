r"""The escape that the line-based formats share: `\u0009` stands for a tab.

A backslash stands for itself unless a "u" follows, so ordinary text is never changed.
"""

import re

# Control characters, line separators, lone surrogates, the BOM and what XML forbids.
_UNPRINTABLE = (
    *range(0x20),
    *range(0x7F, 0xA0),
    *(0x2028, 0x2029),
    *range(0xD800, 0xE000),
    *(0xFEFF, 0xFFFE, 0xFFFF),
)
CONLLU_SPACES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}  # in SpacesAfter
# Juman++'s note on a word that it wrote in full width. We widen only the first character.
WIDENED, WIDTH_DISTANCE = "元半角", ord("＊") - ord("*")
_ESCAPE = re.compile(r"\\u(?:([0-9a-f]{4})|\{([0-9a-f]{5})\})")


def escape(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\u{{{code:05x}}}"


UNPRINTABLE = {code: escape(code) for code in _UNPRINTABLE}  # a table for `str.translate`


def unescape(field: str) -> str:
    if "\\u" not in field:
        return field
    return _ESCAPE.sub(lambda match: chr(int(match[1] or match[2], 16)), field)
