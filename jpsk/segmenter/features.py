"""The feature templates of a gap.

A block of text is a few tracks, each with one value for each unit or for the gap before it. A
template is a track and an offset from the gap, so a feature set costs nothing to build.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, u32, u64
from jpsk.kernel.bits import assume
from jpsk.segmenter.lattice import (
    BLOCK,
    CLASS_MASK,
    DESCRIPTION_MASK,
    LENGTH_SHIFT,
    MAX_LEAD,
    UNSPANNED,
    Dictionary,
    Lattice,
    find_edges,
    new_lattice,
    rarity_of,
    weigh_gaps,
)
from jpsk.segmenter.sentence_ends import hide_ends, mark_roles
from jpsk.text.characters import (
    KATAKANA,
    KIND_NAMES,
    LETTER,
    PUNCTUATION,
    SPACE,
    SYMBOL,
    character_table,
)
from jpsk.text.units import PADDING, SPACE_CODE, Units, read_block

CHARACTER, KIND, LEAD, BEFORE, AFTER, ACROSS, TWO_CHARACTERS, FOUR_KINDS = range(8)
# The same as CHARACTER and KIND, but a unit that ends a sentence looks like white space.
FAR_CHARACTER, FAR_KIND, FAR_CHARACTERS = range(8, 11)
RULE, _TRACK_COUNT = 11, 12  # no feature, but one of these:
NO_RULE, MUST_CUT, MUST_JOIN = range(3)
# The symbols that names and drawn-out or masked words hold: ラ・サール, すご~い and ○月.
_INSIDE_WORDS = tuple(map(ord, "・~=○◯×"))
_WIDTH = BLOCK + 16  # tracks of a power of two would compete for the same cache lines
FIRST_GAP = PADDING + 1  # the first that can lie between two units of a word
WHOLE = 0xFFFFFFFF
_SHAPE_MASK = DESCRIPTION_MASK & ~CLASS_MASK
_LEAD_BOUNDS = (-30, -20, -14, -10, -7, -4, -2, 0, 1, 3, 5, 8, 11, 15, 21, 31, MAX_LEAD + 1)
_LEAD_BUCKETS = np.array(
    [1 + sum(lead - MAX_LEAD >= b for b in _LEAD_BOUNDS) for lead in range(UNSPANNED + 1)], "u4"
)


class Template(NamedTuple):
    name: str
    track: int
    offset: int = 0
    mask: int = WHOLE


def _window(name: str, track: int, reach: int) -> list[Template]:
    """Units are named by their distance from the gap: −1 just before it, +1 just after."""
    offsets = range(-reach, reach)
    return [Template(f"{name}[{offset + (offset >= 0):+}]", track, offset) for offset in offsets]


_WORDS = {"before": BEFORE, "after": AFTER, "across": ACROSS}
FEATURE_SETS = {
    "paper": (*_window("char", CHARACTER, 3), *_window("type", KIND, 3)),
    "dictionary": (
        Template("char[-2]", FAR_CHARACTER, -2),
        *_window("char", CHARACTER, 2)[1:],
        Template("type[-2]", FAR_KIND, -2),
        *_window("type", KIND, 2)[1:],
        Template("chars[-1,+1]", TWO_CHARACTERS),
        Template("types[-2..+2]", FOUR_KINDS),
        Template("cut-lead", LEAD),
        *(Template(f"{side}.shape", track, 0, _SHAPE_MASK) for side, track in _WORDS.items()),
        *(Template(f"{side}.class", track, 0, CLASS_MASK) for side, track in _WORDS.items()),
    ),
    "table": (
        *_window("char", CHARACTER, 1),
        Template("chars[-3,-2]", FAR_CHARACTERS, -2),
        Template("chars[-2,-1]", TWO_CHARACTERS, -1),
        Template("chars[-1,+1]", TWO_CHARACTERS),
        Template("chars[+1,+2]", TWO_CHARACTERS, 1),
        Template("types[-2..+2]", FOUR_KINDS),
        Template("cut-lead", LEAD),
        *(Template(side, track) for side, track in _WORDS.items()),
    ),
}
# The subsets that a table holds, for each feature set: all of a model of the expanded form, and
# the screen before PSKE. They were chosen on dev.
SUBSETS = {
    "table": (
        "types[-2..+2] cut-lead",
        "types[-2..+2] cut-lead across",
        "before after",
        "before after across",
        "before char[+1]",
        "char[-1] after",
        "chars[-2,-1] cut-lead",
        "chars[-1,+1] cut-lead",
        "chars[+1,+2] cut-lead",
        "chars[-3,-2] char[-1]",
        "chars[-2,-1] char[+1]",
        "char[-1] chars[+1,+2]",
        "chars[-3,-2] chars[-1,+1]",
        "chars[-2,-1] chars[+1,+2]",
    ),
    "dictionary": (
        "type[+1] cut-lead",
        "type[+1] before across",
        "type[-2] cut-lead after",
        "char[-2] types[-2..+2]",
        "char[+1] char[+2]",
        "chars[-1,+1]",
        "types[-2..+2] before",
        "type[-2] across",
        "type[-1] type[+1] after",
    ),
}
TABLE_SCREEN = (
    "types[-2..+2] cut-lead across",
    "before after",
    "chars[-1,+1] cut-lead",
)
# A table reads whole tracks, so a row ends with those that templates may have only in parts.
SCREEN_EXTRAS = tuple(Template(side, track) for side, track in _WORDS.items())


def describe(template: Template, value: int, class_names: Sequence[str]) -> str:
    """A template's value in words."""
    is_pair = template.track in (TWO_CHARACTERS, FAR_CHARACTERS)
    if is_pair or template.track in (CHARACTER, FAR_CHARACTER):
        codes = divmod(value, 1 << 16) if is_pair else [value]
        printable = [code < 0x110000 and chr(code).isprintable() for code in codes]
        return "".join(
            chr(c) if ok else f"U+{c:04X}" for c, ok in zip(codes, printable, strict=True)
        )
    if template.track == FOUR_KINDS:
        kind = template._replace(track=KIND)
        return ",".join(describe(kind, value >> shift & 15, ()) for shift in (12, 8, 4, 0))
    if template.track in _WORDS.values() and template.mask == WHOLE:
        masks = CLASS_MASK, _SHAPE_MASK
        parts = [describe(template._replace(mask=m), value & m, class_names) for m in masks]
        return ", ".join(parts) if value else "none"
    if template.mask == _SHAPE_MASK:
        rarity = ("common", "usual", "rare", "very rare")[rarity_of(value)]
        return f"{rarity}, length {value >> LENGTH_SHIFT}"
    leads = ["", *(f"below {bound / 2:g}" for bound in _LEAD_BOUNDS[:-1]), "great", "unopposed"]
    names = {KIND: KIND_NAMES, FAR_KIND: KIND_NAMES, LEAD: leads}.get(template.track, class_names)
    return names[value] if value < len(names) else str(value)


