"""The compiled search that chooses one of the lexicon's entries for each word.

With the cuts fixed, it is a Viterbi search over a few entries a word, by UniDic's own costs.
"""

from typing import NamedTuple

from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u32, u64
from jpsk.kernel.scoring.codes import decode
from jpsk.kernel.scoring.rows import score_exactly
from jpsk.lexicon.entries import Lexicon
from jpsk.lexicon.trie import WordTrie, find_word, value_at
from jpsk.tagger.rivals import Chooser, choose_again
from jpsk.tagger.unknown import Guesser, fill_row
from jpsk.text.characters import ADDRESS, DIGIT, LETTER, NUMERAL, SYMBOL
from jpsk.text.units import FoldedWords, Words

# The rows of `Extras.entries` begin with these. The guesser's classes follow, then user words.
RULED_POS = "名詞-数詞", "補助記号-一般", "名詞-普通名詞-一般"
_NUMBER, _MARK, _NOUN = range(3)
BEAM = 6  # paths kept at each word
_BEAM_WIDTH = 6000  # and how much dearer than the best they may be
_COST, _RIGHT, _ENTRY, _PREVIOUS = range(4)
_BOUNDARY = 0  # the context id of a sentence's edge
_WIDE_FIRST, _WIDE_LAST, _WIDE_SHIFT = 0xFF01, 0xFF5E, 0xFEE0


class Extras(NamedTuple):
    """Entries from outside the lexicon. Entry −1 − i means row i."""

    entries: Array
    strings: Array  # code points
    user_trie: WordTrie
    user_rows: Array  # by cell, a word's last row and its number of rows; none if it needs none


@inline
def _candidates(
    lexicon: Lexicon,
    extras: Extras,
    guesser: Guesser,
    words: FoldedWords,
    sequence: Array,
    place: int,
) -> tuple[int, int]:
    """The first of a word's entries, and their number."""
    start, stop = words.offsets[sequence[place]], words.offsets[sequence[place] + 1]
    codes, first_kind, last_kind = (
        words.codes[start:stop],
        words.kinds[start],
        words.kinds[stop - 1],
    )
    cell = find_word(extras.user_trie, codes) if len(extras.user_rows) > 1 else 0
    if cell and extras.user_rows[cell, 1]:
        return -1 - extras.user_rows[cell, 0], i64(extras.user_rows[cell, 1])
    if first_kind == DIGIT and last_kind == DIGIT:  # the lexicon reads １０ as a loan word
        return -1 - _NUMBER, 1
    cell = find_word(lexicon.trie, codes)
    if cell:
        return i64(lexicon.first_entries[cell]), i64(value_at(lexicon.trie, cell))
    if min(first_kind, last_kind) >= SYMBOL:
        return -1 - (_NOUN if first_kind == ADDRESS else _MARK), 1
    fill_row(words, sequence, place, guesser.row)
    score_exactly(guesser.scorer, guesser.row)
    return -1 - len(RULED_POS) - decode(guesser.code, guesser.scorer.scores), 1


@inline
def _insert(beam: Array, size: int, cost: int, right: int, entry: int, previous: int) -> int:
    """Add a path to a beam that is sorted by cost, and return the beam's new size."""
    if size and (cost > beam[0, _COST] + _BEAM_WIDTH or (size == BEAM and cost >= beam[-1, _COST])):
        return size
    place = min(size, BEAM - 1)
    while place and beam[place - 1, _COST] > cost:
        for field in range(4):
            beam[place, field] = beam[place - 1, field]
        place -= 1
    beam[place, _COST], beam[place, _RIGHT] = cost, right
    beam[place, _ENTRY], beam[place, _PREVIOUS] = entry, previous
    return min(size + 1, BEAM)


@inline
def _best_path(connections: Array, beam: Array, size: int, left: int) -> tuple[int, int]:
    """The cheapest way to a word with this left id: its cost above the beam's best, and its row."""
    best, costs = 1 << 40, connections[left]
    for path in range(size):
        cost = i64(beam[path, _COST] - beam[0, _COST]) + costs[u32(beam[path, _RIGHT])]
        best = min(best, cost << 8 | path)
    return best >> 8, best & 255


