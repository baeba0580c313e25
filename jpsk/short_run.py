"""The stages for one short text, in arrays that are made once for each thread.

Making a batch's arrays takes several times as long as parsing a sentence. Here the same compiled
steps run in the same order, and their results are copied out as bytes.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.entries import unidic_tags
from jpsk.segmenter.sentences.stage import lay_out
from jpsk.tagger.stage import STRINGS_PER_CHARACTER, Tagged
from jpsk.text.characters import character_table
from jpsk.text.codes import ShortText, from_codes, to_codes
from jpsk.text.units import FoldedWords, Words
from jpsk.trees.batch import Batch, Lent, bundled_stage
from jpsk.trees.records import BUNSETSU, SENTENCE, TOKEN, picker, word_offset

_ROOM, _SENTENCE_SIZE, _TOKEN_SIZE = ShortText.LONGEST + 1, SENTENCE.itemsize, TOKEN.itemsize
_TOKEN_WORDS, _BUNSETSU_WORDS = TOKEN.itemsize // 4, BUNSETSU.itemsize // 4
_STRINGS = STRINGS_PER_CHARACTER * _ROOM
_START, _END = (word_offset(TOKEN, name) for name in ("start", "end"))
_FIRST, _STOP, _HEAD = (word_offset(BUNSETSU, n) for n in ("first_token", "token_stop", "head"))


class ShortBatch(Batch):
    """A finished batch of one text. Its arrays are made when asked for; it keeps no `words`."""

    def __init__(self, text: str, split: bool, tags: Any, *copies: bytearray) -> None:
        self.text, self.split, self.tags = text, split, tags
        self._sentences, self._tokens, self._strings, self._bunsetsu = copies

    codes: Any = cached_property(lambda self: to_codes(self.text))
    documents: Any = cached_property(lambda self: np.array([0, len(self.text) + 1], np.int64))
    sentences: Any = cached_property(lambda self: np.frombuffer(self._sentences, SENTENCE))
    tokens: Any = cached_property(lambda self: np.frombuffer(self._tokens, TOKEN))
    strings: Any = cached_property(lambda self: np.frombuffer(self._strings, np.uint32))
    bunsetsu: Any = cached_property(lambda self: np.frombuffer(self._bunsetsu, BUNSETSU))

    string_pool: Any = cached_property(lambda self: from_codes(memoryview(self._strings)))

    def sentence_rows(self, *names: str) -> Any:
        return picker(SENTENCE, names)(self._sentences)

    def texts_and_heads(self, first: int, stop: int) -> tuple[list[str], list[int]]:
        text, tokens, texts = self.text, memoryview(self._tokens).cast("i"), []
        rows = (
            memoryview(self._bunsetsu)
            .cast("i")[first * _BUNSETSU_WORDS : stop * _BUNSETSU_WORDS]
            .tolist()
        )
        for at in range(0, len(rows), _BUNSETSU_WORDS):
            start = tokens[rows[at + _FIRST] * _TOKEN_WORDS + _START]
            texts.append(text[start : tokens[(rows[at + _STOP] - 1) * _TOKEN_WORDS + _END]])
        return texts, rows[_HEAD::_BUNSETSU_WORDS]


class _Views(NamedTuple):
    """The arrays as a text of so many words sees them."""

    words: Words
    partners: Array
    faces: Array
    order: Array
    tagged: Tagged
    token_bytes: memoryview
    parse: Any


class ShortRun:
    def __init__(self, joiner: Any, segmenter: Any, tagger: Any, parser: Any = None) -> None:
        """`joiner` is the user's, or None for the bundled one."""
        self._joiner = joiner
        self._text, self._words = ShortText(), Words.room_for(_ROOM)
        self._locate, self._tag, self._parser = segmenter.locator(), tagger.filler(), parser
        self._table, self._tags = character_table(), unidic_tags()
        self._documents = [np.array([0, length + 1], np.int64) for length in range(_ROOM)]
        self._sentences, self._bunsetsu = np.zeros(_ROOM, SENTENCE), np.zeros(_ROOM, BUNSETSU)
        self._first_sentences = [self._sentences[:count] for count in range(_ROOM + 1)]
        self._strings = np.zeros(_STRINGS, np.uint32)
        self._bytes = [_bytes_of(a) for a in (self._sentences, self._strings, self._bunsetsu)]
        self._rows = *np.zeros((2, _ROOM), np.int64), np.zeros(_ROOM, np.bool_)
        self._tagged = Tagged.room_for(_ROOM)
        self._views: dict[int, _Views] = {}

    def _views_for(self, count: int) -> _Views:
        starts, ends, (codes, kinds, offsets, keys) = self._words
        folded = FoldedWords(codes, kinds, offsets[: count + 1], keys[:count])
        words = Words(starts[:count], ends[:count], folded)
        partners, order, faces = (array[:count] for array in self._rows)
        tagged = Tagged(*(array[:count] for array in self._tagged))
        given = self._text.room, words, tagged.tokens, self._strings, self._tags, order
        parse = self._parser and self._parser.filler(*given, self._bunsetsu)
        return _Views(words, partners, faces, order, tagged, _bytes_of(tagged.tokens), parse)

    @cached_property
    def _joining(self) -> tuple[Any, ...]:
        from jpsk.joiner.joining import Joined

        joiner = self._joiner or bundled_stage("joiner")
        out = Joined.room_for(_ROOM, _ROOM, _ROOM, len(self._strings))
        written = map(_bytes_of, (out.words, out.strings))
        return *joiner.filler(self._tags, _ROOM, _ROOM), out, *written

    def _tagged_text(self, text: str, split: bool) -> tuple[Array, _Views, Array, int]:
        """Its codes, its words and tokens, its sentences, and the length of its strings."""
        codes = self._text.codes(text)
        length = self._locate(codes, self._words)
        views = self._views.get(length) or self._views.setdefault(length, self._views_for(length))
        words, partners, faces, order, tagged, _, _ = views
        documents, all_sentences = self._documents[len(text)], self._sentences
        count = lay_out(
            self._table, codes, words, documents, split, partners, faces, order, all_sentences
        )
        sentences = self._first_sentences[count]
        size = self._tag(codes, words, sentences, order, tagged, self._strings)
        return codes, views, sentences, size

    def __call__(self, text: str, split: bool) -> Batch | None:
        """None if the text's readings are too long for the room."""
        _, views, sentences, size = self._tagged_text(text, split)
        if size > _STRINGS:
            return None
        found = views.parse(sentences) if views.parse else 0
        sentence_bytes, string_bytes, bunsetsu_bytes = self._bytes
        return ShortBatch(
            text,
            split,
            self._tags,
            bytearray(sentence_bytes[: len(sentences) * _SENTENCE_SIZE]),
            bytearray(views.token_bytes),
            bytearray(string_bytes[: 4 * size]),
            bytearray(bunsetsu_bytes[: 4 * _BUNSETSU_WORDS * found]),
        )

    def lend(self, text: str, long: bool) -> Lent | None:
        """The tokens alone, with no copy made. None as above."""
        codes, views, sentences, size = self._tagged_text(text, True)
        if size > _STRINGS:
            return None
        if not long:
            return self._tags, views.token_bytes, self._bytes[1][: 4 * size]
        tags, join, out, token_bytes, string_bytes = self._joining
        tokens, pool = views.tagged.tokens, self._strings[:size]
        count, size = join(codes, sentences, tokens, pool, Batch.bunsetsu, out)
        return tags, token_bytes[: count * _TOKEN_SIZE], string_bytes[: 4 * size]


def _bytes_of(array: Array) -> memoryview:
    return array.view(np.uint8).data
