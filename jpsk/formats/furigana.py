"""Furigana for Python's callers."""

from functools import cache

from jpsk.formats.rubies import rubies_of
from jpsk.tagger.api import Tagger
from jpsk.text.codes import from_codes

_default = cache(Tagger)


def furigana(text: str, tagger: Tagger | None = None) -> list[tuple[str, str]]:
    """The whole text in pieces, each with its reading in hiragana if it is kanji, or else "".

    A `tagger` of your own brings its user words and models.

    >>> furigana("重い荷物")
    [('重', 'おも'), ('い', ''), ('荷物', 'にもつ')]
    """
    pieces, done = [], 0
    for batch in (tagger or _default()).pipeline.batches_of(text):
        rows, codes = rubies_of(batch)
        kana, shift = from_codes(codes), -next(batch.sentence_rows("origin"))[0]
        for start, end, first, stop in rows.tolist():
            if done < start + shift:
                pieces.append((text[done : start + shift], ""))
            done = end + shift
            pieces.append((text[start + shift : done], kana[first:stop]))
    if done < len(text):
        pieces.append((text[done:], ""))
    return pieces