class Featurizer(NamedTuple):
    """What compiled code needs to make rows, with scratch space for one block of text."""

    table: Array
    mark_roles: Array
    dictionary: Dictionary
    columns: Array  # where each column's value for FIRST_GAP is, in the flattened tracks
    masks: Array
    values: Array  # the flattened tracks
    tracks: Array
    starts: Array
    lattice: Lattice


def new_featurizer(dictionary: Dictionary, templates: Sequence[Template]) -> Featurizer:
    tracks = np.zeros((_TRACK_COUNT, _WIDTH), np.uint32)
    columns = (*templates, *SCREEN_EXTRAS)
    return Featurizer(
        character_table(),
        mark_roles(),
        dictionary,
        np.array([c.track * _WIDTH + c.offset + FIRST_GAP for c in columns], np.uint32),
        np.array([column.mask for column in columns], np.uint32),
        tracks.reshape(-1),
        tracks,
        np.zeros(_WIDTH, np.int64),
        new_lattice(dictionary.trie),
    )


@inline
def fill_block(featurizer: Featurizer, text: Array, start: int) -> tuple[int, int]:
    """Fill the tracks from text[start:]; return the number of units, and where they end."""
    tracks, lattice = featurizer.tracks, featurizer.lattice
    assume(tracks.shape[1] == _WIDTH)
    units = Units(tracks[CHARACTER, :BLOCK], tracks[KIND, :BLOCK], featurizer.starts)
    count, stop = read_block(featurizer.table, text, start, units)
    longs = find_edges(featurizer.dictionary, units.codes[:count], units.kinds[:count], lattice)
    leads = tracks[LEAD, :count]
    weigh_gaps(lattice, longs, tracks[BEFORE], tracks[AFTER], tracks[ACROSS], leads)
    for gap in range(count):
        leads[gap] = _LEAD_BUCKETS[leads[gap]]
    codes, kinds, far_kinds = tracks[CHARACTER], tracks[KIND], tracks[FAR_KIND]
    far_codes, across = tracks[FAR_CHARACTER], tracks[ACROSS]
    marks = tracks[TWO_CHARACTERS]  # which is free as yet
    marks = marks[: _list_marks(kinds[:count], tracks[RULE], marks)]
    hide_ends(featurizer.mark_roles, marks, codes[:count], kinds, across, (far_codes, far_kinds))
    _apply_rules(tracks, marks, count)
    pairs, far_pairs = tracks[TWO_CHARACTERS, 1:], tracks[FAR_CHARACTERS, 1:]
    for unit in range(count):
        pairs[unit] = far_codes[unit] << 16 ^ codes[unit + 1]
    for unit in range(count):
        first = u32(SPACE_CODE) if far_kinds[unit + 1] == SPACE else far_codes[unit]
        far_pairs[unit] = first << 16 ^ far_codes[unit + 1]
    fours = tracks[FOUR_KINDS, 2:]
    for unit in range(count):
        fours[unit] = (
            far_kinds[unit] << 12 | kinds[unit + 1] << 8 | kinds[unit + 2] << 4 | kinds[unit + 3]
        )
    return count, stop


