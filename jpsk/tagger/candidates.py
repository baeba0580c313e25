"""The entries that a word may have: the lexicon's, the user's, or one made for it."""

from typing import Any, NamedTuple

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.scoring.codes import decode
from jpsk.kernel.scoring.rows import score_exactly
from jpsk.lexicon.entries import Lexicon, find_entries
from jpsk.lexicon.trie import WordTrie, find_word
from jpsk.tagger.unknown import Guesser, fill_row
from jpsk.text.characters import ADDRESS, DIGIT, SYMBOL
from jpsk.text.units import FoldedWords

# The rows of `Extras.entries` begin with these. The guesser's classes follow, then user words.
RULED_POS = "名詞-数詞", "補助記号-一般", "名詞-普通名詞-一般"
_NUMBER, _MARK, _NOUN = range(3)


class Extras(NamedTuple):
    """Entries from outside the lexicon. Entry −1 − i means row i."""

    entries: Array
    strings: Array  # code points
    user_trie: WordTrie
    user_rows: Array  # by cell, a word's last row and its number of rows; none if it needs none
    is_read_by_user: Array  # by row, whether the user gave its reading


@inline
def entry_at(lexicon: Lexicon, extras: Extras, number: int) -> Any:
    return lexicon.entries[u64(number)] if number >= 0 else extras.entries[u64(-1 - number)]


@inline
def candidates(
    lexicon: Lexicon,
    extras: Extras,
    guesser: Guesser,
    words: FoldedWords,
    sequence: Array,
    place: int,
) -> tuple[int, int]:
    """The first of the entries of word sequence[place], and their number."""
    word = u64(sequence[place])
    start, stop = words.offsets[word], words.offsets[word + u64(1)]
    first_kind, last_kind = words.kinds[u64(start)], words.kinds[u64(stop - 1)]
    cell = find_word(extras.user_trie, words.codes[start:stop]) if len(extras.user_rows) > 1 else 0
    if cell and extras.user_rows[cell, 1]:
        return -1 - extras.user_rows[cell, 0], i64(extras.user_rows[cell, 1])
    if first_kind == DIGIT and last_kind == DIGIT:  # the lexicon reads １０ as a loan word
        return -1 - _NUMBER, 1
    first, count = find_entries(lexicon.words, words.keys[word])
    if count:
        return first, count
    if min(first_kind, last_kind) >= SYMBOL:
        return -1 - (_NOUN if first_kind == ADDRESS else _MARK), 1
    return -1 - len(RULED_POS) - _guess(guesser, words, sequence, place), 1


@inner
def _guess(guesser: Guesser, words: FoldedWords, sequence: Array, place: int) -> int:
    fill_row(words, sequence, place, guesser.row)
    score_exactly(guesser.scorer, guesser.row)
    return decode(guesser.code, guesser.scorer.scores)
