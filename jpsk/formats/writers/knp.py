"""KNP's format, with JUMAN's tags. Each bunsetsu is one basic phrase."""

from functools import lru_cache

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Number, Phrases, Template, When, styled
from jpsk.grammar.juman import numbered_fields
from jpsk.trees.tags import TagSet

_KANA_DISTANCE = ord("ア") - ord("あ")


@lru_cache(maxsize=8)
def _tag_fields(tags: TagSet) -> Phrases:
    return Phrases(
        "".join(
            f" {styled(name, Style.KNP_FIELD) or '*'} {number}"
            for name, number in numbered_fields(tag)
        )
        for tag in tags.tags
    )


def _readings_to_hiragana(columns: Fields) -> None:
    """Change the readings in `columns.codes`, which is a copy, to JUMAN's script."""
    pool = columns.codes[columns.pool_start :]
    reading = columns.reading(Style.KNP_FIELD)
    size = len(columns.codes)
    edges = np.bincount(reading.starts, minlength=size) - np.bincount(reading.stops, minlength=size)
    in_reading = np.cumsum(edges[columns.pool_start :]) > 0
    pool -= (in_reading & (pool >= ord("ァ")) & (pool <= ord("ヶ"))) * np.uint32(_KANA_DISTANCE)


def template(columns: Fields) -> Template:
    _readings_to_hiragana(columns)
    link: Template = [Number(columns.bunsetsu["head"]), columns.label, "\n"]
    morpheme: Template = [
        *(columns.surface(Style.KNP_FIELD), " "),
        *(columns.reading(Style.KNP_FIELD, or_surface=True), " ", columns.base(Style.KNP_FIELD)),
        Choice(_tag_fields(columns.batch.tags), columns.tag),
        When(columns.has_gap, [' "後空白:', columns.gap(Style.NOTE), '"\n']),
        When(~columns.has_gap, [" NIL\n"]),
    ]
    return [
        *("# S-ID:", *columns.sentence_id, "\n"),
        columns.each_token([columns.before_bunsetsu(["* ", *link, "+ ", *link]), *morpheme]),
        "EOS\n",
    ]
