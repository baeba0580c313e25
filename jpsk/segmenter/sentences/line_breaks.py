"""Which line breaks end a sentence: all but a single one after a plainly unfinished line."""

from jpsk.jit import inline, inner
from jpsk.segmenter.sentences.marks import (
    NONE,
    Passage,
    codes_of,
    ends_with,
    first_kind,
    is_in,
    is_one_of,
    last_kind,
    mark_of,
    phrase_stop,
    phrases_of,
)
from jpsk.segmenter.sentences.stops import QUOTING, begins_with_conjunction
from jpsk.text.characters import DIGIT, ENDS_LINE, HIRAGANA
from jpsk.text.units import Words

_LINE_FEED, _RETURN, _PARAGRAPH_END = map(ord, "\n\r\u2029")
_UNFINISHED = phrases_of("、 , を が に へ と で は も や より まで この その 及び および または")
# After a predicate these may end a sentence, as in 行くの and 行くから.
_AFTER_NOUNS = phrases_of("の から")
_AFTER_KANA = phrases_of(
    "での との への からの までの ための などの ての たちの さんの これの それの これから それから"
    " ここから そこから さんから たちから てから"
)
# Headings, greetings and endings that only look unfinished.
_FINISHED = phrases_of(
    "はじめに 初めに 始めに おわりに 終わりに とは さんへ 様へ さまへ 君へ くんへ ちゃんへ 各位へ"
    " こんにちは こんばんは どうも それでは ではでは かも のに ように お大事に お早めに"
    " お気軽に お楽しみに ないで いやいや"
)
_NEVER_FIRST = phrases_of("を 、 。 」 』 ) ます まし ませ")
_CONNECTIVES = phrases_of("て で")
_AUXILIARIES = phrases_of("いる いた います いました いない おり ください 下さい しまっ しまい")
_QUOTATION_ENDS = codes_of("」』")
_BULLETS = codes_of("・-*+#>•●○◎■□◆◇▼▶★☆※→①②③④⑤⑥⑦⑧⑨")
_AFTER_ITEM_NUMBERS = codes_of(".)")


@inner
def line_stop(passage: Passage, first: int, stop: int) -> int:
    """Where the lines that run on from `first` end, in a text that ends at `stop`."""
    words = passage.words
    for word in range(first + 1, stop):
        if words.starts[word] > words.ends[word - 1]:
            breaks = _count_breaks(passage, words.ends[word - 1], words.starts[word])
            if breaks > 1 or (breaks and not _runs_on(words, first, word, stop)):
                return word
    return stop


@inline
def _count_breaks(passage: Passage, start: int, end: int) -> int:
    text, count = passage.text, 0
    for place in range(start, end):
        is_second_half = text[place] == _LINE_FEED and text[place - 1] == _RETURN
        if passage.table[text[place]] & ENDS_LINE and not is_second_half:
            count += 1 + (text[place] == _PARAGRAPH_END)
    return count


@inner
def _runs_on(words: Words, first: int, word: int, stop: int) -> bool:
    """Whether a sentence runs on over the line break before `word`."""
    last = word - 1
    if _begins_item(words, word, stop):
        return False
    if is_one_of(_NEVER_FIRST, words, word):
        return True
    if is_in(_QUOTATION_ENDS, mark_of(words, last)):
        return is_one_of(QUOTING, words, word) and not begins_with_conjunction(words, word, stop)
    if (
        is_one_of(_CONNECTIVES, words, last)
        and phrase_stop(_AUXILIARIES, words, word, stop) != NONE
    ):
        return True
    if last == first:
        return False
    if is_one_of(_AFTER_NOUNS, words, last):
        return last_kind(words, last - 1) != HIRAGANA or ends_with(_AFTER_KANA, words, first, word)
    return is_one_of(_UNFINISHED, words, last) and not ends_with(_FINISHED, words, first, word)


@inline
def _begins_item(words: Words, word: int, stop: int) -> bool:
    """Whether a line begins with a list's bullet or number."""
    if first_kind(words, word) != DIGIT or word + 2 >= stop:
        return is_in(_BULLETS, words.folded.codes[words.folded.offsets[word]])
    is_marked = is_in(_AFTER_ITEM_NUMBERS, mark_of(words, word + 1))
    return is_marked and first_kind(words, word + 2) != DIGIT
