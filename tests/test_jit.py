import os
import subprocess
import sys

import numpy as np
import pytest

from jpsk.jit import jit_in_place, specialized

CALLER = """
from jpsk.jit import jit
{statement}

@jit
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
    ("statement", "name"),
    [
        ("from fresh.folder.middle import (\n    DIGIT,\n)", "DIGIT"),
        ("from .folder import middle", "middle.DIGIT"),
    ],
)
def test_the_cache_follows_a_new_packages_imports(tmp_path, statement, name):
    folder = tmp_path / "fresh" / "folder"
    folder.mkdir(parents=True)
    (folder.parent / "caller.py").write_text(CALLER.format(statement=statement, name=name))
    (folder / "middle.py").write_text("from fresh.folder.deep import DIGIT")
    code = "from fresh.caller import answer; print(answer())"
    for digit, compiles in (1, True), (1, False), (2, True):
        (folder / "deep.py").write_text(f"DIGIT = {digit}")
        assert run(code, tmp_path) == (f"{digit}0", compiles)


def test_the_users_own_numba_code_is_left_alone(tmp_path):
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
