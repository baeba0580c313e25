"""The start-up measures, which are the same for segmenting and parsing."""

from collections.abc import Iterator
from functools import partial

from harness import trials
from harness.contest import MEMORY, SECONDS, Contest
from harness.texts import Texts
from harness.workspace import BENCHMARKS


def warm_start(task: str, texts: Texts) -> Iterator[Contest]:
    """`task` names both a command of jpsk's and a function."""
    text = texts.one_line()
    start = partial(trials.process, texts, text)
    bare = trials.python_command(BENCHMARKS / "harness" / "bare_numba.py")
    cache = str(texts.workspace.work_dir / "numba-cache")
    peers = {"bare numba process": partial(start, bare, NUMBA_CACHE_DIR=cache)}
    for title, pipeline in [
        (f"Warm start, `jpsk {task}`", trials.jpsk_command(task)),
        (f"Warm start, `jpsk.{task}`", trials.jpsk_function(task)),
    ]:
        yield Contest(title, text, (SECONDS, MEMORY), 5, partial(start, pipeline), peers)


def first_run(task: str, texts: Texts) -> Iterator[Contest]:
    text = texts.one_line()
    ours = partial(trials.first_run, text, trials.jpsk_command(task))
    yield Contest(f"Very first run, `jpsk {task}`", text, (SECONDS, MEMORY), 1, ours, {})
