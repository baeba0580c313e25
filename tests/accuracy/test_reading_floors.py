"""Floors under the bundled readings."""

import runpy
from pathlib import Path

import pytest

import jpsk
from jpsk.readings.scoring import are_right, read_by

BENCHMARK = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "readings.py")
SUDACHI_WRONG = 0.232  # of JSUT's test sentences, which is fewer than with IPADIC


@pytest.mark.parametrize(("name", "floor"), [("ROHAN", 0.87), ("JSUT", 1 - 0.75 * SUDACHI_WRONG)])
def test_whole_sentences(shared, name, floor):
    gold = BENCHMARK["gold_of"](shared / "corpora", name, "test")
    assert sum(are_right(gold, read_by(jpsk.Tagger(), gold))) >= floor * len(gold)


def test_everyday_readings(shared):
    results = BENCHMARK["everyday"](jpsk.Tagger(), shared / "inputs" / "everyday.jsonl")
    assert sum(results) >= 0.75 * len(results) > 0
