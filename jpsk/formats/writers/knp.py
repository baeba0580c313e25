"""KNP's format, with JUMAN's tags."""

import numpy as np

from jpsk.formats.escapes import WIDENED, WIDTH_DISTANCE
from jpsk.formats.fields import Fields
from jpsk.formats.rubies import as_hiragana
from jpsk.formats.styles import Style
from jpsk.formats.templates import Number, Template, When
from jpsk.formats.writers.juman_tags import tag_fields
from jpsk.formats.writers.knp_phrases import phrase_lines
from jpsk.jit import Array, i64, jit_in_place

_LINE_MARKS = "*", "+", "#", "!", ";;", "EOS"  # pyknp tells a line's kind by its start alone


def _readings_to_hiragana(columns: Fields) -> None:
    """Change the readings in `columns.codes`, which is a copy, to JUMAN's script."""
    _to_hiragana(columns.codes[columns.pool_start :], columns.tokens)


@jit_in_place
def _to_hiragana(pool: Array, tokens: Array) -> None:
    for token in tokens:
        for place in range(token["reading"], token["lemma"]):
            pool[place] = as_hiragana(i64(pool[place]))


def _widen_marks(columns: Fields) -> Array:
    """Give a full-width start to the words that would pass for another kind of line."""
    marked = np.zeros(len(columns.tokens), bool)
    if not (present := [mark for mark in _LINE_MARKS if mark in columns.batch.text]):
        return marked
    starts, ends, base = columns.start, columns.end, columns.base(Style.KNP_FIELD)
    for mark in present:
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
