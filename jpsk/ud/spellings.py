"""Auxiliaries that UD's validator knows only by UniDic's lemma, such as 為る for する."""

import numpy as np

from jpsk.jit import Array, i64, inner, u32
from jpsk.text.symbols import symbol_of, symbol_of_codes

LISTED_SPELLINGS = {
    base: listed
    for listed, bases in {
        "為る": "する",
        "為さる": "なさる",
        "下さる": "くださる",
        "頂く": "いただく いただける 頂ける",
        "致す": "いたす",
        "易い": "やすい",
        "難い": "にくい がたい",
        "辛い": "づらい",
        "良い": "いい よい",
        "欲しい": "ほしい",
        "臭い": "くさい",
        "てる": "でる",
        "とく": "どく",
        "ちゃう": "じゃう",
        "ちまう": "じまう",
        "です": "っす",
        "ず": "ん",
    }.items()
    for base in bases.split()
}
LISTED_LEMMAS = "", *LISTED_SPELLINGS.values()
_SYMBOLS = np.array([0, *map(symbol_of, LISTED_SPELLINGS)], np.uint32)


@inner
def listed_lemma(base: Array) -> int:
    """An auxiliary's number in LISTED_LEMMAS, which is 0 if its base form will do."""
    symbol, found = u32(symbol_of_codes(base)), u32(0)
    for number in range(len(_SYMBOLS)):
        found = max(found, u32(number * (_SYMBOLS[number] == symbol)))
    return i64(found)
