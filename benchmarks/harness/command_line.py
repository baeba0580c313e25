"""The options and the main loop of a benchmark."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

from harness import table
from harness.contest import Contest, hold
from harness.texts import Texts
from harness.workspace import Workspace

QUICK_ROUNDS = 3
Measure = Callable[[Texts], Iterable[Contest]]


def workspace_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--corpus-dir", type=Path, required=True, help="holds gsd/, kwdlc/, wac/ and raw/")
    add("--work-dir", type=Path, required=True, help="keeps the peers and inputs between runs")
    return parser


def workspace_of(options: argparse.Namespace) -> Workspace:
    for folder in ("gsd", "kwdlc", "wac", "raw"):
        if not (options.corpus_dir / folder).is_dir():
            sys.exit(f"{options.corpus_dir} has no folder {folder}")
    return Workspace(options.corpus_dir.resolve(), options.work_dir.resolve())


def main(description: str | None, measures: dict[str, Measure]) -> None:
    """Print the table. The exit status is 1 if jpsk failed, but not if a peer was skipped."""
    parser = workspace_options(description)
    add = parser.add_argument
    add("--only", metavar="NAME[,NAME]", help=f"some of: {', '.join(measures)}")
    add("--quick", action="store_true", help="smaller inputs and fewer rounds")
    add("--rounds", type=int, metavar="N", help="repeat every measure this many times")
    options = parser.parse_args()
    names = options.only.split(",") if options.only else list(measures)
    if unknown := [name for name in names if name not in measures]:
        parser.error(f"no measure named {unknown[0]!r}; choose from {', '.join(measures)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    texts = Texts(workspace_of(options), options.quick)
    if find_spec("scipy"):
        print("scipy is installed, which slows numba's start-up.", file=sys.stderr)

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}. {table.LEGEND}\n")
    print(table.header(*table.COLUMNS), flush=True)
    failures = []
    for contest in (contest for name in names for contest in measures[name](texts)):
        usual_rounds = min(contest.rounds, QUICK_ROUNDS) if options.quick else contest.rounds
        ours, peers = hold(contest, options.rounds or usual_rounds)
        print("\n".join(table.contest_rows(contest, ours, peers)), flush=True)
        if ours.failure:
            failures.append(f"{contest.title}: {ours.failure}")
    if failures:
        sys.exit("\n".join(dict.fromkeys(failures)))
