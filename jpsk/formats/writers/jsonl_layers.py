"""The members that JSON Lines gets on request: entities, frames and word-level trees."""

from collections.abc import Collection

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import (
    Choice,
    Each,
    Number,
    Template,
    Text,
    When,
    render,
    styled,
)
from jpsk.formats.writers.jsonl import write_jsonl
from jpsk.jit import Array
from jpsk.trees.annotation import VOICES
from jpsk.trees.batch import Batch

_TRUTHS, _VOICES = Phrases.of(["false", "true"]), Phrases.of(VOICES)


def write_with_layers(batch: Batch, layers: Collection[str], long: bool = False) -> bytes:
    fields, codes = Fields(batch), batch.codes
    if "frames" in layers:
        codes = np.concatenate([codes, batch.frames.strings])
    members = [part for kind, make in _MEMBERS.items() if kind in layers for part in make(fields)]
    added = bytes(render([*members, "}\n"], len(batch.sentences), codes)).splitlines(True)
    objects = bytes(write_jsonl(batch, batch.long_words.batch if long else None)).split(b"}\n")
    return b"".join([part for pair in zip(objects, added, strict=False) for part in pair])


def _list(name: str, starts: Array, stops: Array, count: int, members: Template) -> Template:
    """Of objects, which are `count` in all."""
    follows = np.ones(count, bool)
    follows[starts[starts < stops]] = False
    return [f',"{name}":[', Each(starts, stops, [When(follows, [","]), "{", *members, "}"]), "]"]


def _span(fields: Fields, rows: Array, sentences: Array) -> Template:
    starts, ends = rows["start"], rows["end"]
    start, end = map(Number, fields.offsets(starts, ends, fields.sentences["origin"][sentences]))
    return ['"text":"', Text(starts, ends, Style.JSON), '","start":', start, ',"end":', end]


def _names(names: tuple[str, ...]) -> Phrases:
    return Phrases.of(styled(name, Style.JSON) for name in names)


def _entities(fields: Fields) -> Template:
    rows, bounds, labels = fields.batch.entities
    sentences = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    label = Choice(_names(labels), rows["label"])
    members = [*_span(fields, rows, sentences), ',"label":"', label, '"']
    return _list("entities", bounds[:-1], bounds[1:], len(rows), members)


def _frames(fields: Fields) -> Template:
    rows, bounds, arguments, _ = fields.batch.frames

    def string(records: Array, name: str) -> Text:
        starts, stops = (records[field] + fields.pool_start for field in (name, f"{name}_end"))
        return Text(starts, stops, Style.JSON)

    of_argument: Template = [
        *('"case":"', string(arguments, "case"), '",'),
        *_span(fields, arguments, fields.sentence_of_bunsetsu[arguments["bunsetsu"]]),
        *(',"bunsetsu":', Number(fields.index[arguments["bunsetsu"]])),
    ]
    places = rows["first_argument"], rows["argument_stop"]
    members: Template = [
        *('"predicate":"', string(rows, "predicate")),
        *('","bunsetsu":', Number(fields.index[rows["bunsetsu"]])),
        *(',"negated":', Choice(_TRUTHS, rows["negated"])),
        *(',"voice":"', Choice(_VOICES, rows["voice"]), '"'),
        *_list("arguments", *places, len(arguments), of_argument),
    ]
    return _list("frames", bounds[:-1], bounds[1:], len(rows), members)


def _word_links(fields: Fields) -> Template:
    heads, relations, upos, names = fields.batch.word_trees
    members: Template = [
        *('"head":', When(heads < 0, ["null"]), When(heads >= 0, [Number(heads)])),
        *(',"relation":"', Choice(_names(names), relations)),
        *('","upos":"', Choice(_names(names), upos), '"'),
    ]
    places = fields.sentences["first_token"], fields.sentences["token_stop"]
    return _list("word_links", *places, len(heads), members)


_MEMBERS = {"entities": _entities, "frames": _frames, "ud": _word_links}
