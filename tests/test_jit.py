import math
import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from jpsk.jit import jit_in_place, specialized
from jpsk.native import loader, processors

needs_images = pytest.mark.skipif(not processors.level(), reason="numba runs all code here")

CALLER = """
from jpsk.jit import {decorator}
{statement}

@{decorator}
def answer():
    return 10 * {name}
"""


def run(code, folder):
    environment = os.environ | {"JPSK_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), "compiling" in done.stderr


@pytest.mark.parametrize(
    ("decorator", "statement", "name"),
    [
        ("jit", "from fresh.folder.middle import (\n    DIGIT,\n)", "DIGIT"),
        ("jit_in_place", "from .folder import middle", "middle.DIGIT"),
    ],
)
def test_the_cache_follows_a_new_packages_imports(tmp_path, decorator, statement, name):
    folder = tmp_path / "fresh" / "folder"
    folder.mkdir(parents=True)
    (folder.parent / "caller.py").write_text(
        CALLER.format(decorator=decorator, statement=statement, name=name)
    )
    (folder / "middle.py").write_text("from fresh.folder.deep import DIGIT")
    code = "from fresh.caller import answer; print(answer())"
    for digit, compiles in (1, True), (1, False), (2, True):
        (folder / "deep.py").write_text(f"DIGIT = {digit}")
        assert run(code, tmp_path) == (f"{digit}0", compiles)


def test_the_users_own_numba_code_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("JPSK_DISPATCHER", "1")  # or an installed wheel would compile nothing
    code = """
import numba
from numba.core import event
settings = lambda: (numba.config.CACHE_DIR, sum(event._registered.values(), []))
before = settings()
from jpsk.text.units import fold_words
fold_words(["a"])
assert settings() == before
made = {}
exec("def f(x): return x + 1", made)
print(numba.njit(made["f"])(1))
"""
    assert [run(code, tmp_path) for _ in range(2)] == [("2", True), ("2", False)]


def test_in_tests_a_specialized_call_checks_its_types():
    @specialized
    @jit_in_place
    def last(values):
        return values[-1]

    assert last(np.arange(6)) == 5
    with pytest.raises(TypeError, match="was compiled for"):
        last(np.arange(6)[::2])


class Mixed(NamedTuple):
    records: np.ndarray
    grid: np.ndarray
    is_on: bool
    numbers: tuple


@jit_in_place
def mix(mixed, out):
    small, wide, half = mixed.numbers
    for row in range(len(out)):
        out[row] = np.exp(mixed.grid[row, 1] * half) + mixed.records[row]["b"] + small
    return len(out), out.sum(), not mixed.is_on, wide


@needs_images
@pytest.mark.parametrize("step", [1, -2])
def test_an_image_takes_and_gives_what_numbas_dispatcher_does(step):
    records = np.array([(1, 2), (3, -4)] * 3, [("a", "u1"), ("b", "i4")])[::step]
    grid = np.arange(12.0).reshape(6, 2)[::step]
    mixed = Mixed(records, grid, np.True_, (np.int8(-3), np.uint64(2**63 + 1), np.float32(0.5)))
    ours, theirs = np.zeros((2, len(grid)))
    assert mix(mixed, ours) == loader.dispatcher(mix.__wrapped__, False)(mixed, theirs)
    assert ours.tolist() == theirs.tolist() and ours.all()
    assert type(mix.variant(loader.kind_of((mixed, ours)))) is type(len)


@needs_images
def test_a_read_only_array_needs_no_code_of_its_own(monkeypatch):
    monkeypatch.delenv("JPSK_CHECK_TYPES")

    @jit_in_place
    def first(values):
        return values[0]

    quick = specialized(first)
    assert [
        quick(np.ones(1, "u1")),
        quick(np.frombuffer(b"a", "u1")),
        first(np.frombuffer(b"b", "u1")),
    ] == [1, 97, 98]
    assert first.variant.cache_info().currsize == 1
    with pytest.raises(TypeError, match="cannot take a str"):
        first("a")


@needs_images
def test_an_error_in_an_image_is_raised():
    @jit_in_place
    def positive(number):
        if number < 0:
            raise ValueError("negative")

    assert positive(1) is None
    with pytest.raises(RuntimeError, match="positive failed"):
        positive(-1)


def test_what_needs_numbas_own_library_runs_through_numba():
    @jit_in_place
    def gamma(number):
        return math.gamma(number)

    assert gamma(5.0) == 24


def test_a_processor_gets_only_a_level_that_it_has_all_of(monkeypatch):
    monkeypatch.delenv("JPSK_CPU", raising=False)
    every = set(" ".join(processors.LEVELS.values()).split())
    lacking = {"": "-v4", "avx512vl": "-v3", "bmi2": "-v2", "AVX2": "-v2", "popcnt": ""}
    for feature, level in lacking.items():
        assert processors.best_level(every - {feature}) == f"x86-64{level}"
    monkeypatch.setenv("JPSK_CPU", "x86-64-v4")
    assert processors.best_level(every - {"fma"}) == "x86-64-v2"