@inner
def _choose(
    lexicon: Lexicon,
    extras: Extras,
    guesser: Guesser,
    words: FoldedWords,
    sequence: Array,
    beams: Array,
    tokens: Array,
) -> None:
    """Leave each word's entry in its token's `tag`."""
    beams[0, 0, _COST], beams[0, 0, _RIGHT], size = 0, _BOUNDARY, 1
    for place in range(len(sequence)):
        first, count = _candidates(lexicon, extras, guesser, words, sequence, place)
        before, beam, new_size = beams[place], beams[place + 1], 0
        for number in range(first, first + count):
            entry = lexicon.entries[number] if number >= 0 else extras.entries[-1 - number]
            cost, path = _best_path(lexicon.connections, before, size, entry["left"])
            new_size = _insert(beam, new_size, cost + entry["cost"], entry["right"], number, path)
        size = new_size
        while beam[size - 1, _COST] > beam[0, _COST] + _BEAM_WIDTH:
            size -= 1
    path = _best_path(lexicon.connections, beams[len(sequence)], size, _BOUNDARY)[1]
    for place in range(len(sequence), 0, -1):
        token, number = tokens[sequence[place - 1]], beams[place, path, _ENTRY]
        entry = lexicon.entries[number] if number >= 0 else extras.entries[-1 - number]
        token["tag"], token["left"], token["right"] = number, entry["left"], entry["right"]
        path = beams[place, path, _PREVIOUS]


@specialized
@jit_in_place
def choose_entries(
    lexicon: Lexicon,
    extras: Extras,
    guesser: Guesser,
    chooser: Chooser,
    words: Words,
    sentences: Array,
    order: Array,
    beams: Array,
    tokens: Array,
) -> int:
    """Search each sentence's core and then its asides; return the room that the strings need."""
    for sentence in sentences:
        core_stop = i64(sentence["core_stop"])
        for first, stop in (
            (i64(sentence["first_token"]), core_stop),
            (core_stop, i64(sentence["token_stop"])),
        ):
            if first < stop:
                sequence = order[first:stop]
                _choose(lexicon, extras, guesser, words.folded, sequence, beams, tokens)
                choose_again(chooser, lexicon, words.folded, sequence, tokens)
    room = 0
    for word, token in enumerate(tokens):
        number = token["tag"]
        entry = lexicon.entries[number] if number >= 0 else extras.entries[-1 - number]
        room += (
            words.ends[word] - words.starts[word] + entry["base_length"] + entry["reading_length"]
        )
    return room


@inline
def _append(strings: Array, size: int, codes: Array) -> int:
    for index, code in enumerate(codes):
        strings[u64(size + index)] = code
    return size + len(codes)


@inline
def _append_field(
    lexicon: Lexicon,
    extras: Extras,
    number: int,
    start: int,
    length: int,
    strings: Array,
    size: int,
) -> int:
    if number >= 0:
        return _append(strings, size, lexicon.strings[start : start + length])
    return _append(strings, size, extras.strings[start : start + length])


@specialized
@jit_in_place
def fill_tokens(
    lexicon: Lexicon, extras: Extras, text: Array, words: Words, tokens: Array, strings: Array
) -> int:
    """Turn the chosen entries into tags, base forms and readings; return the strings' length."""
    size, folded = 0, words.folded
    for word, token in enumerate(tokens):
        number, start, end = token["tag"], words.starts[word], words.ends[word]
        entry = lexicon.entries[number] if number >= 0 else extras.entries[-1 - number]
        first, base, reading = i64(entry["strings"]), entry["base_length"], entry["reading_length"]
        token["start"], token["end"] = start, end
        token["tag"], token["base"] = lexicon.tags[entry["left"]], size
        # A word that does not inflect is its own base form, in the usual spelling.
        kind = folded.kinds[folded.offsets[word]]
        if base:
            size = _append_field(lexicon, extras, number, first, base, strings, size)
        elif LETTER < kind <= NUMERAL:
            size = _append(
                strings, size, folded.codes[folded.offsets[word] : folded.offsets[word + 1]]
            )
        else:
            for code in text[start:end]:
                is_wide = kind <= LETTER and _WIDE_FIRST <= code <= _WIDE_LAST
                strings[size] = code - _WIDE_SHIFT if is_wide else code
                size += 1
        token["reading"] = size
        size = _append_field(lexicon, extras, number, first + base, reading, strings, size)
        token["strings_end"] = size
    return size
