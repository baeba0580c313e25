"""The compiled loops that cut text into words."""

from jpsk.jit import Array, i64, inline, jit_in_place, specialized, u32, u64
from jpsk.lexicon.trie import WordTrie
from jpsk.segmenter.cutter import Cutter, decide_gaps
from jpsk.segmenter.features import CHARACTER, KIND, fill_block
from jpsk.segmenter.user_cuts import weigh_user_words
from jpsk.text.characters import SPACE
from jpsk.text.symbols import EMPTY, extended_key
from jpsk.text.units import Words

_SPACE, _LINE_FEED, _RETURN = b" \n\r"


@inline
def ends_line(text: Array, place: int) -> bool:
    """CRLF ends one line, at its CR."""
    follows_return = place > 0 and text[place - 1] == _RETURN
    return text[place] == _RETURN or (text[place] == _LINE_FEED and not follows_return)


@inline
def _cut_block(cutter: Cutter, user_words: WordTrie, text: Array, start: int) -> tuple[int, int]:
    count, stop = fill_block(cutter.featurizer, text, start)
    decide_gaps(cutter, count)
    if len(user_words.cells) > 1:
        weigh_user_words(cutter, user_words, count)
    return count, stop


@specialized
@jit_in_place
def write_wakati(cutter: Cutter, user_words: WordTrie, text: Array, out: Array) -> int:
    """Write the words with spaces between, line for line; `out` is twice as long as the text."""
    kinds, starts, cuts = cutter.featurizer.tracks[KIND], cutter.featurizer.starts, cutter.cuts
    start, size, one = 0, u64(0), u64(1)
    in_line = u32(0)
    while start < len(text):
        count, start = _cut_block(cutter, user_words, text, start)
        for unit in range(count):
            first, stop = u64(starts[unit]), u64(starts[unit + 1])
            if kinds[unit] != SPACE:
                out[size] = _SPACE
                size += u64(cuts[unit] & in_line)
                out[size], in_line = text[first], u32(1)
                size += one
                while first + one < stop:
                    first += one
                    out[size] = text[first]
                    size += one
                continue
            for place in range(starts[unit], starts[unit + 1]):
                if ends_line(text, place):
                    out[size], in_line = _LINE_FEED, u32(0)
                    size += one
    return int(size)


@specialized
@jit_in_place
def locate_words(cutter: Cutter, user_words: WordTrie, text: Array, words: Words) -> int:
    """Fill `words`, whose arrays are one longer than the text, and return how many there are."""
    tracks, starts, folded = cutter.featurizer.tracks, cutter.featurizer.starts, words.folded
    codes, kinds, cuts = tracks[CHARACTER], tracks[KIND], cutter.cuts
    start, found, size = 0, u64(0), u64(0)
    folded.offsets[0] = 0
    while start < len(text):
        count, start = _cut_block(cutter, user_words, text, start)
        word_start, key = 0, EMPTY
        for unit in range(count):
            code, kind = codes[unit], kinds[unit]
            if kind != SPACE:
                # All ones inside a word. A branch on the cut would often be guessed wrong.
                goes_on = i64(cuts[unit]) - 1
                word_start = (word_start & goes_on) | (starts[unit] & ~goes_on)
                key = extended_key((key & goes_on) | (EMPTY & ~goes_on), i64(code))
                folded.codes[size], folded.kinds[size] = code, kind
                size += u64(1)
                words.starts[found], words.ends[found] = word_start, starts[unit + 1]
                folded.offsets[found + u64(1)], folded.keys[found] = size, key
                found += u64(cuts[unit + 1])
    return int(found)
