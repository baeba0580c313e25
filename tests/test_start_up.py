"""Whole processes: the two routes to machine code, and what an installed wheel holds."""

import os
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import pytest
from click.testing import CliRunner

from jpsk import cli
from jpsk.native import processors

TESTS = Path(__file__).parent
TEXT = str(TESTS / "accuracy" / "sentences.txt")
COMPILERS = "import sys; assert not {'numba', 'llvmlite'} & set(sys.modules)"
needs_images = pytest.mark.skipif(not processors.level(), reason="numba runs all code here")


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done


@pytest.fixture(scope="module")
def wheel():
    """The installed wheel's files, if it was built from these very sources."""
    for found in distributions(name="jpsk"):
        files = [file for file in found.files or [] if file.parts[0] == "jpsk"]
        sources = {file: TESTS.parent / file for file in files if file.suffix == ".py"}
        if sources and all(
            ours.is_file() and ours.read_bytes() == file.read_binary()
            for file, ours in sources.items()
        ):
            return found
    pytest.skip("needs `pip install .` of this checkout")


@pytest.fixture(scope="module")
def trees():
    return python("-m", "jpsk", "parse", "-fjsonl", TEXT).stdout


@needs_images
def test_numbas_dispatcher_gives_the_same_trees(trees):
    done = python("-m", "jpsk", "parse", "-fjsonl", TEXT, JPSK_DISPATCHER="1")
    assert done.stdout == trees and done.stderr.count(b"compiling") <= 1


def test_the_library_leaves_the_process_as_it_was(trees):
    python(
        "-c",
        "import gc, os, sys, threading, numpy\n"
        "state = lambda: (dict(os.environ), gc.isenabled(), gc.get_threshold(),"
        " gc.get_freeze_count(), threading.active_count(), sys.stdout.encoding)\n"
        "before = state()\n"
        "import jpsk, jpsk.cli\n"
        "jpsk.parse('猫が鳴いた。')\n"
        "assert state() == before\n" + (COMPILERS if processors.level() else ""),
    )


def test_segmenting_loads_no_later_stage():
    imports = python("-X", "importtime", "-m", "jpsk", "segment", TEXT).stderr.decode()
    assert "jpsk.segmenter.model" in imports
    assert not any(name in imports for name in ("jpsk.tagger", "jpsk.parser", "unidic_lite"))


def test_warming_up_prepares_training_too(tmp_path):
    result = CliRunner().invoke(cli.jpsk, ["warm-up"], catch_exceptions=False)
    assert result.stdout == "" and "ready" in result.stderr
    corpus = TESTS.parent / "jpsk" / "experiments" / "model_labelled_sample.knp.gz"
    done = python("-m", "jpsk", "train", "parser", corpus, "--degree=2", "-o", tmp_path / "m.npz")
    assert b"compiling" not in done.stderr


@needs_images
def test_the_wheel_is_tagged_for_its_code(wheel):
    (tag,) = (line for line in wheel.read_text("WHEEL").splitlines() if line.startswith("Tag"))
    assert "linux" in tag and tag.endswith("x86_64")
    levels = [file.suffix[1:] for file in wheel.files if "prebuilt" in file.parts]
    assert len({levels.count(level) for level in processors.LEVELS}) == 1


@needs_images
@pytest.mark.parametrize("level", processors.LEVELS)
def test_the_wheel_gives_the_same_trees_at_each_level(wheel, trees, tmp_path, level):
    """A level above this processor's falls to its own."""
    settings = {"JPSK_CPU": level, "JPSK_CACHE_DIR": str(tmp_path / "cache")}
    done = python("-I", "-m", "jpsk", "parse", "-fjsonl", TEXT, **settings)
    assert (done.stdout, done.stderr) == (trees, b"") and not any(tmp_path.iterdir())


@needs_images
def test_the_wheel_needs_no_compiler_for_any_analysis_or_older_model(wheel, tmp_path):
    code = f"""
import jpsk, sys
from pathlib import Path
from jpsk import rehearsal
for step in rehearsal.ANALYSIS:
    rehearsal.run(step)
for folder in Path(sys.argv[1]).iterdir():
    models = [folder / f"{{kind}}.npz" for kind in ("segmenter", "tagger", "parser")]
    jpsk.Segmenter(models[0]).segment("猫が鳴いた。")
    jpsk.Parser(models).parse(Path(sys.argv[2]).read_text("utf-8") * 200)
{COMPILERS}
"""
    python("-I", "-c", code, TESTS / "released", TEXT, JPSK_CACHE_DIR=str(tmp_path / "cache"))
    assert not any(tmp_path.iterdir())
