"""The compiled loops that cut text into words."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner, jit_in_place, specialized, u32, u64
from jpsk.kernel.scoring.rows import RowModel, RowScorer, score_exactly
from jpsk.kernel.scoring.screen import WEIGHT_SCALE, screen_columns
from jpsk.lexicon.trie import NOT_A_WORD, WordTrie, child, find_word, value_at
from jpsk.segmenter.features import (
    CHARACTER,
    FIRST_GAP,
    KIND,
    Featurizer,
    fill_block,
    fill_row,
    must_cut,
)
from jpsk.segmenter.lattice import BLOCK
from jpsk.text.characters import LETTER, SPACE
from jpsk.text.units import PADDING, Words

_SPACE, _LINE_FEED, _RETURN = b" \n\r"


class Cutter(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    featurizer: Featurizer
    scorer: RowScorer
    cuts: Array  # 1 where a word ends before the unit
    totals: Array
    gaps: Array
    row: Array


def new_cutter(featurizer: Featurizer, model: RowModel) -> Cutter:
    cuts, totals = np.ones(BLOCK + 1, np.uint32), np.zeros(BLOCK, np.int32)
    row = np.zeros(len(featurizer.columns), np.uint32)
    return Cutter(
        featurizer, model.compiled_expanded(), cuts, totals, np.zeros(BLOCK, np.uint32), row
    )


@inline
def _cut_block(cutter: Cutter, user_words: WordTrie, text: Array, start: int) -> tuple[int, int]:
    featurizer, screen = cutter.featurizer, cutter.scorer.screen
    count, stop = fill_block(featurizer, text, start)
    totals, gaps = cutter.totals[: count - FIRST_GAP], cutter.gaps
    screen_columns(screen, featurizer.values, featurizer.columns, gaps, totals)

    before, after = featurizer.tracks[KIND, FIRST_GAP - 1 :], featurizer.tracks[KIND, FIRST_GAP:]
    cuts, sure = cutter.cuts[FIRST_GAP:], np.int32(min(screen.threshold * WEIGHT_SCALE, 2.0**30))
    for gap in range(len(totals)):
        totals[gap] = sure + 1 if must_cut(before[gap], after[gap]) else totals[gap]
        cuts[gap] = totals[gap] > 0
    unsure = u64(0)
    for gap in range(len(totals)):
        gaps[unsure] = gap
        unsure += u64(abs(totals[gap]) < sure)
    for index in range(unsure):
        fill_row(featurizer, gaps[index] + FIRST_GAP, cutter.row)
        cuts[gaps[index]] = score_exactly(cutter.scorer, cutter.row) > 0
    if len(user_words.cells) > 1:
        codes, kinds = featurizer.tracks[CHARACTER, :count], featurizer.tracks[KIND]
        _keep_user_words(user_words, featurizer.dictionary.trie, codes, kinds, cutter.cuts)
    return count, stop


@inner
def _keep_user_words(
    user_words: WordTrie, dictionary: WordTrie, codes: Array, kinds: Array, cuts: Array
) -> None:
    """Make each leftmost longest match a word, unless it is only a piece of another word."""
    start = word_start = word_end = PADDING
    while start < len(codes) - PADDING:
        if start >= word_end:
            word_start, word_end = start, start + 1
            while not cuts[word_end]:
                word_end += 1
        end, reach, cell = start, start + 1, child(user_words, 0, codes[start])
        while cell:
            if value_at(user_words, cell) != NOT_A_WORD and not _splits_run(kinds, reach):
                end = reach
            reach, cell = reach + 1, child(user_words, cell, codes[reach])
        if end > start and not _splits_run(kinds, start):
            is_piece = end <= word_end and end - start < word_end - word_start
            is_known = is_piece and find_word(dictionary, codes[word_start:word_end]) != 0
            if not is_known:
                for gap in range(start, end + 1):
                    cuts[gap] = gap in (start, end)
                start = word_end = end
                continue
        start += 1


@inline
def _splits_run(kinds: Array, gap: int) -> bool:
    """Whether a gap lies between two letters, or two digits."""
    return kinds[gap] <= LETTER and kinds[gap - 1] == kinds[gap]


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
                follows_return = place > 0 and text[place - 1] == _RETURN
                if text[place] == _RETURN or (text[place] == _LINE_FEED and not follows_return):
                    out[size], in_line = _LINE_FEED, u32(0)
                    size += one
    return int(size)


@specialized
@jit_in_place
def locate_words(cutter: Cutter, user_words: WordTrie, text: Array, words: Words) -> int:
    """Fill `words`, whose arrays are one longer than the text, and return how many there are."""
    tracks, starts, folded = cutter.featurizer.tracks, cutter.featurizer.starts, words.folded
    start, found, size = 0, u64(0), u64(0)
    folded.offsets[0] = 0
    while start < len(text):
        count, start = _cut_block(cutter, user_words, text, start)
        word_start = 0
        for unit in range(count):
            if tracks[KIND, unit] != SPACE:
                folded.codes[size], folded.kinds[size] = tracks[CHARACTER, unit], tracks[KIND, unit]
                size += u64(1)
                word_start = starts[unit] if cutter.cuts[unit] else word_start
                words.starts[found], words.ends[found] = word_start, starts[unit + 1]
                folded.offsets[found + u64(1)] = size
                found += u64(cutter.cuts[unit + 1])
    return int(found)
