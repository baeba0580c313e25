"""jpsk and its peers on one input, taking turns, because a machine's speed drifts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from harness.accuracy import Accuracy
from harness.texts import Text
from harness.trials import Trial, Usage
from harness.turns import in_turns
from harness.workspace import Workspace

SetUp = Callable[[], Trial]


class Figure(NamedTuple):
    unit: str
    read: Callable[[Usage], float]


# CPU time counts every thread, so these are speeds for one thread whatever a tool does.
CHARACTERS = Figure("M characters/CPU s", lambda usage: usage.characters / usage.cpu / 1e6)
WALL_CHARACTERS = Figure("M characters/wall s", lambda usage: usage.characters / usage.wall / 1e6)
SECONDS = Figure("wall s", lambda usage: usage.wall)
MEMORY = Figure("peak MB", lambda usage: usage.peak_bytes / 1e6)


@dataclass(frozen=True)
class Scored:
    """A set-up for a tool whose accuracy goes beside its speed."""

    set_up: SetUp
    accuracy: Accuracy

    def __call__(self) -> Trial:
        return self.set_up()


@dataclass
class Outcome:
    usages: list[Usage] = field(default_factory=list)
    accuracy: str = ""
    failure: str = ""

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        # A peer can be missing in many ways, and none should stop the others.
        try:
            yield
        except Exception as error:
            self.usages, self.failure = [], f"{type(error).__name__}: {error}"


class Pairing(NamedTuple):
    """What a row of the table compares."""

    title: str
    ours: Outcome
    against: str = ""
    theirs: Outcome | None = None


class Contest(NamedTuple):
    title: str
    text: Text
    figures: tuple[Figure, ...]
    rounds: int
    ours: SetUp
    peers: Mapping[str, SetUp]

    def hold(self, workspace: Workspace, rounds: int) -> list[Pairing]:
        ours, *theirs = _race([self.ours, *self.peers.values()], workspace, rounds)
        peers = zip(self.peers, theirs, strict=True)
        return [Pairing(self.title, ours, *peer) for peer in peers] or [Pairing(self.title, ours)]


class Ranking(NamedTuple):
    """Several ways to run jpsk, each against whichever takes the least CPU time."""

    text: Text
    figures: tuple[Figure, ...]
    rounds: int
    ways: Mapping[str, SetUp]

    def hold(self, workspace: Workspace, rounds: int) -> list[Pairing]:
        raced = _race(list(self.ways.values()), workspace, rounds)
        outcomes = dict(zip(self.ways, raced, strict=True))
        best = min(outcomes, key=lambda way: _cpu_seconds(outcomes[way]))
        fastest = f"the fastest, {best}", outcomes[best]
        return [Pairing(way, outcome, *fastest) for way, outcome in outcomes.items()]


def _cpu_seconds(outcome: Outcome) -> float:
    return median([usage.cpu for usage in outcome.usages] or [float("inf")])


def _race(set_ups: list[SetUp], workspace: Workspace, rounds: int) -> list[Outcome]:
    outcomes, ready = [Outcome() for _ in set_ups], []
    for outcome, set_up in zip(outcomes, set_ups, strict=True):
        with outcome.noting_failure():
            if isinstance(set_up, Scored):
                outcome.accuracy = set_up.accuracy.cell(workspace)
            ready.append((outcome, set_up()))
    for outcome, trial in in_turns(ready, rounds):
        if not outcome.failure:
            with outcome.noting_failure():
                outcome.usages.append(trial())
    return outcomes
