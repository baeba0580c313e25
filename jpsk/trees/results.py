"""The immutable objects that users get: views of a batch, made when first asked for."""

from collections.abc import Iterable
from itertools import count, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from jpsk.trees.annotation import LABELS, Annotation, WordLink
from jpsk.trees.batch import Batch
from jpsk.trees.facts import Entity, Frame, entities_of, frames_of
from jpsk.trees.packing import pack, repacked, unpack
from jpsk.trees.records import rows_of
from jpsk.trees.tokens import Token, tokens_in


class Bunsetsu:
    """A content word or compound with its function words, and its link to its head."""

    __slots__ = ("_head", "_index", "_sentence", "_text")

    def __init__(self, sentence: Sentence, index: int, text: str, head: int) -> None:
        self._sentence = sentence
        self._index = index
        self._text = text
        self._head = head

    def _field(self, name: str) -> Any:
        sentence = self._sentence
        return sentence._batch.bunsetsu_columns[name][sentence._first_bunsetsu + self._index]

    def _token(self, field: str) -> int:
        """A token that the record names, counted from the sentence's first."""
        return int(self._field(field) - self._sentence._first_token)

    if TYPE_CHECKING:
        index: int
        text: str
    else:  # read-only, and with no Python call in the way
        index, text = property(attrgetter("_index")), property(attrgetter("_text"))

    @property
    def bare_text(self) -> str:
        """The text less the punctuation at its ends: 3.5倍に for 「3.5倍に」、."""
        tokens = enumerate(self.tokens, self._field("first_token"))
        words = [number for number, token in tokens if not token.is_punctuation]
        return self._sentence._text_of(words[0], words[-1] + 1) if words else ""

    @property
    def start(self) -> int:
        return self._sentence._start_of(self._field("first_token"))

    @property
    def end(self) -> int:
        return self._sentence._end_of(self._field("token_stop") - 1)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self._sentence.tokens[self._token("first_token") : self._token("token_stop")]

    @property
    def content_word(self) -> Token:
        """The word that carries the meaning: 本 in 本を, and 勉強 in 勉強した."""
        return self._sentence.tokens[self._token("content")]

    @property
    def function_word(self) -> Token:
        """The last particle or auxiliary; the last word, punctuation aside, if there is none."""
        return self._sentence.tokens[self._token("function")]

    @property
    def head(self) -> Bunsetsu | None:
        return None if self._head < 0 else self._sentence._bunsetsu[self._head]

    @property
    def children(self) -> tuple[Bunsetsu, ...]:
        return self._sentence._children_of(self._index)

    @property
    def path_to_root(self) -> tuple[Bunsetsu, ...]:
        """This bunsetsu, its head, that one's head, and so on to the root."""
        path = [self]
        while (head := path[-1].head) is not None:
            path.append(head)
        return tuple(path)

    @property
    def label(self) -> str:
        """D (plain), P (coordination), A (apposition) or I (incomplete coordination)."""
        return LABELS[int(self._field("label"))]

    @property
    def probability(self) -> float:
        """How likely `head` is to be right. It is 1 at the root."""
        return float(self._field("probability"))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Bunsetsu)
            and self._index == other._index
            and self._sentence == other._sentence
        )

    def __hash__(self) -> int:
        return hash((self.start, self.text))

    def __reduce__(self) -> tuple[Any, ...]:
        return _bunsetsu_of, (self._sentence, self._index)

    def __repr__(self) -> str:
        head = None if self._head < 0 else self._head
        return f"Bunsetsu({self._index}, {self.text!r}, head={head})"


