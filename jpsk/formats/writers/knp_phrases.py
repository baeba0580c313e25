"""KNP's basic phrases, which carry the entities.

A bunsetsu is one phrase, unless several entities end in it. Each of those then gets its own, since
rhoknp and pyknp keep one <NE:…> for a phrase.
"""

import numpy as np

from jpsk.formats.escapes import escape
from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Number, Template, Text, When, styled
from jpsk.jit import Array
from jpsk.text.codes import from_codes
from jpsk.trees.annotation import LABELS
from jpsk.trees.layers import Entities

_LABELS = Phrases.of(LABELS)
_CLOSING = ord(">")


def phrase_lines(columns: Fields) -> Template:
    """Inside `each_token`, the line of any phrase that begins at the token."""
    if not len(columns.bunsetsu):
        return []
    entities, owners = columns.batch.entities, columns.bunsetsu_of_token
    firsts = columns.end.searchsorted(entities.rows["start"], "right")
    lasts = columns.start.searchsorted(entities.rows["end"]) - 1
    is_parsed = ~columns.only_tagged[columns.sentence_of_token]
    is_further = (firsts[1:] > lasts[:-1]) & (owners[lasts[1:]] == owners[lasts[:-1]])
    begins = (columns.begins_bunsetsu | columns.marked(firsts[1:][is_further])) & is_parsed
    stops, tokens = np.cumsum(begins), np.flatnonzero(begins)
    # The last phrase of a bunsetsu has its link, and the others depend on the next.
    rows, numbers = owners[tokens], np.arange(len(tokens))
    last_phrases = stops[columns.bunsetsu["token_stop"] - 1] - 1
    is_last = last_phrases[rows] == numbers
    heads = np.where(is_last, last_phrases[columns.head_row[rows]], numbers + 1)
    heads -= stops[columns.sentences["first_token"][columns.sentence_of_token[tokens]]] - 1
    heads[is_last & (columns.bunsetsu["head"][rows] < 0)] = -1
    label = Choice(_LABELS, columns.bunsetsu["label"][rows] * is_last)

    order = np.flatnonzero(is_parsed[lasts])
    order = order[np.argsort(lasts[order], kind="stable")]
    bounds = (stops[lasts[order]] - 1).searchsorted(np.arange(len(tokens) + 1))
    tags = Each(bounds[:-1], bounds[1:], _tag(columns, entities, order))
    line: Template = ["+ ", Number(heads), label, When(np.diff(bounds) > 0, [" "]), tags, "\n"]
    return [Each(stops - begins, stops, line)]


def _tag(columns: Fields, entities: Entities, order: Array) -> Template:
    """A name is spelt as its morphemes are, with none of the white space between them."""
    rows, text = entities.rows[order], columns.codes[: columns.pool_start]
    places = np.union1d(np.flatnonzero(text == _CLOSING), columns.end[columns.has_gap])
    is_odd = places.searchsorted(rows["end"]) > places.searchsorted(rows["start"])
    odd = (from_codes(text[start:end]) for start, end, _ in rows[is_odd].tolist())
    spellings = Phrases.of(["", *map(_spelt, odd)])
    labels = Phrases.of(_spelt(label) for label in entities.labels)
    return [
        *("<NE:", Choice(labels, rows["label"]), ":"),
        Text(rows["start"], np.where(is_odd, rows["start"], rows["end"]), Style.KNP_FIELD),
        *(Choice(spellings, np.cumsum(is_odd) * is_odd), ">"),
    ]


def _spelt(name: str) -> str:
    return styled("".join(name.split()), Style.KNP_FIELD).replace(">", escape(_CLOSING))
