"""Some texts' analysis as the numbers that spaCy's `Doc.from_array` takes, and then as `Doc`s."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, repeat
from typing import Any

import numpy as np

from jpsk.errors import import_extra
from jpsk.jit import Array
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.records import TOKEN_FIELDS, rows_of
from jpsk.trees.tags import Tag, TagSet

spacy = import_extra("spacy", "spacy")

BUNSETSU, LONG_WORDS = "bunsetsu", "long_words"
_EXTENSION = "._."  # begins the keys under which `span._` keeps its values, and is slow to set them
_OUTSIDE, _BEGINS, _GOES_ON = map(spacy.tokens.Token.iob_strings().index, "OBI")
_NO_SEPARATORS = str.maketrans("=|", "__")
_REMEMBERED = 1 << 16  # entries
# A table has these rows, and a column for each word. It is signed, as heads and offsets are.
_ATTRIBUTES = "TAG", "LEMMA", "NORM", "MORPH", "DEP", "POS", "HEAD", "ENT_IOB", "ENT_TYPE"
_IDS = [spacy.attrs.IDS[name] for name in _ATTRIBUTES]
_ORTH, _TAG, _LEMMA, _NORM, _MORPH, _DEP, _POS, _HEAD, _MARK, _CLASS, _START, _END = range(12)


def _signed(numbers: Iterable[int]) -> Array:
    return np.array(list(numbers), np.uint64).view(np.int64)


@lru_cache(maxsize=1 << 14)
def _morph(tag: Tag, reading: str) -> str:
    """The features that spaCy's own Japanese tokenizer gives."""
    inflection = ";".join(filter(None, [tag.inflection_type, tag.inflection_form]))
    features = {"Inflection": inflection, "Reading": reading.translate(_NO_SEPARATORS)}
    return "|".join(f"{name}={value}" for name, value in features.items() if value)


class Numbers:
    """Puts strings in a vocabulary, and remembers their numbers there."""

    def __init__(self, vocab: Any) -> None:
        self.vocab, string, features = vocab, vocab.strings.add, vocab.morphology.add

        def of_entry(word: str, tags: TagSet, tag: int, strings: str, a: int, b: int) -> bytes:
            """_ORTH to _MORPH. `strings` is the base, then from `a` the reading, `b` the lemma."""
            pos, base, morph = tags.tags[tag].pos, strings[:a], _morph(tags.tags[tag], strings[a:b])
            named = map(string, (word, pos, base, strings[b:] or base))
            return _signed([*named, features(morph)]).tobytes()

        def of_names(names: tuple[str, ...]) -> Array:
            return _signed(map(string, names))

        def of_roles(names: tuple[str, ...]) -> Array:
            return of_names(tuple("ROOT" if name == "root" else name for name in names))

        def of_blank(blank: str, relation: str) -> Array:
            """_ORTH to _POS."""
            named = map(string, (blank, "空白", blank, blank))
            return _signed([*named, features(""), string(relation), string("SPACE")])

        remembered = lru_cache(_REMEMBERED)
        self.of_entry, self.of_blank = remembered(of_entry), remembered(of_blank)
        self.of_names, self.of_roles = remembered(of_names), remembered(of_roles)
        self.of_pos = remembered(lambda tags, tag: string(tags.tags[tag].pos))


class _Spans:
    """They follow one another, and hold all the words."""

    def __init__(self) -> None:
        self.firsts: list[int] = []  # of each, its first word
        self.labels: list[int] = []

    def among(self, first: int, stop: int) -> slice:
        return slice(bisect_left(self.firsts, first), bisect_left(self.firsts, stop))


