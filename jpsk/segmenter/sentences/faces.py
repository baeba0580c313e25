"""Face marks, such as (^_^), m(_ _)m, :) and (笑). Their brackets are often left open."""

import numpy as np

from jpsk.jit import inline, inner
from jpsk.segmenter.sentences.marks import (
    NONE,
    Passage,
    codes_of,
    first_kind,
    folded_at,
    is_in,
    is_one_of,
    is_spaced,
    last_kind,
    mark_of,
    phrase_stop,
    phrases_of,
)
from jpsk.text.characters import EMOJI, HIRAGANA, LETTER, SPACE, SYMBOL
from jpsk.text.units import Words, kind_of

_LONGEST = 16  # characters
_OPEN, _CLOSE, _COLON, _SEMICOLON, _NOSE, _LAUGH, _LAUGHTER = map(ord, "():;-w笑")
_KANA_ARM, _VOICED_KANA_ARM, _FLAT_MOUTH = map(ord, "ヽヾ_")
_ASCII, _CODE_BITS = 0x80, 21
_FEELINGS = phrases_of(
    "笑 笑笑 爆 爆笑 苦笑 苦笑い 大笑 微笑 失笑 泣 号泣 泣笑 涙 感涙 汗 大汗 冷汗 冷や汗 滝汗 怒 照"
    " 照れ 恥 驚 喜 嬉 悲 哀 困 焦 謎 呆 白目 棒読み 震え声 遠い目 切実 ため息 わら ワラ w ww www"
)
_BARE_FEELINGS = phrases_of("笑 笑笑 orz")
_LEFT_ARMS, _RIGHT_ARMS = codes_of("mod\\ヽヾΣ٩"), phrases_of("m o b v / ノ ノシ ゞ ; و")
# Characters that are drawn with, besides symbols and the letters of other alphabets.
_STROKES, _CHEEKS = codes_of("ToOvwx03・ーノロェエへ艸皿益人口。、"), codes_of(";*`")
_BARE_EYES = codes_of("^>≧´;")  # which may begin a face that has no bracket
_MOUTHS = codes_of("_.-^oOvw03・ーロェエへ皿益人口ε△□◇×")
_PLAIN_MOUTHS = codes_of("ωДд∀▽∇艸ᴗ‿◡")  # beside which any two like strokes are eyes


def _pairs(pairs: str) -> list[int]:
    return [ord(pair[0]) << _CODE_BITS | ord(pair[1]) for pair in pairs.split()]


_CLOSE_EYES = np.array(_pairs("^^ >< ;; TT __ ≧≦"))  # which need no mouth
_EYES = np.array(
    [*_CLOSE_EYES, *_pairs("-- ・・ ** @@ ++ == oo °° \u309a\u309a ￣￣ ˘˘ •• ´` `´ ^- -^ ^; ^*")]
)


@inline
def may_begin_face(words: Words, word: int) -> bool:
    """A quick test that most words fail."""
    code, kind = words.folded.codes[words.folded.offsets[word]], first_kind(words, word)
    return kind in (LETTER, SYMBOL) or code in (_OPEN, _LAUGHTER, _KANA_ARM, _VOICED_KANA_ARM)


@inner
def face_last(passage: Passage, word: int, first: int, stop: int, is_bracketed: bool) -> int:
    """The last word of the face mark that begins at `word`, or NONE, in a line of first:stop."""
    words = passage.words
    start, limit = words.starts[word], words.ends[stop - 1]
    if start + 1 < limit and folded_at(passage, start + 1) == _OPEN:
        start += is_in(_LEFT_ARMS, folded_at(passage, start))
    if folded_at(passage, start) == _OPEN:
        end = _drawing_end(passage, start + 1, limit, True)
        end = end or _feeling_end(words, word, stop)
    elif word == first or (
        passage.text[words.ends[word - 1] - 1] < _ASCII and not is_spaced(words, word)
    ):
        return NONE  # after ASCII, these are more likely code
    elif _is_laughter(words, word):
        return word
    else:
        is_eye = is_in(_BARE_EYES, folded_at(passage, start)) or (
            start + 1 < limit and folded_at(passage, start + 1) == _FLAT_MOUTH
        )
        end = _drawing_end(passage, start, limit, False) if is_eye else 0
        end = end or (0 if is_bracketed else _smiley_end(passage, start, limit))
    if not end:
        return NONE
    while word + 1 < stop and words.starts[word + 1] < end:
        word += 1
    has_arm = word + 1 < stop and not is_spaced(words, word + 1)
    return word + (has_arm and is_one_of(_RIGHT_ARMS, words, word + 1))


@inline
def _is_laughter(words: Words, word: int) -> bool:
    """The 笑, www or orz after a predicate."""
    start, stop = words.folded.offsets[word], words.folded.offsets[word + 1]
    place = start
    while place < stop and words.folded.codes[place] == _LAUGH:
        place += 1
    return last_kind(words, word - 1) == HIRAGANA and (
        place == stop > start + 1 or is_one_of(_BARE_FEELINGS, words, word)
    )


@inline
def _feeling_end(words: Words, bracket: int, stop: int) -> int:
    """Where (笑) ends in the text, or 0."""
    after = phrase_stop(_FEELINGS, words, bracket + 1, stop)
    if after == NONE:
        return 0
    if after < stop and mark_of(words, after) == _CLOSE:
        return words.ends[after]
    return words.ends[after - 1] if after == stop or is_spaced(words, after) else 0


@inline
def _smiley_end(passage: Passage, start: int, limit: int) -> int:
    """Where :) or :-( ends in the text, or 0."""
    if start + 1 == limit or folded_at(passage, start) not in (_COLON, _SEMICOLON):
        return 0
    end = start + 2 + (start + 2 < limit and folded_at(passage, start + 1) == _NOSE)
    mouth = folded_at(passage, end - 1)
    stands_alone = end == limit or kind_of(passage.table[passage.text[end]]) == SPACE
    return end if mouth == _CLOSE or (mouth == _OPEN and stands_alone) else 0


@inner
def _drawing_end(passage: Passage, start: int, limit: int, is_opened: bool) -> int:
    """Where a run of strokes with a pair of eyes in it ends in the text, or 0."""
    end = before = last = 0
    for place in range(start, min(start + _LONGEST, limit)):
        code, kind = folded_at(passage, place), kind_of(passage.table[passage.text[place]])
        if code == _CLOSE and is_opened:
            return place + 1 if end else 0
        if kind == SPACE and is_opened:
            continue
        is_drawn = kind in (SYMBOL, EMOJI) or (kind == LETTER and code >= _ASCII)
        if not (is_drawn or is_in(_STROKES, code)):
            break
        if _are_eyes(before, last, code) or (place == end and is_in(_CHEEKS, code)):
            end = place + 1
        elif not (is_opened or end) and before:
            return 0  # without a bracket, the eyes come first
        before, last = last, code
    # Eyes that run into letters or digits are part of a name, as in (__init__ and (TOTO.
    return 0 if 0 < end < limit and kind_of(passage.table[passage.text[end]]) <= LETTER else end


@inline
def _are_eyes(before: int, last: int, code: int) -> bool:
    """Whether three strokes in a row end in a pair of eyes."""
    if before and is_in(_PLAIN_MOUTHS, last):
        return before == code or is_in(_EYES, before << _CODE_BITS | code)
    has_mouth = last != code and is_in(_MOUTHS, last)
    return is_in(_CLOSE_EYES, last << _CODE_BITS | code) or (
        has_mouth and is_in(_EYES, before << _CODE_BITS | code)
    )
