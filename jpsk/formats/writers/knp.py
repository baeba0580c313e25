"""KNP's format, with JUMAN's tags."""

import numpy as np

from jpsk.formats.escapes import WIDENED, WIDTH_DISTANCE
from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Number, Template, When
from jpsk.formats.writers.juman_tags import tag_fields
from jpsk.formats.writers.knp_phrases import phrase_lines
from jpsk.jit import Array

_KANA_DISTANCE = ord("ア") - ord("あ")
_LINE_MARKS = "*", "+", "#", "!", ";;", "EOS"  # pyknp tells a line's kind by its start alone


def _readings_to_hiragana(columns: Fields) -> None:
    """Change the readings in `columns.codes`, which is a copy, to JUMAN's script."""
    pool = columns.codes[columns.pool_start :]
    reading = columns.reading(Style.KNP_FIELD)
    size = len(columns.codes)
    edges = np.bincount(reading.starts, minlength=size) - np.bincount(reading.stops, minlength=size)
    in_reading = np.cumsum(edges[columns.pool_start :]) > 0
    pool -= (in_reading & (pool >= ord("ァ")) & (pool <= ord("ヶ"))) * np.uint32(_KANA_DISTANCE)


def _widen_marks(columns: Fields) -> Array:
    """Give a full-width start to the words that would pass for another kind of line."""
    starts, ends, base = columns.start, columns.end, columns.base(Style.KNP_FIELD)
    marked = np.zeros(len(starts), bool)
    for mark in _LINE_MARKS:
        marked |= columns.spells(starts, np.minimum(ends, starts + len(mark)), mark)
    # pyknp knows the line "! ! !" for a word.
    is_plain = columns.spells(starts, ends, "!") & columns.spells(base.starts, base.stops, "!")
    marked &= ~is_plain | columns.has_reading
    columns.codes[starts[marked]] += WIDTH_DISTANCE
    return marked


def template(columns: Fields) -> Template:
    tags = tag_fields(columns)
    _readings_to_hiragana(columns)
    widened, has_gap = _widen_marks(columns), columns.has_gap
    bunsetsu: Template = ["* ", Number(columns.bunsetsu["head"]), columns.label, "\n"]
    notes: Template = [
        When(widened, [WIDENED, When(has_gap, [" "])]),
        When(has_gap, ["後空白:", columns.gap(Style.NOTE)]),
    ]
    morpheme: Template = [
        *(columns.surface(Style.KNP_FIELD), " "),
        *(columns.reading(Style.KNP_FIELD, or_surface=True), " ", columns.base(Style.KNP_FIELD)),
        tags,
        When(widened | has_gap, [' "', *notes, '"\n']),
        When(~(widened | has_gap), [" NIL\n"]),
    ]
    return [
        *("# S-ID:", *columns.sentence_id, "\n"),
        columns.each_token([columns.before_bunsetsu(bunsetsu), *phrase_lines(columns), *morpheme]),
        "EOS\n",
    ]