class Analysis:
    """Words and offsets count through the texts, which are joined by line feeds."""

    def __init__(self, numbers: Numbers, texts: Sequence[str], batches: Iterable[Batch]) -> None:
        """`batches` is one for all the texts, or the windows of the only text."""
        self._numbers, self._texts, self._text = numbers, texts, "\n".join(texts)
        self._bunsetsu, self._long_words = _Spans(), _Spans()
        # By bunsetsu: its offsets, its probability, and how many characters later its head begins.
        self._links: list[tuple[int, int, float, int]] = []
        self._starts: list[int] = []
        tables = list(map(self._add, batches))
        self._table = tables[0] if len(tables) == 1 else np.hstack(tables)

    def _add(self, batch: Batch) -> Array:
        tokens, before = batch.tokens, len(self._starts)
        table = np.zeros((_END + 1, len(tokens)), np.int64)
        table[_START], table[_END] = batch.with_breaks(tokens["start"], tokens["end"])
        if origin := batch.sentences["origin"][0]:
            table[_START:] -= origin
        starts, ends = table[_START:].tolist()
        self._starts += starts
        self._fill_entries(batch, starts, ends, table)
        self._fill_trees(batch, table)
        self._fill_entities(batch, table)
        self._add_bunsetsu(batch, starts, ends, before)
        (long, firsts), spans = batch.long_words, self._long_words
        spans.firsts += (firsts[:-1] + before).tolist()
        spans.labels += map(self._numbers.of_pos, repeat(long.tags), long.tokens["tag"].tolist())
        return table

    def _fill_entries(self, batch: Batch, starts: list[int], ends: list[int], table: Array) -> None:
        entry, text, pool, tags = self._numbers.of_entry, self._text, batch.string_pool, batch.tags
        rows = zip(starts, ends, batch.token_rows(0, None, *TOKEN_FIELDS[2:]), strict=True)
        entries = [
            entry(text[start:end], tags, tag, pool[base:after], reading - base, lemma - base)
            for start, end, (tag, base, reading, lemma, after) in rows
        ]
        table[:_DEP] = np.frombuffer(b"".join(entries), np.int64).reshape(-1, _DEP).T

    def _fill_trees(self, batch: Batch, table: Array) -> None:
        heads, relations, upos, names = batch.word_trees
        roles, firsts = self._numbers.of_roles(names), batch.sentences["first_token"]
        table[_DEP], table[_POS] = roles.take(relations), roles.take(upos)
        places = np.arange(len(heads)) - firsts.repeat(batch.sentences["token_stop"] - firsts)
        np.subtract(heads, places, out=table[_HEAD], where=heads >= 0)

    def _fill_entities(self, batch: Batch, table: Array) -> None:
        """Each takes the words that it touches, but none that the one before it took."""
        (rows, _, labels), tokens, marks, taken = batch.entities, batch.tokens, table[_MARK], 0
        marks.fill(_OUTSIDE)
        if not len(rows):
            return
        classes = self._numbers.of_names(labels).take(rows["label"]).tolist()
        firsts = tokens["end"].searchsorted(rows["start"], "right").tolist()
        stops = tokens["start"].searchsorted(rows["end"]).tolist()
        for touched, stop, label in zip(firsts, stops, classes, strict=True):
            if (first := max(touched, taken)) < stop:
                marks[first:stop], marks[first] = _GOES_ON, _BEGINS
                table[_CLASS, first:stop], taken = label, stop

    def _add_bunsetsu(self, batch: Batch, starts: list[int], ends: list[int], before: int) -> None:
        fields = "first_token", "token_stop", "head", "label", "probability"
        rows, spans = list(rows_of(batch.bunsetsu, *fields)), self._bunsetsu
        labels = self._numbers.of_names(tuple(LABELS)).view(np.uint64).tolist()
        spans.firsts += [before + row[0] for row in rows]
        spans.labels += [labels[row[3]] for row in rows]
        self._links += [
            (
                starts[word],
                ends[word_stop - 1],
                probability,
                0 if head < 0 else starts[rows[first + head][0]] - starts[word],
            )
            for first, stop in batch.sentence_rows("first_bunsetsu", "bunsetsu_stop")
            for word, word_stop, head, _, probability in rows[first:stop]
        ]

    def docs(self) -> Iterator[Any]:
        origins = list(accumulate((len(text) + 1 for text in self._texts), initial=0))
        firsts = [bisect_left(self._starts, origin) for origin in origins]
        # How many characters of words come before each.
        solid = [0, *(self._table[_END] - self._table[_START]).cumsum().tolist()]
        for text, origin, (first, stop) in zip(
            self._texts, origins, pairwise(firsts), strict=False
        ):
            table, spaces, places = self._table[:, first:stop], [False] * (stop - first), None
            if solid[stop] - solid[first] < len(text):
                table, spaces, places = self._with_white_space(table, origin, origin + len(text))
            table = table.view(np.uint64)
            doc = spacy.tokens.Doc(self._numbers.vocab, table[_ORTH].tolist(), spaces)
            doc.from_array(_IDS, table[_TAG:_START].T)
            _set_spans(doc, BUNSETSU, self._bunsetsu, first, stop, places)
            _set_spans(doc, LONG_WORDS, self._long_words, first, stop, places)
            data = doc.user_data
            for start, end, probability, distance in self._links[self._bunsetsu.among(first, stop)]:
                data[_EXTENSION, "probability", start - origin, end - origin] = probability
                data[_EXTENSION, "head_distance", start - origin, end - origin] = distance
            yield doc

    def _with_white_space(
        self, table: Array, origin: int, end: int
    ) -> tuple[Array, list[bool], list[int] | None]:
        """Any but the one space that may follow a word is a token, and depends on that word.

        It returns one text's tokens, which have a space after, and the words' places if they moved.
        """
        count, (starts, ends) = table.shape[1], table[_START:].tolist()
        spaces, blanks = [False] * count, {}  # by the word that each comes before
        for word, (start, stop) in enumerate(zip([origin, *ends], [*starts, end], strict=True)):
            if start < stop:
                if word and self._text[start] == " ":
                    spaces[word - 1], start = True, start + 1
                if start < stop:
                    blanks[word] = self._text[start:stop]
        if not blanks:
            return table, spaces, None
        words = np.arange(count)
        places = words + np.searchsorted(list(blanks), words, "right")
        wider = np.zeros((len(table), count + len(blanks)), np.int64)
        wider[:, places] = table
        wider[_HEAD, places] = places[words + table[_HEAD]] - places
        for earlier, (word, blank) in enumerate(blanks.items()):
            column = wider[:, word + earlier]
            column[:_HEAD] = self._numbers.of_blank(blank, "dep" if count else "ROOT")
            column[_HEAD], column[_MARK] = -1 if word else min(count, 1), _OUTSIDE
            if word < count and table[_MARK, word] == _GOES_ON:
                column[_MARK:_START] = table[_MARK:_START, word]
        spaced = np.zeros(wider.shape[1], bool)
        spaced[places] = spaces
        return wider, spaced.tolist(), places.tolist()


def _set_spans(
    doc: Any, name: str, spans: _Spans, first: int, stop: int, places: list[int] | None
) -> None:
    own = spans.among(first, stop)
    starts = [word - first for word in spans.firsts[own]]
    stops = [*starts[1:], stop - first]
    if places:
        starts, stops = [places[at] for at in starts], [places[at - 1] + 1 for at in stops]
    made = list(map(spacy.tokens.Span, repeat(doc), starts, stops, spans.labels[own]))
    doc.spans[name] = spacy.tokens.SpanGroup(doc, name=name, spans=made)
