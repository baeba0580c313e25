"""An output file that grows in steps, and survives being killed at any point.

Rows go to OUT.part. Only once they are on disk does OUT.progress record the file's size and the
lines read. Resuming cuts OUT.part back to that size, so nothing is lost or written twice.
"""

import fcntl
import gzip
import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from jpsk.errors import InputError
from jpsk.files import atomic_write


class Journal:
    """`counts` says what became of the lines read so far. `job` identifies the model and texts."""

    def __init__(self, output: Path, part: BinaryIO, job: str) -> None:
        self.counts: Counter[str] = Counter()
        self._part, self._job = part, job
        self._is_gzipped = output.suffix.lower() == ".gz"
        self._progress = _beside(output, ".progress")
        size = self._resume() if self._progress.exists() else 0
        part.truncate(size)

    def add(self, rows: str, counts: Counter[str]) -> None:
        data = rows.encode()
        # A gzip file may be many members in a row, so each step is whole in itself.
        self._part.write(gzip.compress(data, mtime=0) if self._is_gzipped else data)
        self._part.flush()
        os.fsync(self._part.fileno())
        self.counts += counts
        state = {"job": self._job, "size": self._size(), "counts": self.counts}
        with atomic_write(self._progress) as file:
            file.write(json.dumps(state).encode())

    def _size(self) -> int:
        return os.fstat(self._part.fileno()).st_size

    def _resume(self) -> int:
        advice = "delete it to start again"
        try:
            state = json.loads(self._progress.read_bytes())
            job, size, counts = state["job"], int(state["size"]), Counter(state["counts"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self._progress} is damaged; {advice}") from error
        if job != self._job:
            raise InputError(f"{self._progress} is for other texts, options or teacher; {advice}")
        if size > self._size():
            raise InputError(f"{self._progress} records rows that are gone; {advice}")
        self.counts = counts
        return size


@contextmanager
def journal(output: Path, job: str) -> Iterator[Journal]:
    """`output` appears, whole, when the block succeeds."""
    part = _beside(output, ".part")
    with part.open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{output}: another process is writing it") from None
        yield Journal(output, file, job)
        part.replace(output)
        _beside(output, ".progress").unlink(missing_ok=True)


def _beside(output: Path, suffix: str) -> Path:
    return output.with_name(output.name + suffix)
