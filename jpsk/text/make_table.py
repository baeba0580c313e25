"""Rebuild characters.npz from the Unicode data in `regex`: python -m jpsk.text.make_table"""

import sys
import unicodedata

import numpy as np

from jpsk.errors import import_extra
from jpsk.text import characters as chars
from jpsk.text.characters import Grapheme

# Later patterns win.
_KINDS = {
    chars.LETTER: r"[\p{L}\p{Nd}]",
    chars.EMOJI: r"[\p{Emoji_Presentation}\p{Cc}\p{Cf}\p{Cs}\p{Cn}\p{Co}]",
    chars.DIGIT: r"[0-9]",
    chars.KANJI: r"[\p{Han}〆]",
    chars.NUMERAL: r"[〇一二三四五六七八九十百千万億兆]",
    chars.HIRAGANA: r"[ぁ-ゖゝ-ゟ]",
    chars.KATAKANA: r"[ァ-ヺー-ヿㇰ-ㇿ]",
}
_GRAPHEMES = {
    Grapheme.CONTROL: r"[\p{GCB=Control}\r\n]",
    Grapheme.EXTEND: r"[\p{GCB=Extend}゛゜]",  # people type か゛ for が
    Grapheme.ZWJ: r"\p{GCB=ZWJ}",
    Grapheme.LINKER: r"\p{InCB=Linker}",
    Grapheme.SPACING_MARK: r"\p{GCB=SpacingMark}",
    Grapheme.PREPEND: r"\p{GCB=Prepend}",
    Grapheme.REGIONAL: r"\p{GCB=Regional_Indicator}",
    Grapheme.PICTOGRAPH: r"\p{Extended_Pictographic}",
    Grapheme.CONSONANT: r"\p{InCB=Consonant}",
    **{Grapheme[name]: rf"\p{{GCB={name}}}" for name in ("L", "V", "T", "LV", "LVT")},
}
# Pairs that converters between JIS and Unicode confuse, and the spacing voicing marks.
_ALIKE = str.maketrans("〜−—‖゛゜", "~-―∥\u3099\u309a")

# Variant kanji that input methods offer for names, each before the form in daily use.
_VARIANTS = (
    "髙高 﨑崎 𠮷吉 德徳 濵浜 栁柳 桒桑 淸清 靑青 黑黒 綠緑 橫横 瀨瀬 賴頼 寬寛 敎教 薰薫 增増"
)
_ALIKE |= str.maketrans(_VARIANTS[::3], _VARIANTS[1::3])


def fold(character: str) -> str:
    """The usual spelling: one width, unified kanji, and Latin letters without accents."""
    name = unicodedata.name(character, "")
    if name.startswith(("FULLWIDTH", "HALFWIDTH", "KANGXI RADICAL", "CJK RADICAL")):
        folded = unicodedata.normalize("NFKC", character)
    elif name.startswith(("LATIN", "GREEK", "CYRILLIC")):
        folded = unicodedata.normalize("NFD", character)[0]
    else:
        folded = unicodedata.normalize("NFC", character)
    return (folded if len(folded) == 1 else character).translate(_ALIKE)


def main() -> None:
    regex = import_extra("regex", "test")
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    folded = "".join(map(fold, everything))

    def classify(text: str, patterns: dict, default: int) -> np.ndarray:
        classes = np.full(len(text), default, np.uint32)
        for value, pattern in patterns.items():
            for run in regex.finditer(pattern + "+", text):
                classes[run.start() : run.end()] = value
        return classes

    kinds = classify(folded, _KINDS, chars.SYMBOL)
    kinds[[character in "。、" + chars.OPENERS + chars.CLOSERS for character in folded]] = (
        chars.PUNCTUATION
    )
    kinds[[character.isspace() for character in everything]] = chars.SPACE
    graphemes = classify(everything, _GRAPHEMES, Grapheme.OTHER)
    codes = np.array([ord(character) for character in folded], np.uint32)
    table = codes ^ np.arange(len(codes), dtype=np.uint32)
    table |= kinds << chars.KIND_SHIFT | graphemes << chars.GRAPHEME_SHIFT
    table[[character.splitlines() == [""] for character in everything]] |= chars.ENDS_LINE
    in_address = np.isin(codes, [ord(character) for character in ":@."])
    table[(graphemes != Grapheme.OTHER) | (kinds == chars.SPACE) | in_address] |= chars.NEEDS_CARE
    starts = np.flatnonzero(np.diff(table, prepend=table[0] + 1))
    lengths = np.diff(starts, append=len(table))
    np.savez_compressed(chars.TABLE_PATH, entries=table[starts], lengths=lengths)


if __name__ == "__main__":
    main()
