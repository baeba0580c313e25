"""jpsk and its peers on one input, taking turns, because a machine's speed drifts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.texts import Text
from harness.trials import Trial, Usage
from harness.turns import in_turns

SetUp = Callable[[], Trial]


class Figure(NamedTuple):
    unit: str
    read: Callable[[Usage], float]


# CPU time counts every thread, so these are speeds for one thread whatever a tool does.
CHARACTERS = Figure("M characters/CPU s", lambda usage: usage.characters / usage.cpu / 1e6)
SENTENCES = Figure("sentences/CPU s", lambda usage: usage.lines / usage.cpu)
WALL_CHARACTERS = Figure("M characters/wall s", lambda usage: usage.characters / usage.wall / 1e6)
SECONDS = Figure("wall s", lambda usage: usage.wall)
MEMORY = Figure("peak MB", lambda usage: usage.peak_bytes / 1e6)


class Contest(NamedTuple):
    title: str
    text: Text
    figures: tuple[Figure, ...]
    rounds: int
    ours: SetUp
    peers: Mapping[str, SetUp]


@dataclass
class Outcome:
    usages: list[Usage] = field(default_factory=list)
    failure: str = ""

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        # A peer can be missing in many ways, and none should stop the others.
        try:
            yield
        except Exception as error:
            self.usages, self.failure = [], f"{type(error).__name__}: {error}"


def hold(contest: Contest, rounds: int) -> tuple[Outcome, dict[str, Outcome]]:
    """jpsk's outcome, and each peer's."""
    ours, peers = Outcome(), {name: Outcome() for name in contest.peers}
    entrants = [(ours, contest.ours), *zip(peers.values(), contest.peers.values(), strict=True)]
    ready = []
    for outcome, set_up in entrants:
        with outcome.noting_failure():
            ready.append((outcome, set_up()))
    for outcome, trial in in_turns(ready, rounds):
        if not outcome.failure:
            with outcome.noting_failure():
                outcome.usages.append(trial())
    return ours, peers
