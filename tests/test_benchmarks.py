"""The parts of the benchmarks whose mistakes would pass for a result."""

import gzip
import os
import sys
from pathlib import Path

import pytest

from jpsk.training.holdout import is_held_out

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

from harness import accuracy, launcher
from harness.contest import CHARACTERS, Ranking
from harness.texts import Texts
from harness.trials import Usage
from harness.workspace import Workspace
from peers import jdepp, jdepp_build


@pytest.mark.parametrize("source", ["fast();", "slow(); slow();"])
def test_a_patch_must_apply_exactly_once(tmp_path, source):
    (tmp_path / "a.cc").write_text(source)
    with pytest.raises(RuntimeError, match="not once"):
        jdepp_build.apply(jdepp_build.Patch("a.cc", "slow();", "fast();"), tmp_path)


@pytest.mark.skipif(not hasattr(os, "wait4"), reason="needs a child's CPU time")
def test_stages_pass_text_through_files_and_their_times_add_up(tmp_path):
    busy = "import time\nwhile time.process_time() < 0.05: pass\n"
    reader = "import os; print(input(), os.lseek(0, 0, os.SEEK_END) > 0)"  # a pipe cannot seek
    stages = [[sys.executable, "-c", busy + code] for code in ("print('cat')", reader)]
    _, cpu, _ = launcher.launch(stages, str(tmp_path / "output"))
    assert cpu >= 0.1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["cat True\n"]


def test_a_link_is_right_only_if_both_spans_are():
    output = "* 0 2D\n猫\tn\nが\tp\n* 1 2D\n庭を\tn\n* 2 -1D\n走る\tv\nEOS\n"
    found = map(accuracy.arcs, jdepp.read_trees(output))
    gold = [("猫が", 3), ("庭", 2), ("を", 3), (" 走る", -1)]
    assert accuracy.f1([accuracy.arcs(gold)], found) == "40.00"


def test_a_ranking_is_against_the_fastest_way_that_ran(tmp_path):
    def taking(seconds):
        return lambda: lambda: Usage(1, 1, seconds, seconds)

    ways = {"slow": taking(3), "broken": lambda: 1 / 0, "fast": taking(2)}
    pairings = Ranking(None, (CHARACTERS,), 2, ways).hold(Workspace(tmp_path, tmp_path), 2)
    assert {each.against for each in pairings} == {"the fastest, fast"}
    assert [bool(each.ours.failure) for each in pairings] == [False, True, False]


def test_chat_is_only_what_the_models_never_saw(tmp_path):
    lines = [f"{number}時に会おう" for number in range(500)]
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "dialog_a.txt.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    found = Texts(Workspace(tmp_path, tmp_path))._held_out("dialog_*")
    assert 0 < len(found) < len(lines)
    assert found == list(filter(is_held_out, lines))
