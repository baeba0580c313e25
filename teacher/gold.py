"""Gold sentences, with the readings that respelling needs."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jpsk.formats.corpus import read_corpus
from jpsk.training.answers import with_trees
from teacher.trees import Tree


class Word(NamedTuple):
    text: str
    reading: str


class Gold(NamedTuple):
    words: tuple[tuple[Word, ...], ...]  # by bunsetsu
    heads: tuple[int, ...]
    labels: str

    def tree(self) -> Tree:
        bunsetsu = tuple("".join(word.text for word in words) for words in self.words)
        return Tree(bunsetsu, self.heads, self.labels)


def read_gold(paths: Iterable[Path]) -> list[Gold]:
    """The trees of the corpora. White space is dropped, as the metrics ignore it."""
    sentences = []
    for path in paths:
        for annotation in with_trees(read_corpus(path), f"corpus {path}"):
            chunks = annotation.chunks
            words = [
                Word("".join(annotation.text[word.start : word.end].split()), word.reading)
                for word in annotation.words
            ]
            firsts = [chunk.first_word for chunk in chunks]
            stops = [*firsts[1:], len(words)]
            grouped = tuple(tuple(words[a:b]) for a, b in zip(firsts, stops, strict=True))
            labels = "".join(chunk.label for chunk in chunks)
            sentences.append(Gold(grouped, tuple(chunk.head for chunk in chunks), labels))
    return sentences
