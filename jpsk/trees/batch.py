"""What the stages hand on: some texts, and all that is known of them so far, as flat arrays."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, pairwise
from pkgutil import resolve_name
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.text.codes import from_codes, to_codes
from jpsk.text.units import FoldedWords, Words
from jpsk.text.wrapping import rewrapped
from jpsk.trees.annotation import Phrase
from jpsk.trees.records import BUNSETSU, SENTENCE, TOKEN, rows_of
from jpsk.trees.tags import TagSet

if TYPE_CHECKING:
    from jpsk.trees.layers import Entities, Frames, WordTrees

_NO_NUMBERS, _NO_CODES = np.zeros(0, np.int64), np.zeros(0, np.uint32)
_NO_UNITS = FoldedWords(_NO_CODES, _NO_CODES, np.zeros(1, np.int64), _NO_NUMBERS)


@cache
def bundled_stage(kind: str) -> Any:
    # The pipeline imports this module, and a batch that was unpickled has been through none.
    return resolve_name("jpsk.pipeline:new_bundled_stage")(kind)


# A short text's tags, and the bytes of its tokens and strings, which the thread's next call reuses.
type Lent = tuple[TagSet, memoryview, memoryview]


class LongWords(NamedTuple):
    """The joiner's layer."""

    # Its tokens are the long words. Its tags and strings begin with those of the short units.
    batch: Batch
    firsts: Array  # each word's first short unit, and then their number

    def owners(self) -> Array:
        """The word that each short unit is in."""
        return np.repeat(np.arange(len(self.firsts) - 1), np.diff(self.firsts))


class Batch:
    """Texts joined by line feeds. Each stage sets one layer, which is empty or None until then.

    Every row of every layer belongs to one of the sentences.
    """

    # Where in `text` each character of a line break was removed, if lines were joined.
    breaks: Array = _NO_NUMBERS
    # The segmenter's layer.
    words: Words = Words(_NO_NUMBERS, _NO_NUMBERS, _NO_UNITS)
    # The sentence splitter's. `order` lists each sentence's words with its asides last.
    sentences: Array = np.zeros(0, SENTENCE)
    order: Array = _NO_NUMBERS
    # The tagger's: a token for each word, and the tags and strings that tokens refer to.
    tokens: Array = np.zeros(0, TOKEN)
    tags: TagSet = TagSet(())
    strings: Array = _NO_CODES
    # The parser's.
    bunsetsu: Array = np.zeros(0, BUNSETSU)
    # What a KNP corpus has besides, by sentence, with offsets in `text`.
    phrases: list[tuple[Phrase, ...]] | None = None
    # By kind, what makes a `layer` in place of the bundled model: the user's, or a corpus's answer.
    own_stages: Mapping[str, Callable[[Batch], Any]] = MappingProxyType({})

    def __init__(self, texts: Sequence[str], split: bool = False) -> None:
        self.text = "\n".join(texts)
        self.codes = to_codes(self.text)
        self.split = split  # whether a text may be more than one sentence
        # Where each text begins, and a next would.
        lengths = np.fromiter(chain([-1], map(len, texts)), np.int64, len(texts) + 1)
        self.documents = np.cumsum(lengths + 1)

    def layer(self, kind: str) -> Any:
        """A layer that is made, and its model loaded, only when it is first asked for."""
        made = vars(self).setdefault("_layers", {})
        if kind not in made:
            made[kind] = (self.own_stages.get(kind) or bundled_stage(kind))(self)
        return made[kind]

    @property
    def long_words(self) -> LongWords:
        long_words: LongWords = self.layer("joiner")
        return long_words

    @property
    def entities(self) -> "Entities":
        entities: Entities = self.layer("entities")
        return entities

    @property
    def frames(self) -> "Frames":
        frames: Frames = self.layer("frames")
        return frames

    @property
    def word_trees(self) -> "WordTrees":
        trees: WordTrees = self.layer("ud")
        return trees

    def with_tokens(self, sentences: Array, tokens: Array, tags: TagSet, strings: Array) -> Batch:
        """The same text, tagged in other units."""
        other = Batch.__new__(Batch)
        other.text, other.codes, other.split = self.text, self.codes, self.split
        other.documents, other.breaks, other.sentences = self.documents, self.breaks, sentences
        other.tokens, other.tags, other.strings = tokens, tags, strings
        return other

    def regrouped(self, firsts: Array, tokens: Array, tags: TagSet, strings: Array) -> LongWords:
        """`with_tokens`, given where each begins among these tokens."""
        rows = self.sentences.copy()
        rows["first_token"] = firsts.searchsorted(rows["first_token"])
        rows["token_stop"] = rows["core_stop"] = firsts.searchsorted(rows["token_stop"])
        rows["first_bunsetsu"] = rows["bunsetsu_stop"] = 0
        return LongWords(self.with_tokens(rows, tokens, tags, strings), firsts)

    def texts(self) -> list[str]:
        return [self.text[start : stop - 1] for start, stop in pairwise(self.documents.tolist())]

    def with_breaks(self, starts: Array, stops: Array) -> tuple[Array, Array]:
        """Spans of `text` as they were before lines were joined."""
        return rewrapped(self.breaks, starts, stops) if len(self.breaks) else (starts, stops)

    def before_sentence(self, number: int) -> Batch:
        """The start of a batch of one text that is not yet parsed."""
        count = self.sentences["first_token"][number]
        head = Batch([self.text[: self.words.starts[count]]], self.split)
        head.words, head.order = self.words.first(count), self.order[:count]
        head.sentences, head.tokens = self.sentences[:number], self.tokens[:count]
        head.tags, head.strings = self.tags, self.strings
        return head

    # Python indexes lists faster than arrays, so the objects that users get read these.

    @cached_property
    def string_pool(self) -> str:
        return from_codes(self.strings)

    @cached_property
    def token_bounds(self) -> tuple[list[int], list[int]]:
        return self.tokens["start"].tolist(), self.tokens["end"].tolist()

    @cached_property
    def token_bounds_with_breaks(self) -> tuple[list[int], list[int]]:
        if not len(self.breaks):
            return self.token_bounds
        starts, ends = self.with_breaks(self.tokens["start"], self.tokens["end"])
        return starts.tolist(), ends.tolist()

    def sentence_rows(self, *names: str) -> Iterator[tuple[Any, ...]]:
        return rows_of(self.sentences, *names)

    def token_rows(self, first: int, stop: int | None, *names: str) -> Iterator[tuple[Any, ...]]:
        return rows_of(self.tokens[first:stop], *names)

    def texts_and_heads(self, first: int, stop: int) -> tuple[list[str], list[int]]:
        """What nearly every user reads of some bunsetsu."""
        texts, heads = self._texts_and_heads
        return texts[first:stop], heads[first:stop]

    @cached_property
    def _texts_and_heads(self) -> tuple[list[str], list[int]]:
        text, tokens, bunsetsu = self.text, self.tokens, self.bunsetsu
        starts = tokens["start"][bunsetsu["first_token"]].tolist()
        ends = tokens["end"][bunsetsu["token_stop"] - 1].tolist()
        return [text[a:b] for a, b in zip(starts, ends, strict=True)], bunsetsu["head"].tolist()

    @cached_property
    def bunsetsu_columns(self) -> dict[str, list[Any]]:
        return {name: self.bunsetsu[name].tolist() for name in BUNSETSU.names or ()}
