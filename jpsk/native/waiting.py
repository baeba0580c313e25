"""Telling the user why nothing seems to happen."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from jpsk import cache
from jpsk.progress import progress

estimate = "about 20 s to segment, a minute to parse and two to train"
_announced = threading.Lock()  # taken once, and never released


def announce() -> None:
    """The one notice that a process gives."""
    if sys.stderr and _announced.acquire(blocking=False):
        later = "once" if cache.is_writable() else "every run, as JPSK_CACHE_DIR is not writable"
        with suppress(OSError, ValueError):  # a closed or full standard error
            sys.stderr.write(f"jpsk: compiling for this machine ({later}): {estimate}\n")
            sys.stderr.flush()


@contextmanager
def waiting(name: str) -> Iterator[None]:
    """Give the notice, and on a terminal show what is being built and for how long."""
    announce()
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    bar, done = progress(None, name, bar_format="compiling {desc} {elapsed}"), threading.Event()

    def tick() -> None:
        with bar:
            while not done.wait(0.5):
                bar.update()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
