"""Labelling raw text, a block of lines at a time."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from teacher.journal import journal
from teacher.model import Teacher
from teacher.texts import read_lines

LABELLED = "labelled"
_TOO_LONG = "too long"
_BLOCK = 2000  # lines; enough to fill batches of like length, and little to lose


def label(
    teacher: Teacher,
    texts: Sequence[Path],
    output: Path,
    max_length: int,
    report: Callable[[str], None],
) -> Counter[str]:
    """Write a row for each usable line, in order, and count what became of all the lines."""
    with journal(output, _job(teacher, texts, max_length)) as written:
        if done := written.counts.total():
            report(f"resuming after {done:,} lines")
        lines = islice(read_lines(texts), done, None)
        while block := list(islice(lines, _BLOCK)):
            started = time.monotonic()
            written.add(*_label_block(teacher, block, max_length))
            speed = len(block) / (time.monotonic() - started)
            report(f"{written.counts.total():,} lines, {speed:.0f} a second")
    return written.counts


def summary(counts: Counter[str]) -> str:
    left_out = [f"{count:,} {fate}" for fate, count in sorted(counts.items()) if fate != LABELLED]
    return f"{counts[LABELLED]:,} sentences labelled; left out: {', '.join(left_out) or 'none'}"


def _label_block(
    teacher: Teacher, lines: Sequence[str | None], max_length: int
) -> tuple[str, Counter[str]]:
    faults = [_fault(line, max_length) for line in lines]
    usable = [line for line, fault in zip(lines, faults, strict=True) if line and not fault]
    trees = teacher.parse(usable)
    counts = Counter(filter(None, faults))
    counts.update(LABELLED if tree else _TOO_LONG for tree in trees)
    return "".join(tree.row() for tree in trees if tree), counts


def _fault(line: str | None, max_length: int) -> str:
    if line is None:
        return "not in UTF-8"
    if not line:
        return "blank"
    if any(character.isspace() for character in line):
        return "with white space"
    if any(character < " " or character == "\ufeff" for character in line):
        return "with control characters"
    return _TOO_LONG if len(line) > max_length else ""


def _job(teacher: Teacher, texts: Sequence[Path], max_length: int) -> str:
    """By content, since line numbers mean nothing once a text has changed."""
    digest = hashlib.sha256(f"{teacher.fingerprint} {max_length}".encode())
    for path in texts:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
