"""Turning each token's chosen entry into its tag, base form, reading and lemma."""

from jpsk.jit import Array, i64, inline, jit_in_place, specialized, u64
from jpsk.kernel.runs import copy_run
from jpsk.lexicon.entries import Lexicon, strings_length
from jpsk.tagger.candidates import Extras, entry_at
from jpsk.text.characters import LETTER, NUMERAL
from jpsk.text.units import Words

_WIDE_FIRST, _WIDE_LAST, _WIDE_SHIFT = 0xFF01, 0xFF5E, 0xFEE0


@inline
def _put_own_spelling(text: Array, words: Words, word: int, strings: Array, at: int) -> int:
    """Japanese in its usual spelling, letters and digits in half width, and marks as they are."""
    folded, start, end = words.folded, words.starts[word], words.ends[word]
    first, stop = folded.offsets[word], folded.offsets[word + 1]
    kind = folded.kinds[u64(first)]
    # Single marks are common, so they take the same branch as Japanese.
    if (kind > LETTER) & ((kind <= NUMERAL) | (end - start == 1)):
        after = copy_run(strings, at, folded.codes, first, stop - first)
        usual, written = folded.codes[u64(first)], text[u64(start)]
        strings[u64(at)] = usual ^ ((usual ^ written) * (kind > NUMERAL))
        return after
    for code in text[start:end]:
        is_wide = kind <= LETTER and _WIDE_FIRST <= code <= _WIDE_LAST
        strings[at] = code - _WIDE_SHIFT if is_wide else code
        at += 1
    return at


@specialized
@jit_in_place
def fill_tokens(
    lexicon: Lexicon,
    extras: Extras,
    text: Array,
    words: Words,
    tokens: Array,
    is_given: Array,
    strings: Array,
) -> int:
    """Return the length of the strings. `is_given` is set where the reading is the user's."""
    size = 0
    for word in range(len(tokens)):
        token = tokens[word]
        number = token["tag"]
        entry = entry_at(lexicon, extras, number)
        first, base = i64(entry["strings"]), i64(entry["base_length"])
        token["start"], token["end"] = words.starts[word], words.ends[word]
        token["tag"], token["base"] = lexicon.tags[entry["left"]], size
        # A word that does not inflect is its own base form. Any other's is written over that.
        size += (_put_own_spelling(text, words, word, strings, size) - size) * (base == 0)
        token["reading"] = size + base
        token["lemma"] = size + base + i64(entry["reading_length"])
        count = strings_length(entry)
        is_given[word] = number < 0 and extras.is_read_by_user[u64(-1 - number)]
        if number >= 0:
            size = copy_run(strings, size, lexicon.strings, first, count)
        else:
            size = copy_run(strings, size, extras.strings, first, count)
        token["strings_end"] = size
    return size
