"""The compiled search that chooses one of the lexicon's entries for each word.

With the cuts fixed, it is a Viterbi search over a few entries a word, by UniDic's own costs. It
keeps six paths. Each is one integer, so they stay in registers and are sorted with no branch:

    cost above the last word's best | entry, among its word's | path before it | its right id
"""

from typing import Any

from jpsk.jit import Array, i64, inline, jit_in_place, specialized, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.sets import prefetch_number
from jpsk.lexicon.entries import Lexicon, strings_length
from jpsk.tagger.candidates import Extras, candidates, entry_at
from jpsk.tagger.rivals import Chooser, choose_again
from jpsk.tagger.unknown import Guesser
from jpsk.text.units import FoldedWords, Words

BEAM = 6  # with four, the verb of いない is often lost
Beam = tuple[int, ...]  # the cheapest first
_PREVIOUS_SHIFT, _ENTRY_SHIFT, _COST_SHIFT = 16, 19, 40
_RIGHT_MASK, _ENTRY_MASK = 0xFFFF, (1 << (_COST_SHIFT - _ENTRY_SHIFT)) - 1
_BEAM_WIDTH = 6000  # how much dearer than the best a path may be
_NO_PATH = 1 << 60
_NO_PATHS = (_NO_PATH,) * BEAM
_BOUNDARY = 0  # the context id of a sentence's edge
_AHEAD = 12  # words whose look-ups are under way


@inline
def _with_path(beam: Beam, path: int) -> Beam:
    first, second, third, fourth, fifth, sixth = beam
    return (
        min(first, path),
        max(first, min(second, path)),
        max(second, min(third, path)),
        max(third, min(fourth, path)),
        max(fourth, min(fifth, path)),
        max(fifth, min(sixth, path)),
    )


@inline
def _leaving(beam: Beam, number: int) -> tuple[int, int]:
    """A path's right id, and a new path from it that lacks only the next word.

    One that is too dear has the best's id, which costs no new cache miss.
    """
    cost = (beam[number] >> _COST_SHIFT) - (beam[0] >> _COST_SHIFT)
    dropped = (_BEAM_WIDTH - cost) >> 63  # all ones or none
    right = (beam[number] & ~dropped | beam[0] & dropped) & _RIGHT_MASK
    return right, cost << _COST_SHIFT | number << _PREVIOUS_SHIFT | _NO_PATH & dropped


@inline
def _best_path(costs: Array, beam: Beam) -> int:
    """The cheapest way on to an entry, given its row of the connection costs."""
    best = _NO_PATH
    for number in range(BEAM):
        right, path = _leaving(beam, number)
        best = min(best, path + (i64(costs[u64(right)]) << _COST_SHIFT))
    return best


@inline
def _prefetch_connections(lexicon: Lexicon, extras: Extras, before: Any, token: Any) -> None:
    """The search would wait for each word's costs in turn. Most paths leave a cheap entry."""
    first = i64(entry_at(lexicon, extras, before["tag"])["right"])
    second = i64(entry_at(lexicon, extras, before["tag"] + (before["base"] > 1))["right"])
    for index in range(token["base"]):
        costs = lexicon.connections[entry_at(lexicon, extras, token["tag"] + index)["left"]]
        prefetch(costs, u64(first))
        prefetch(costs, u64(second))


@inline
def _search(lexicon: Lexicon, extras: Extras, sequence: Array, beams: Array, tokens: Array) -> None:
    """Narrow each token's entries, `tag` and the `base` after it, down to one."""
    for place in range(1, len(sequence)):
        earlier, token = tokens[u64(sequence[place - 1])], tokens[u64(sequence[place])]
        _prefetch_connections(lexicon, extras, earlier, token)
    beam = _with_path(_NO_PATHS, _BOUNDARY)
    for place in range(len(sequence)):
        token, before = tokens[u64(sequence[place])], beam
        beam = _NO_PATHS
        for index in range(token["base"]):
            entry = entry_at(lexicon, extras, token["tag"] + index)
            path = _best_path(lexicon.connections[entry["left"]], before)
            path += i64(entry["cost"]) << _COST_SHIFT
            beam = _with_path(beam, path | index << _ENTRY_SHIFT | i64(entry["right"]))
        for number in range(BEAM):
            beams[place, number] = beam[number]
    path = _best_path(lexicon.connections[_BOUNDARY], beam)
    for step in range(len(sequence)):
        place = u64(len(sequence) - 1 - step)
        token, path = tokens[u64(sequence[place])], beams[place, path >> _PREVIOUS_SHIFT & 7]
        token["tag"] += path >> _ENTRY_SHIFT & _ENTRY_MASK
        entry = entry_at(lexicon, extras, token["tag"])
        token["left"], token["right"] = entry["left"], entry["right"]
        prefetch(lexicon.strings, u64(entry["strings"]))


@inline
def _find_candidates(
    lexicon: Lexicon,
    extras: Extras,
    guesser: Guesser,
    words: FoldedWords,
    sequence: Array,
    tokens: Array,
) -> None:
    for place in range(len(sequence)):
        word = sequence[place]
        prefetch_number(lexicon.words, words.keys[u64(min(word + _AHEAD, len(words.keys) - 1))])
        first, count = candidates(lexicon, extras, guesser, words, sequence, place)
        prefetch(lexicon.entries, u64(max(first, 0)))
        tokens[u64(word)]["tag"], tokens[u64(word)]["base"] = first, count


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
    """Leave each word's entry in its token's `tag`, and return the room that the strings need.

    A sentence's core is searched apart from its asides.
    """
    for key in words.folded.keys[:_AHEAD]:
        prefetch_number(lexicon.words, key)
    room = 0
    for sentence in sentences:
        first, stop = i64(sentence["first_token"]), i64(sentence["core_stop"])
        while first < sentence["token_stop"]:
            sequence = order[first:stop]
            _find_candidates(lexicon, extras, guesser, words.folded, sequence, tokens)
            _search(lexicon, extras, sequence, beams, tokens)
            choose_again(chooser, lexicon, words.folded, sequence, tokens)
            first, stop = stop, i64(sentence["token_stop"])
        for word in range(sentence["first_token"], sentence["token_stop"]):
            entry = entry_at(lexicon, extras, tokens[word]["tag"])
            room += words.ends[word] - words.starts[word] + strings_length(entry)
    return room