@inline
def fill_row(featurizer: Featurizer, gap: int, row: Array) -> None:
    for column, first in enumerate(featurizer.columns):
        row[column] = featurizer.values[first + gap - FIRST_GAP] & featurizer.masks[column]


@inline
def _list_marks(kinds: Array, scratch: Array, marks: Array) -> int:
    for unit in range(len(kinds)):
        scratch[unit] = (kinds[unit] >= SYMBOL) & (kinds[unit] != SPACE)
    count = u64(0)
    for unit in range(len(kinds)):
        marks[count] = unit
        count += u64(scratch[unit])
    return i64(count)


@inline
def _apply_rules(tracks: Array, marks: Array, count: int) -> None:
    """White space, brackets, 。 and 、, addresses, emoji and control characters stand alone.

    A sentence's end is a cut too. So is the gap between kana or kanji and a symbol, as in 円※,
    unless a dictionary word lies across it: training sees too few of those. A run of letters
    or of digits is never cut, though the corpus spells out some initials.
    """
    rules, kinds, far_kinds = tracks[RULE], tracks[KIND], tracks[FAR_KIND]
    for gap in range(1, count):
        before, after = far_kinds[gap - 1], kinds[gap]
        is_in_run = (before == after) & (after <= LETTER)
        rules[gap] = MUST_CUT * (max(before, after) >= PUNCTUATION) + MUST_JOIN * is_in_run
    for unit in marks:
        if kinds[unit] == SYMBOL and i64(tracks[CHARACTER, unit]) not in _INSIDE_WORDS:
            for gap, other in (i64(unit), unit - 1), (unit + 1, unit + 1):
                if KATAKANA <= kinds[other] < SYMBOL and not tracks[ACROSS, gap]:
                    rules[gap] = MUST_CUT
