"""What follows from a batch's records, as one array for each fact."""

from functools import cached_property

import numpy as np

from jpsk.jit import Array
from jpsk.trees.batch import Batch


def _owners(starts: Array, stops: Array, count: int) -> Array:
    """For each of `count` items, the number of the last range that starts at or before it."""
    owners = np.zeros(count, np.int64)
    filled = np.flatnonzero(starts < stops)
    owners[starts[filled]] = filled
    return np.maximum.accumulate(owners)


def lemma_spans(tokens: Array, pool_start: int) -> tuple[Array, Array]:
    own, shift = tokens["lemma"] < tokens["strings_end"], np.int64(pool_start)
    starts = np.where(own, tokens["lemma"], tokens["base"]) + shift
    return starts, np.where(own, tokens["strings_end"], tokens["reading"]) + shift


class Columns:
    """Names say whose rows a column has where it is not plain: sentences, bunsetsu or tokens."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.sentences, self.bunsetsu, self.tokens = (
            batch.sentences,
            batch.bunsetsu,
            batch.tokens,
        )
        # The text, the base forms and readings, and one code so that any start can be indexed.
        self.codes = np.concatenate([batch.codes, batch.strings, np.zeros(1, np.uint32)])
        self.pool_start = len(batch.text)
        self.start, self.end, self.tag = (
            self.tokens[name].astype(np.int64) for name in ("start", "end", "tag")
        )
        self.has_tokens = self.sentences["first_token"] < self.sentences["token_stop"]
        self.bunsetsu_count = self.sentences["bunsetsu_stop"] - self.sentences["first_bunsetsu"]
        self.only_tagged = self.has_tokens & (self.bunsetsu_count == 0)

    def spells(self, starts: Array, stops: Array, word: str) -> Array:
        """Which of the ranges of `codes` hold exactly this word."""
        found = stops - starts == len(word)
        for offset, character in enumerate(word):
            found &= self.codes.take(starts + offset, mode="clip") == ord(character)
        return found

    def offsets(self, starts: Array, stops: Array, origins: Array) -> tuple[Array, Array]:
        """Ranges of `codes` as offsets in the caller's own texts."""
        starts, stops = self.batch.with_breaks(starts, stops)
        return starts - origins, stops - origins

    # Sentences

    @cached_property
    def sentence_span(self) -> tuple[Array, Array]:
        """Where each sentence is in `codes`; 0 and 0 if it is blank."""
        starts, stops = np.zeros((2, len(self.sentences)), np.int64)
        filled = self.sentences[self.has_tokens]
        starts[self.has_tokens] = self.start[filled["first_token"]]
        stops[self.has_tokens] = self.end[filled["token_stop"] - 1]
        return starts, stops

    @cached_property
    def sentence_offsets(self) -> tuple[Array, Array]:
        """Where each sentence is in its line."""
        return self.offsets(*self.sentence_span, self.sentences["origin"] * self.has_tokens)

    # Bunsetsu

    @cached_property
    def sentence_of_bunsetsu(self) -> Array:
        rows = self.sentences
        return _owners(rows["first_bunsetsu"], rows["bunsetsu_stop"], len(self.bunsetsu))

    @cached_property
    def index(self) -> Array:
        """Each bunsetsu's place in its sentence."""
        firsts = self.sentences["first_bunsetsu"][self.sentence_of_bunsetsu]
        return np.arange(len(self.bunsetsu)) - firsts

    @cached_property
    def head_row(self) -> Array:
        """The row of each bunsetsu's head. A root has its own."""
        heads = self.bunsetsu["head"]
        return np.arange(len(heads)) + np.where(heads < 0, 0, heads - self.index)

    @cached_property
    def bunsetsu_span(self) -> tuple[Array, Array]:
        return self.start[self.bunsetsu["first_token"]], self.end[self.bunsetsu["token_stop"] - 1]

    # Tokens

    @cached_property
    def sentence_of_token(self) -> Array:
        rows = self.sentences
        return _owners(rows["first_token"], rows["token_stop"], len(self.tokens))

    @cached_property
    def bunsetsu_of_token(self) -> Array:
        rows = self.bunsetsu
        return _owners(rows["first_token"], rows["token_stop"], len(self.tokens))

    def marked(self, tokens: Array) -> Array:
        """A column that is true for just these tokens."""
        marks = np.zeros(len(self.tokens), bool)
        marks[tokens] = True
        return marks

    @cached_property
    def begins_sentence(self) -> Array:
        return self.marked(self.sentences["first_token"][self.has_tokens])

    @cached_property
    def begins_bunsetsu(self) -> Array:
        return self.marked(self.bunsetsu["first_token"])

    @cached_property
    def gap_end(self) -> Array:
        """The start of the sentence's next token; a last token's own end."""
        ends = self.end.copy()
        np.copyto(ends[:-1], self.start[1:], where=~self.begins_sentence[1:])
        return ends

    @cached_property
    def has_gap(self) -> Array:
        return self.gap_end > self.end

    @cached_property
    def lemma_span(self) -> tuple[Array, Array]:
        return lemma_spans(self.tokens, self.pool_start)

    @cached_property
    def has_reading(self) -> Array:
        return self.tokens["reading"] < self.tokens["lemma"]
