"""The frame table, with one row for each argument, as arrays for CSV or Arrow."""

from collections.abc import Iterable, Iterator

import numpy as np

from jpsk.formats.tables.cells import Cells, cells_from
from jpsk.formats.tables.dependencies import Field, field_of, numbered_sentences
from jpsk.frames import markers as m
from jpsk.grammar.negation import assertions
from jpsk.grammar.retagging import in_unidic
from jpsk.jit import Array
from jpsk.trees.annotation import VOICES
from jpsk.trees.batch import Batch
from jpsk.trees.columns import lemma_spans

FRAME_COLUMNS: dict[str, type] = {
    "document": int,
    "sentence": int,
    "frame": int,
    "predicate": str,
    "predicate_lemma": str,
    "predicate_type": str,
    "predicate_start": int,
    "predicate_end": int,
    "negated": bool,
    "voice": str,
    "case": str,
    "argument": str,
    "argument_lemma": str,
    "argument_type": str,
    "argument_start": int,
    "argument_end": int,
}
_TYPES = {m.VERB: "verb", m.ADJECTIVE: "adjective", m.ADJECTIVAL: "adjective"}
_TYPE_OF_KIND = cells_from([_TYPES.get(kind, "noun") for kind in range(len(m.KINDS))])
_VOICES, _NO_ROW = cells_from(VOICES), -1


def frame_fields(batches: Iterable[Batch]) -> Iterator[tuple[Array, list[Field]]]:
    """For each batch, the document of each row, and FRAME_COLUMNS.

    A predicate with no argument has one row, and so has a sentence with no predicate.
    """
    for batch, numbers in numbered_sentences(batches):
        rows, bounds, _, _ = batch.frames
        sentences, frames = _at_least_one(bounds[:-1], bounds[1:])
        ranges = (np.append(rows[name], 0)[frames] for name in ("first_argument", "argument_stop"))
        owners, arguments = _at_least_one(*ranges)
        sentences, frames = sentences[owners], frames[owners]
        own = batch.sentences[sentences]
        of_frames, of_arguments = _describe(batch)
        fields = [
            Field(np.ascontiguousarray(own["document"]), np.zeros(len(own), bool)),
            Field(numbers[sentences], own["first_token"] == own["token_stop"]),
            Field(frames - bounds[sentences], frames == _NO_ROW),
            *(field_of(values, frames) for values in of_frames),
            *(field_of(values, arguments) for values in of_arguments),
        ]
        yield batch.sentences["document"][sentences], fields


def _at_least_one(starts: Array, stops: Array) -> tuple[Array, Array]:
    """The members of some ranges, with _NO_ROW for an empty one; and before that, their ranges."""
    counts = np.maximum(stops - starts, 1)
    owners = np.repeat(np.arange(len(counts)), counts)
    firsts = np.where(starts < stops, starts, _NO_ROW) - (np.cumsum(counts) - counts)
    return owners, firsts[owners] + np.arange(len(owners))


def _describe(batch: Batch) -> tuple[list[Cells | Array], list[Cells | Array]]:
    """The columns from `predicate` on, for every frame and for every argument."""
    seen = in_unidic(batch)
    rows, _, arguments, names = batch.frames
    words, facts, strings = assertions(seen)
    codes = np.concatenate([batch.codes, strings, names, np.zeros(1, np.uint32)])
    pool, first_name = len(batch.codes), np.int64(len(batch.codes) + len(strings))
    counts = batch.sentences["bunsetsu_stop"] - batch.sentences["first_bunsetsu"]
    origins = np.repeat(batch.sentences["origin"], counts)

    def offsets(spans: Array, bunsetsu: Array) -> Iterator[Array]:
        return (
            each - origins[bunsetsu] for each in batch.with_breaks(spans["start"], spans["end"])
        )

    predicates, filled = rows["bunsetsu"], arguments["bunsetsu"]
    word, fact = words.take(predicates), facts.take(predicates)
    spelt = rows["predicate"] + first_name, rows["predicate_end"] + first_name
    # 安くなる, ある for ない and 卒業する for 卒業後 are verbs, and not the bunsetsu's word.
    ending = names[rows["predicate_end"] - 1]
    has_own_ending = (ending == ord("る")) & (ending != strings[word["reading"] - 1])
    is_made = (fact["change"] > 0) | fact["is_absence"] | has_own_ending
    # A whole name or title is its own lemma.
    is_longer = spelt[1] - spelt[0] > word["reading"] - word["base"]
    filler = words.take(filled)
    written = arguments["start"].astype(np.int64), arguments["end"].astype(np.int64)
    is_whole = (written[0] < filler["start"]) | (written[1] > filler["end"])
    kinds = m.markers_for(seen.long_words.batch.tags).tags[words["tag"], m.KIND]
    of_frames: list[Cells | Array] = [
        Cells(codes, *spelt),
        Cells(codes, *np.where(is_made | is_longer, spelt, lemma_spans(word, pool))),
        _TYPE_OF_KIND.take(np.where(is_made, m.VERB, kinds[predicates])),
        *offsets(word, predicates),
        rows["negated"] != 0,
        _VOICES.take(rows["voice"]),
    ]
    return of_frames, [
        Cells(codes, arguments["case"] + first_name, arguments["case_end"] + first_name),
        Cells(codes, *written),
        Cells(codes, *np.where(is_whole, written, lemma_spans(filler, pool))),
        _TYPE_OF_KIND.take(kinds[filled]),
        *offsets(arguments, filled),
    ]
