import doctest
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import jpsk.kernel

ROOT = Path(__file__).resolve().parents[2]


def test_the_docstrings_examples_run():
    modules = pkgutil.walk_packages(jpsk.kernel.__path__, "jpsk.kernel.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "kernel.md"), False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


def test_the_text_classifier_runs_without_scikit_learn_or_scipy():
    script = (
        "import runpy, sys; sys.modules.update(sklearn=None, scipy=None); "
        "runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    command = [sys.executable, "-X", "utf8", "-c", script, ROOT / "examples" / "classify_texts.py"]
    output = subprocess.check_output(command, encoding="utf-8")
    assert output.splitlines()[:2] == ["degree 1: 50% right", "degree 2: 100% right"]
