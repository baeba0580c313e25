"""Auxiliaries that UD's validator knows only by UniDic's lemma, such as 為る for する."""

import numpy as np

from jpsk.jit import Array
from jpsk.trees.batch import Batch
from jpsk.trees.layers import WordTrees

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
_BASES = np.array(sorted(LISTED_SPELLINGS))
_PLACES = np.arange(max(map(len, LISTED_SPELLINGS)) + 1)  # so that no longer word matches
LISTED_LEMMAS = "", *(LISTED_SPELLINGS[base] for base in _BASES)


def listed_lemmas(batch: Batch, trees: WordTrees) -> Array:
    """Each token's number in LISTED_LEMMAS, which is 0 if its base form will do."""
    numbers = np.zeros(len(batch.tokens), np.int64)
    if "AUX" in trees.names:
        tokens = np.flatnonzero(trees.upos == trees.names.index("AUX"))
        places = batch.tokens["base"][tokens, None] + _PLACES
        codes = batch.strings.take(places, mode="clip")
        codes *= places < batch.tokens["reading"][tokens, None]
        bases = codes.view(f"U{len(_PLACES)}")[:, 0]
        found = _BASES.searchsorted(bases) % len(_BASES)
        numbers[tokens] = (found + 1) * (_BASES[found] == bases)
    return numbers