class Sentence:
    """One tree."""

    __slots__ = (
        "_batch", "_bunsetsu", "_bunsetsu_stop", "_children", "_first_bunsetsu", "_first_token",
        "_long_words", "_number", "_origin", "_token_stop", "_tokens",
    )  # fmt: skip
    _FIELDS = "origin", "first_token", "token_stop", "first_bunsetsu", "bunsetsu_stop"
    _long_words: tuple[Token, ...]  # unset until it is asked for

    def __init__(self, batch: Batch, number: int, fields: tuple[int, ...]) -> None:
        self._batch = batch
        self._number = number
        (
            self._origin,
            self._first_token,
            self._token_stop,
            self._first_bunsetsu,
            self._bunsetsu_stop,
        ) = fields
        self._bunsetsu: tuple[Bunsetsu, ...] = ()
        self._tokens: tuple[Token, ...] = ()
        self._children: list[list[Bunsetsu]] | None = None

    def _start_of(self, token: int) -> int:
        return self._batch.token_bounds_with_breaks[0][token] - self._origin

    def _end_of(self, token: int) -> int:
        return self._batch.token_bounds_with_breaks[1][token] - self._origin

    def _text_of(self, first_token: int, token_stop: int) -> str:
        starts, ends = self._batch.token_bounds
        return self._batch.text[starts[first_token] : ends[token_stop - 1]]

    def _breaks(self) -> tuple[int, ...]:
        """Where in `text` line breaks were removed."""
        breaks = self._batch.breaks
        if not len(breaks):
            return ()
        starts, ends = self._batch.token_bounds
        start, end = starts[self._first_token], ends[self._token_stop - 1]
        first, stop = breaks.searchsorted([start + 1, end])
        return tuple((breaks[first:stop] - start).tolist())

    @property
    def start(self) -> int:
        return self._start_of(self._first_token)

    @property
    def end(self) -> int:
        return self._end_of(self._token_stop - 1)

    @property
    def text(self) -> str:
        return self._text_of(self._first_token, self._token_stop)

    @property
    def tokens(self) -> tuple[Token, ...]:
        if not self._tokens:
            first, stop = self._first_token, self._token_stop
            self._tokens = tuple(tokens_in(self._batch, first, stop, self._origin))
        return self._tokens

    @property
    def long_words(self) -> tuple[Token, ...]:
        """UniDic's long units. Only particles and auxiliaries, such as について, span bunsetsu."""
        if not hasattr(self, "_long_words"):
            batch, number = self._batch.long_words.batch, self._number
            ((first, stop),) = rows_of(
                batch.sentences[number : number + 1], "first_token", "token_stop"
            )
            self._long_words = tuple(tokens_in(batch, first, stop, self._origin))
        return self._long_words

    def _share(self, layer: str) -> Any:
        """Its plain values, with offsets in the batch's text."""
        return self._batch.layer(layer).plain(self._batch, self._number, 0)

    @property
    def entities(self) -> tuple[Entity, ...]:
        return entities_of(self)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """One for each predicate, with its arguments inside the sentence."""
        return frames_of(self)

    @property
    def word_links(self) -> tuple[WordLink, ...]:
        """Each token's head, relation and part of speech in Universal Dependencies."""
        return tuple(self._share("ud"))

    @property
    def bunsetsu(self) -> tuple[Bunsetsu, ...]:
        if not self._bunsetsu:
            texts, heads = self._batch.texts_and_heads(self._first_bunsetsu, self._bunsetsu_stop)
            self._bunsetsu = tuple(map(Bunsetsu, repeat(self), count(), texts, heads))
        return self._bunsetsu

    @property
    def root(self) -> Bunsetsu:
        return self.bunsetsu[-1]

    def annotation(self) -> Annotation:
        """The sentence as plain values, with offsets from its own start."""
        return unpack(self._batch, self._number)

    def _children_of(self, index: int) -> tuple[Bunsetsu, ...]:
        if self._children is None:
            children: list[list[Bunsetsu]] = [[] for _ in self.bunsetsu]
            for bunsetsu in self.bunsetsu:
                if bunsetsu.head is not None:
                    children[bunsetsu.head.index].append(bunsetsu)
            self._children = children
        return tuple(self._children[index])

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Sentence)
            and self.start == other.start
            and self._breaks() == other._breaks()
            and self._tree() == other._tree()
        )

    def _tree(self) -> Annotation:
        """Without the layers that are made on request."""
        tree = self.annotation()._replace(long_words=(), entities=(), frames=(), settled=())
        return tree._replace(words=tuple(word._replace(link=None) for word in tree.words))

    def __hash__(self) -> int:
        return hash((self.start, self.text))

    def __reduce__(self) -> tuple[Any, ...]:
        # Only this sentence goes into the pickle, not the batch that it was parsed with.
        return sentence_from, (self.annotation(), self.start, self._breaks())

    def __repr__(self) -> str:
        return f"Sentence({self.text!r})"

    def _repr_html_(self) -> str:
        from jpsk.formats.writers.pictures import figure

        return figure(self.annotation())

    def _repr_svg_(self) -> str | None:
        from jpsk.formats.writers.pictures import draw

        return draw(self.annotation()).svg() if self.bunsetsu else None


def sentences_of(batch: Batch) -> list[Sentence]:
    """The batch's sentences, less the blank ones."""
    sentences = []
    for number, fields in enumerate(batch.sentence_rows(*Sentence._FIELDS)):
        sentence = Sentence(batch, number, fields)
        if sentence._first_token < sentence._token_stop:
            sentences.append(sentence)
    return sentences


def batch_of(sentences: Iterable[Sentence]) -> Batch:
    """A batch of just these sentences, which keep their offsets and are one document each."""
    sentences = list(sentences)
    batch = repacked([(sentence._batch, sentence._number) for sentence in sentences])
    return _placed(batch, [s.start for s in sentences], [s._breaks() for s in sentences])


def _placed(batch: Batch, starts: list[int], breaks: list[tuple[int, ...]]) -> Batch:
    """Put each sentence of a packed batch where it was in the caller's text."""
    origins = batch.sentences["origin"]
    if any(breaks):
        placed = zip(origins.tolist(), breaks, strict=True)
        batch.breaks = np.array([origin + at for origin, places in placed for at in places])
        origins += batch.breaks.searchsorted(origins)
    origins -= starts or 0
    return batch


def sentence_from(annotation: Annotation, start: int = 0, breaks: tuple[int, ...] = ()) -> Sentence:
    """The sentence that an annotation describes, whose text begins at offset `start`."""
    return sentences_of(_placed(pack([annotation]), [start], [breaks]))[0]


def _bunsetsu_of(sentence: Sentence, index: int) -> Bunsetsu:
    return sentence.bunsetsu[index]


def by_document(batches: Iterable[Batch]) -> list[list[Sentence]]:
    """The sentences of each text, from batches in which every text has at least a blank one."""
    documents: list[list[Sentence]] = []
    for batch in batches:
        numbers = batch.sentences["document"].tolist()
        documents += ([] for _ in range(len(documents), numbers[-1] + 1))
        for sentence in sentences_of(batch):
            documents[numbers[sentence._number]].append(sentence)
    return documents
