"""One text's analysis as the columns of numbers that spaCy's `Doc.from_array` takes.

Most texts are short, and there a list costs less than an array.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of
from jpsk.trees.tags import Tag

ATTRIBUTES = "HEAD", "DEP", "POS", "TAG", "LEMMA", "NORM", "MORPH"
_UNSIGNED = (1 << 64) - 1
_NO_SEPARATORS = str.maketrans("=|", "__")
Span = tuple[int, int, int]  # its first and last word, and its label


class Tokens(NamedTuple):
    """A text as spaCy cuts it."""

    words: list[str]
    spaces: list[bool]
    values: Iterable[Any]  # a row for each of ATTRIBUTES
    places: Sequence[int]  # of our words among these


@lru_cache(maxsize=1 << 14)
def _morph(tag: Tag, reading: str) -> str:
    """The features that spaCy's own Japanese tokenizer gives."""
    inflection = ";".join(filter(None, [tag.inflection_type, tag.inflection_form]))
    features = {"Inflection": inflection, "Reading": reading.translate(_NO_SEPARATORS)}
    return "|".join(f"{name}={value}" for name, value in features.items() if value)


class Analysis:
    """Words are numbered through the text. Strings become their numbers in spaCy's vocabulary."""

    def __init__(self, vocab: Any) -> None:
        self._string, self._features = vocab.strings.add, vocab.morphology.add
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.bunsetsu: list[Span] = []
        self.long_words: list[Span] = []
        self.entities: list[Span] = []
        # By bunsetsu: its probability, and how many characters later its head begins.
        self.links: list[tuple[float, int]] = []
        self._distances: list[int] = []  # by word, to its head
        self._columns: list[list[int]] = [[] for _ in ATTRIBUTES[1:]]

    def add(self, batch: Batch) -> None:
        """The text's next batch."""
        sentences = list(batch.sentence_rows("origin", "first_token", "token_stop"))
        (starts, ends), origin = batch.token_bounds_with_breaks, sentences[0][0]
        before, heads = len(self.starts), batch.word_trees.heads.tolist()
        self.starts += [start - origin for start in starts] if origin else starts
        self.ends += [end - origin for end in ends] if origin else ends
        self._distances += [
            0 if head < 0 else head - word
            for _, first, stop in sentences
            for word, head in enumerate(heads[first:stop])
        ]
        for column, values in zip(self._columns, self._values(batch), strict=False):
            column += values
        self._add_bunsetsu(batch, before)
        self._add_entities(batch, before)
        long, firsts = batch.long_words
        words = zip(pairwise((firsts + before).tolist()), long.tokens["tag"].tolist(), strict=True)
        string, tags = self._string, long.tags.tags
        self.long_words += [
            (first, stop - 1, string(tags[tag].pos)) for (first, stop), tag in words
        ]

    def _values(self, batch: Batch) -> list[list[int]]:
        string, trees, pool, tags = (
            self._string,
            batch.word_trees,
            batch.string_pool,
            batch.tags.tags,
        )
        relations, upos = trees.relations.tolist(), trees.upos.tolist()
        numbers = {
            number: string("ROOT" if (name := trees.names[number]) == "root" else name)
            for number in {*relations, *upos}
        }
        rows = list(batch.token_rows(0, None, "tag", "base", "reading", "lemma", "strings_end"))
        bases = [string(pool[start:end]) for _, start, end, _, _ in rows]
        return [
            list(map(numbers.__getitem__, relations)),
            list(map(numbers.__getitem__, upos)),
            [string(tags[row[0]].pos) for row in rows],
            bases,
            [
                string(pool[start:end]) if start < end else base
                for (_, _, _, start, end), base in zip(rows, bases, strict=True)
            ],
            [self._features(_morph(tags[tag], pool[start:end])) for tag, _, start, end, _ in rows],
        ]

    def _add_bunsetsu(self, batch: Batch, before: int) -> None:
        fields = "first_token", "token_stop", "head", "label", "probability"
        rows, (starts, _) = list(rows_of(batch.bunsetsu, *fields)), batch.token_bounds_with_breaks
        self.bunsetsu += [
            (before + first, before + stop - 1, self._string(LABELS[label]))
            for first, stop, _, label, _ in rows
        ]
        self.links += [
            (probability, 0 if head < 0 else starts[rows[first + head][0]] - starts[word])
            for first, stop in batch.sentence_rows("first_bunsetsu", "bunsetsu_stop")
            for word, _, head, _, probability in rows[first:stop]
        ]

    def _add_entities(self, batch: Batch, before: int) -> None:
        """Each takes the words that it touches, but none that the one before it took."""
        layer, (starts, ends), taken = batch.entities, batch.token_bounds, 0
        for start, end, label in rows_of(layer.rows, "start", "end", "label"):
            first, stop = max(bisect_right(ends, start), taken), bisect_left(starts, end)
            if first < stop:
                name, taken = self._string(layer.labels[label]), stop
                self.entities.append((before + first, before + stop - 1, name))

    def as_tokens(self, text: str) -> Tokens:
        if [*self.starts, len(text)] != [0, *self.ends]:
            return self._with_white_space(text)
        words = [text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]
        heads = [distance & _UNSIGNED for distance in self._distances]
        return Tokens(words, [False] * len(words), [heads, *self._columns], range(len(words)))

    def _with_white_space(self, text: str) -> Tokens:
        """Any but the one space that may follow a word is a token, and depends on that word."""
        words, spaces, places, blanks = [], [], [], []
        first, *next_starts = *self.starts, len(text)
        if first:
            words, spaces, blanks = [text[:first]], [False], [0]
        for start, end, next_start in zip(self.starts, self.ends, next_starts, strict=True):
            places.append(len(words))
            words.append(text[start:end])
            spaces.append(text.startswith(" ", end))
            if end + spaces[-1] < next_start:
                blanks.append(len(words))
                words.append(text[end + spaces[-1] : next_start])
                spaces.append(False)
        table = np.zeros((len(ATTRIBUTES), len(words)), np.uint64)
        table[1:, places] = np.array(self._columns, np.uint64)
        heads = [places[word + distance] for word, distance in enumerate(self._distances)]
        table[0, places] = np.subtract(heads, places, dtype=np.int64, casting="unsafe")
        for place in blanks:
            head, relation = (_UNSIGNED, "dep") if place else (1, "dep") if places else (0, "ROOT")
            names = relation, "SPACE", "空白", words[place], words[place]
            table[:, place] = np.array([head, *map(self._string, names), self._features("")], "u8")
        return Tokens(words, spaces, table, places)
