"""Running jobs in turns, so that a slow spell of the machine falls on all alike."""

import time
from collections.abc import Callable, Iterator, Sequence


def in_turns[Job](jobs: Sequence[Job], rounds: int) -> Iterator[Job]:
    """Every job once in each round. None always goes first."""
    for turn in range(rounds):
        for place in range(len(jobs)):
            yield jobs[(turn + place) % len(jobs)]


def wall_seconds(jobs: Sequence[Callable[[], object]], rounds: int) -> list[list[float]]:
    """For each job, its time in each round."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for job, times in in_turns(list(zip(jobs, seconds, strict=True)), rounds):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return seconds
