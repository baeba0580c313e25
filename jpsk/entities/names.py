"""The values in a span's row, in readable form."""

from itertools import groupby

import numpy as np

from jpsk.entities import numbers, spans
from jpsk.entities import pieces as p
from jpsk.grammar.retagging import in_unidic
from jpsk.jit import Array
from jpsk.text.characters import FIELD_MASK, KIND_NAMES
from jpsk.trees.batch import Batch

_HALVES = {p.FIRST_HALF: "first half of a token", p.SECOND_HALF: "second half of a token"}
_CLASS_TRACKS = p.CLUSTER, p.FAMILY, p.GROUP, p.HEAD_CLUSTER, p.TOPIC
_PLACES = [
    *spans.PLACES.values(),
    *[None] * (spans.INNER_WORD - spans.WHOLE),
    *[(track, spans.LAST, -1) for track in (p.WORD, p.CLUSTER)],
    *[None] * (len(spans.TEMPLATES) - spans.NAMES),
]


def value_name(batch: Batch, values: Array, span: Array, template: int, value: int) -> str:
    """What a template's value stands for, in the row of this SPAN."""
    ends = int(span["first"]), int(span["last"])
    if not value:
        return "none"
    if place := _PLACES[template]:
        track, anchor, distance = place
        return piece_name(batch, values, track, ends[anchor] + distance)
    text = batch.text[values[p.START, ends[0]] : values[p.END, ends[1]]]
    if template < spans.SUFFIX:
        return text if template == spans.WHOLE else text[:2]
    if template < spans.INNER_WORD:
        return text[spans.SUFFIX - template - 2 :]
    if template == spans.NAMES:
        return _name_kinds(value)
    if template in (spans.POS_RUNS, spans.SCRIPTS):
        track = p.POS if template == spans.POS_RUNS else p.SHAPE
        names = (piece_name(batch, values, track, at) for at in range(ends[0], ends[1] + 1))
        return " ".join(name for name, _ in groupby(map(_without_length, names)))
    is_score = spans.SCORES <= template < spans.SOURCE
    return f"{value - 1 - spans.SCORE_RANGE:+}" if is_score else str(value)


def _name_kinds(bits: int) -> str:
    kinds = (kind for bit, kind in enumerate(p.NAME_KINDS) if bits >> bit & 1)
    return "+".join(kind.removeprefix("名詞-") for kind in kinds) or "none"


def _without_length(shape: str) -> str:
    return shape.lstrip("0123456789+ ").partition(",")[0]


def piece_name(batch: Batch, values: Array, track: int, column: int) -> str:
    value, start, end = values[[track, p.START, p.END], column].tolist()
    if value == p.EDGE:
        return "edge"
    if track == p.GAP:
        return "space" if value == p.SPACED else "none"
    if track in (p.AFTER_RUN, p.HEAD):
        later = column + int(np.argmax(values[p.WORD, column:] == value))
        return piece_name(batch, values, p.WORD, later)
    if track == p.QUOTE:
        return "none" if value == p.UNQUOTED else chr(value)
    if track == p.RUN_NAMES:
        return _name_kinds(value)
    if track in _CLASS_TRACKS:
        return f"#{value - p.FIRST_VALUE}" if value > p.FIRST_VALUE else "rare word"
    if track == p.POS:
        seen = in_unidic(batch)
        token = seen.tokens[seen.tokens["start"].searchsorted(start, "right") - 1]
        return _HALVES.get(value) or p.pos_name(seen.tags.tags[token["tag"]])
    if (form := int(values[p.SHAPE, column]) - p.FIRST_VALUE) < len(numbers.FORMS):
        return f"({numbers.FORMS[form]})"
    if track == p.SHAPE:
        kinds = " to ".join(dict.fromkeys(KIND_NAMES[value >> at & FIELD_MASK] for at in (4, 0)))
        length, case = value >> 10, ("", ", ends in a capital", ", capitalized", ", capitals")
        return f"{length}{'+' * (length == p.LONGEST_SHAPE)} {kinds}{case[value >> 8 & 3]}"
    text = batch.text[start:end]
    return {p.FIRST_CHAR: text[0], p.LAST_CHAR: text[-1], p.ENDING: text[-2:]}.get(track, text)
