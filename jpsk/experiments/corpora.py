"""The sentences that the experiments train and test on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jpsk.formats.corpus import read_corpus
from jpsk.training.answers import with_trees, with_words
from jpsk.training.sources import ensure
from jpsk.trees.annotation import Annotation

SAMPLE = Path(__file__).with_name("model_labelled_sample.knp.gz")
_KYOTO_STYLE = "wac", "kwdlc"
_TEST_EVERY = 4


class Dataset(NamedTuple):
    train: list[Annotation]  # shuffled, so that any first part is a fair sample
    test: list[Annotation]
    description: str


def public_dataset(folder: Path | None, mirror: str | None = None) -> Dataset:
    corpora = [ensure(name, folder, mirror) for name in _KYOTO_STYLE]
    return _dataset(
        _read([paths["train"] for paths in corpora]),
        _read([paths["test"] for paths in corpora]),
        "The data are Kyoto University's Wikipedia Annotated Corpus and Web Document Leads Corpus "
        "(KWDLC), pooled in their own train and test splits. The paper used newspaper text with "
        "the same annotation standard, which is not free. Accuracy, the counts of support "
        "vectors, features and subsets, and the length of a sentence all depend on the corpus, "
        "so compare those loosely.",
    )


def own_dataset(train: Sequence[Path], test: Sequence[Path], encoding: str) -> Dataset:
    names = [", ".join(path.name for path in paths) for paths in (train, test)]
    return _dataset(
        _read(train, encoding),
        _read(test, encoding),
        f"The data are {names[0]} for training and {names[1]} for testing. Accuracy and the "
        "counts depend on the corpus; the paper used the Kyoto Corpus of newspaper text.",
    )


def sample_dataset() -> Dataset:
    train = _read([SAMPLE])
    test = train[::_TEST_EVERY]
    del train[::_TEST_EVERY]
    return _dataset(
        train,
        test,
        "These figures are only a demonstration. The data are a small model-labelled sample: "
        "sentences written by a language model and labelled by jpsk's own parser.",
    )


def _read(paths: Sequence[Path], encoding: str = "utf-8") -> list[Annotation]:
    role = f"corpus {paths[0]}"
    return with_trees(with_words(read_corpus(paths, encoding), role), role)


def _dataset(train: list[Annotation], test: list[Annotation], description: str) -> Dataset:
    order = np.random.default_rng(0).permutation(len(train))
    return Dataset([train[number] for number in order], test, description)
