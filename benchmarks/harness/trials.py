"""The ways to run a tool once and measure it. Each warms the tool up, then returns the trial."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from harness.texts import Text, Texts
from harness.workspace import BENCHMARKS, Command, failure

Pipeline = Callable[[Path], list[Command]]  # given the input file, which is also standard input


class Usage(NamedTuple):
    characters: int
    lines: int
    wall: float  # seconds
    cpu: float
    peak_bytes: int = 0


Trial = Callable[[], Usage]


def call(
    texts: Texts,
    text: Text,
    work: Callable[[Any], object],
    arrange: Callable[[list[str]], Any] = list,
) -> Trial:
    """One pass of `work` over the text in this process. Arranging its input is not timed."""
    work(arrange(texts.warm_up().lines()))
    return lambda: _timed(text, partial(work, arrange(text.lines())))


def call_each(
    texts: Texts,
    text: Text,
    work: Callable[[str], object],
    arrange: Callable[[list[str]], list[str]] = list,
) -> Trial:
    """Like `call`, with one call a line."""
    return call(texts, text, lambda lines: [work(line) for line in lines], arrange)


def process(texts: Texts, text: Text, pipeline: Pipeline, **environment: str) -> Trial:
    """A new process, from file to file."""
    _launch(texts.warm_up(), pipeline, environment)
    return lambda: _launch(text, pipeline, environment)


def process_after_start(texts: Texts, text: Text, pipeline: Pipeline) -> Trial:
    """Like `process`, less the time that the same command takes on one line."""
    return _after_start(texts, text, lambda each: _launch(each, pipeline, {}))


def jpsk_in_process(texts: Texts, text: Text, *arguments: str) -> Trial:
    """jpsk's command with no process to start, whose varying time would drown a short text's."""
    from jpsk.cli import jpsk

    def run(each: Text) -> Usage:
        with tempfile.TemporaryDirectory(dir=each.path.parent) as folder:
            words = [*arguments, str(each.path), "-o", f"{folder}/output"]
            return _timed(each, partial(jpsk.main, words, standalone_mode=False))

    return _after_start(texts, text, run)


def first_run(text: Text, pipeline: Pipeline) -> Trial:
    """A process of jpsk's that finds nothing compiled."""

    def trial() -> Usage:
        with tempfile.TemporaryDirectory(dir=text.path.parent) as empty:
            return _launch(text, pipeline, {"JPSK_CACHE_DIR": empty})

    return trial


def jpsk_command(*arguments: str) -> Pipeline:
    return lambda path: [[Path(sys.executable).with_name("jpsk"), *arguments, path]]


def jpsk_function(name: str) -> Pipeline:
    return python_command("-c", f"import jpsk; print(jpsk.{name}(input()))")


def python_command(*arguments: str | Path) -> Pipeline:
    return fixed([[sys.executable, *arguments]])


def fixed(commands: list[Command]) -> Pipeline:
    """A pipeline that reads standard input."""
    return lambda _: commands


def _timed(text: Text, work: Callable[[], object]) -> Usage:
    size = text.size
    gc.collect()
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    usage = Usage(*size, time.perf_counter() - wall, time.process_time() - cpu)
    del result  # held until now, so that freeing it is not timed
    return usage


def _after_start(texts: Texts, text: Text, run: Callable[[Text], Usage]) -> Trial:
    run(texts.warm_up())

    def trial() -> Usage:
        start, whole = run(texts.one_line()), run(text)
        return whole._replace(wall=whole.wall - start.wall, cpu=whole.cpu - start.cpu)

    return trial


def _launch(text: Text, pipeline: Pipeline, environment: dict[str, str]) -> Usage:
    commands = [[str(word) for word in command] for command in pipeline(text.path)]
    launcher: Command = [sys.executable, "-I", "-S", BENCHMARKS / "harness" / "launcher.py"]
    with text.path.open("rb") as source, tempfile.NamedTemporaryFile(dir=text.path.parent) as sink:
        result = subprocess.run(
            [*launcher, json.dumps(commands), sink.name],
            stdin=source,
            capture_output=True,
            env=os.environ | environment,
        )
        if result.returncode:
            raise failure(Path(commands[-1][0]).name, result.stderr)
        if not Path(sink.name).stat().st_size:
            raise RuntimeError(f"{Path(commands[-1][0]).name} printed nothing")
    return Usage(*text.size, *json.loads(result.stdout))
