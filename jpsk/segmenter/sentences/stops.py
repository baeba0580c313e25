"""Where a sentence ends within a line."""

from jpsk.jit import Array, inline, inner
from jpsk.segmenter.sentences.marks import (
    NONE,
    Passage,
    codes_of,
    ends_with,
    first_kind,
    is_in,
    is_one_of,
    is_spaced,
    last_kind,
    mark_of,
    phrase_stop,
    phrases_of,
)
from jpsk.segmenter.sentences.notes import is_note
from jpsk.text.characters import (
    CLOSERS,
    DIGIT,
    HIRAGANA,
    KATAKANA,
    LETTER,
    NUMERAL,
    SYMBOL,
    Grapheme,
)
from jpsk.text.units import Words, grapheme_of

_PICTOGRAPH, _FIRST_EMOJI, _ASCII = int(Grapheme.PICTOGRAPH), 0x2600, 0x80
_LOOK_BACK = 30  # words
_DOT, _WIDE_DOT, _FULL_STOP, _EXCLAMATION = map(ord, ".．。!")
_STOPS, _ORNAMENTS = codes_of("。!?‼⁉"), codes_of("♪♫♬☆★♡")
_TRAILERS = codes_of("。!?‼⁉…‥.~" + CLOSERS)
# The weaker the mark, the more words carry a sentence on after it: after a full stop, after an
# exclamation or a quotation, and after an emoji or a face mark.
QUOTING = phrases_of("と って など")
_AFTER_EXCLAMATION = phrases_of("と って など は が を に の も へ 、 ,")
_PARTICLES = phrases_of("と って など は が を に の も へ 、 , で や から")
_COPULAS = phrases_of("だ だっ です でし な")
_COMMAS = phrases_of("、 , :")
_FINAL_PARTICLES = phrases_of("かも のに")
# Conjunctions that begin like those words, and what shows that they are no conjunction after all.
_CONJUNCTIONS = phrases_of(
    "とはいえ とは言え とはいっても とは言っても とはいうものの とは言うものの といっても"
    " と言っても というわけで と言うわけで という訳で と言う訳で ってわけで ということで"
    " と言うことで という事で と言う事で ってことで って事で というのも というのは、 というか"
    " と言うか っていうか ってか というより ということは、 となると となれば とすると とすれば"
    " としても、 と同時に とともに、 ところで ところが ともあれ ともかく とにかく とりあえず"
    " と、その と、そこ でも では で、 が、 だが だから だけど だって ですが ですから ですので"
    " なので なのに にしても"
)
_PREDICATE_ENDS = phrases_of("ない なかっ なく ず ぬ ん ませ ます まい は も ある あり あっ ござい")
_ABBREVIATIONS = phrases_of(
    "No no Vol vol Ver ver Fig Eq Sec p pp Mr Mrs Ms Dr Prof St Mt Co Inc Ltd vs cf"
)


@inner
def sentence_stop(passage: Passage, first: int, stop: int) -> int:
    """Where the sentence that begins at `first` ends, in a line that ends at `stop`."""
    table, words, partners, faces = passage.table, passage.words, passage.partners, passage.faces
    word = first
    while word < stop - 1:
        if first_kind(words, word) < SYMBOL and not faces[word]:
            word += 1
            continue
        mark, after = mark_of(words, word), max(word, partners[word]) + 1
        is_stopped = is_decorated = False
        if after > word + 1 and not faces[word]:
            # Only a quotation that is a whole sentence can end one.
            is_stopped = word == first and is_in(_STOPS, mark_of(words, after - 2))
        elif word == first:
            pass
        elif faces[word] or _is_ornament(table, mark):
            is_stopped = not faces[word] and is_in(_STOPS, mark)
            is_decorated = not is_one_of(_PARTICLES, words, word - 1) or ends_with(
                _FINAL_PARTICLES, words, first, word
            )
        elif mark == _DOT:
            is_stopped = _is_period(passage, first, word, stop)
        else:
            is_stopped = is_in(_STOPS, mark) and not _is_inside_name(words, word)
        if is_stopped or is_decorated:
            while after < stop and _trails(passage, after, first, stop):
                is_stopped |= is_in(_STOPS, mark_of(words, after))
                after = max(after, partners[after]) + 1
            if after == stop or not _goes_on(passage, word, after, stop, is_stopped):
                return after
        word = after
    return stop


