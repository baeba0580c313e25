"""The kinds of race that segmenting and parsing share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from harness import trials
from harness.accuracy import Accuracy
from harness.command_line import Measure
from harness.contest import CHARACTERS, MEMORY, WALL_CHARACTERS, Contest, Scored
from harness.texts import Text, Texts
from harness.trials import Trial
from harness.workspace import Command, Workspace

COMMAND_ROUNDS = 3


class Tool(NamedTuple):
    set_up: Callable[[Texts, Text], Trial]
    accuracy: Accuracy

    def on(self, texts: Texts, text: Text) -> Scored:
        return Scored(partial(self.set_up, texts, text), self.accuracy)


def race(
    title: str,
    ours: Tool,
    peers: Mapping[str, Tool],
    inputs: Callable[[Texts], Iterable[Text]],
    rounds: int,
) -> Measure:
    def measure(texts: Texts) -> Iterator[Contest]:
        for text in inputs(texts):
            others = {name: peer.on(texts, text) for name, peer in peers.items()}
            yield Contest(title, text, (CHARACTERS,), rounds, ours.on(texts, text), others)

    return measure


def peer_command(
    stages: Callable[[Workspace], list[Command]],
    accuracy: Accuracy,
    convert: Callable[[str], str] | None = None,
) -> Tool:
    """`convert` gives a line as the peer expects it, and is not timed."""

    def set_up(texts: Texts, text: Text) -> Trial:
        given = texts.converted(text, convert) if convert else text
        return trials.process_after_start(texts, given, trials.fixed(stages(texts.workspace)))

    return Tool(set_up, accuracy)


def commands(
    arguments: str, accuracy: Accuracy, peers: Mapping[str, Tool], millions: float
) -> Measure:
    """One thread against one, on texts of about so many million characters."""
    ours = Tool(partial(_on_threads, arguments, 1), accuracy)
    title = f"`jpsk {arguments}`, one thread, after start-up"
    return race(title, ours, peers, lambda texts: texts.for_commands(millions), COMMAND_ROUNDS)


def threads(arguments: str, millions: float) -> Measure:
    def measure(texts: Texts) -> Iterator[Contest]:
        text, figures = texts.mixed(millions), (WALL_CHARACTERS, MEMORY)
        one, two = (partial(_on_threads, arguments, count, texts, text) for count in (1, 2))
        title = f"`jpsk {arguments}`, two threads, after start-up"
        yield Contest(title, text, figures, COMMAND_ROUNDS, two, {"one thread": one})

    return measure


def _on_threads(arguments: str, count: int, texts: Texts, text: Text) -> Trial:
    pipeline = trials.jpsk_command(*arguments.split(), "--threads", str(count))
    return trials.process_after_start(texts, text, pipeline)
