import tracemalloc
from pathlib import Path

import pytest

import jpsk
from jpsk.adapting.choosing import least_sure, worths_of
from jpsk.formats import write
from jpsk.pipeline import Pipeline
from jpsk.training import read_corpus
from jpsk.trees.results import sentences_of

SAMPLE = Path(jpsk.__file__).parent / "experiments" / "model_labelled_sample.knp.gz"


@pytest.fixture(scope="module")
def texts():
    return [each.text for each in read_corpus(SAMPLE).sentences]


def chosen(texts, count):
    return [it.text for it in sentences_of(least_sure(Pipeline("parser").batches(texts), count))]


def test_it_takes_the_most_doubtful_in_any_batches(texts):
    pipeline = Pipeline("parser")
    (batch,) = pipeline.batches(texts)
    every = [each.text for each in sentences_of(batch)]
    expected = [every[number] for number in sorted((-worths_of(batch)).argsort()[:5])]
    assert chosen(texts, 5) == expected
    singly = (each for text in texts for each in pipeline.batches([text]))
    assert [each.text for each in sentences_of(least_sure(singly, 5))] == expected


def test_near_duplicates_count_once(texts):
    (hardest,) = chosen(texts, 1)
    copies = [f"{number}、{hardest}" for number in range(20)]
    found = chosen([*copies, *texts, hardest], 5)
    assert len(found) == 5 and sum(hardest in text for text in found) == 1


def test_sentences_keep_their_lines_and_offsets():
    batch = least_sure(Pipeline("parser").batches(["", "はい。 黒い目の猫と犬を見た。"]), 1)
    assert write(batch, "knp").startswith("# S-ID:2-4\n")
    assert chosen(["", " ", "猫"], 10**12) == ["猫"]
    assert chosen([], 3) == []


def test_memory_does_not_grow_with_the_text(texts):
    def peak(repeats):
        tracemalloc.start()
        least_sure((it for _ in range(repeats) for it in pipeline.batches(texts)), 3)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    pipeline = Pipeline("parser")
    peak(1)
    assert peak(30) < 1.5 * peak(3)