@inline
def _goes_on(passage: Passage, word: int, after: int, stop: int, is_stopped: bool) -> bool:
    """Whether the sentence goes on after the marks word:after, which could end it."""
    words, is_face = passage.words, passage.faces[word]
    if _FULL_STOP in (mark_of(words, word), mark_of(words, after - 1)):
        is_tied = is_one_of(QUOTING, words, after)
    elif is_stopped:
        is_tied = is_one_of(_AFTER_EXCLAMATION, words, after)
    elif (
        is_face
        or is_spaced(words, after)
        or HIRAGANA in (first_kind(words, after), last_kind(words, word - 1))
    ):
        is_tied = is_one_of(_PARTICLES, words, after) or is_one_of(_COPULAS, words, after)
    else:
        return True  # an emoji between two nouns illustrates them
    is_quotation = passage.partners[word] != NONE and not is_face
    return is_tied and (is_quotation or not begins_with_conjunction(words, after, stop))


@inner
def begins_with_conjunction(words: Words, first: int, stop: int) -> bool:
    """True for とはいえ, but not for とはいえない."""
    after = phrase_stop(_CONJUNCTIONS, words, first, stop)
    return after != NONE and (after == stop or not is_one_of(_PREDICATE_ENDS, words, after))


@inline
def _is_ornament(table: Array, mark: int) -> bool:
    is_emoji = mark >= _FIRST_EMOJI and grapheme_of(table[mark]) == _PICTOGRAPH
    return is_emoji or (mark >= _FIRST_EMOJI and is_in(_ORNAMENTS, mark))


@inline
def _trails(passage: Passage, word: int, first: int, stop: int) -> bool:
    """Whether a word after a sentence's end still belongs to it."""
    mark = mark_of(passage.words, word)
    if passage.partners[word] != NONE or not mark:
        return bool(passage.faces[word]) or is_note(passage, word, first, stop)
    return is_in(_TRAILERS, mark) or _is_ornament(passage.table, mark)


@inline
def _is_inside_name(words: Words, word: int) -> bool:
    """Whether a mark ties Latin letters to more letters or to katakana, as in Yahoo!ニュース."""
    is_tight = words.starts[word + 1] - words.ends[word - 1] == 1
    return (
        is_tight
        and mark_of(words, word) == _EXCLAMATION
        and last_kind(words, word - 1) == LETTER
        and first_kind(words, word + 1) in (LETTER, KATAKANA)
    )


@inner
def _is_period(passage: Passage, first: int, word: int, stop: int) -> bool:
    """Whether a dot is a full stop, as in technical writing; not one of 3.14, U.S.A. or ..."""
    words, text = passage.words, passage.text
    is_single = words.ends[word] - words.starts[word] == 1
    if not is_single or _DOT in (mark_of(words, word - 1), mark_of(words, word + 1)):
        return False
    before, after = last_kind(words, word - 1), first_kind(words, word + 1)
    if before == HIRAGANA or (LETTER < before != NUMERAL and after > LETTER):
        return True
    # By letters and digits only a full-width dot counts, and not in a heading such as 図1．構成.
    if text[words.starts[word]] != _WIDE_DOT or not _follows_hiragana(words, first, word):
        return False
    is_tight = not is_spaced(words, word + 1)
    if before in (DIGIT, NUMERAL):
        is_decimal = is_tight and after in (DIGIT, NUMERAL)
        if is_decimal or is_one_of(_COMMAS, words, word - 2):  # or the number of a list's item
            return False
    elif before == LETTER:
        is_initial = words.ends[word - 1] - words.starts[word - 1] == 1
        if is_one_of(_ABBREVIATIONS, words, word - 1) or (
            is_initial and (after == KATAKANA or mark_of(words, word - 2) == _DOT)
        ):
            return False
    if is_tight and after <= LETTER and text[words.starts[word + 1]] >= _ASCII:
        return False  # all is in full width, so the dot's width says nothing
    return _next_stop(words, word + 1, stop) != _FULL_STOP


@inline
def _follows_hiragana(words: Words, first: int, word: int) -> bool:
    before = max(word - _LOOK_BACK, first)
    while before < word and last_kind(words, before) != HIRAGANA:
        before += 1
    return before < word


@inline
def _next_stop(words: Words, first: int, stop: int) -> int:
    """The next 。 or dot, which shows how the writer ends sentences; 0 if there is none."""
    for word in range(first, stop):
        if mark_of(words, word) in (_FULL_STOP, _DOT):
            return mark_of(words, word)
    return 0
