"""The start-up measures, which are the same for segmenting and parsing.

Run them on an installed wheel. An editable install has nothing compiled beforehand.
"""

from collections.abc import Iterator
from functools import partial

from harness import trials
from harness.contest import MEMORY, Contest, Figure, SetUp
from harness.texts import Texts

FIGURES = Figure("CPU s", lambda usage: usage.cpu), MEMORY


def warm_start(task: str, texts: Texts) -> Iterator[Contest]:
    """`task` names both a command of jpsk's and a function."""
    text = texts.one_line()
    for title, pipeline in [
        (f"Warm start, `jpsk {task}`", trials.jpsk_command(task)),
        (f"Warm start, `jpsk.{task}`", trials.jpsk_function(task)),
    ]:
        ours = partial(trials.process, texts, text, pipeline)
        yield Contest(title, text, FIGURES, 15, ours, _bare_numpy(texts))


def first_run(task: str, texts: Texts) -> Iterator[Contest]:
    text = texts.one_line()
    ours = partial(trials.first_run, text, trials.jpsk_command(task))
    yield Contest(f"Empty cache, `jpsk {task}`", text, FIGURES, 3, ours, _bare_numpy(texts))


def _bare_numpy(texts: Texts) -> dict[str, SetUp]:
    command = trials.python_command("-c", "import numpy; print()")  # a trial must print
    return {"`import numpy`": partial(trials.process, texts, texts.one_line(), command)}
