"""The options and the main loop of a benchmark."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path

from harness import table
from harness.contest import Contest, Ranking
from harness.texts import Texts
from harness.workspace import Workspace

QUICK_ROUNDS = 3
Measure = Callable[[Texts], Iterable[Contest | Ranking]]


def _workspace_of(options: argparse.Namespace) -> Workspace:
    for folder in ("gsd", "kwdlc", "wac", "raw"):
        if not (options.corpus_dir / folder).is_dir():
            sys.exit(f"{options.corpus_dir} has no folder {folder}")
    return Workspace(options.corpus_dir.resolve(), options.work_dir.resolve())


def main(
    description: str | None, usual: dict[str, Measure], extra: dict[str, Measure] | None = None
) -> None:
    """Print the table. The exit status is 1 if jpsk failed, but not if a peer was skipped."""
    measures = usual | (extra or {})
    on_request = f"; and, run only when named: {', '.join(extra)}" if extra else ""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--corpus-dir", type=Path, required=True, help="holds gsd/, kwdlc/, wac/, raw/ and text/")
    add("--work-dir", type=Path, required=True, help="keeps the peers and inputs between runs")
    add("--only", metavar="NAME[,NAME]", help=f"some of: {', '.join(usual)}{on_request}")
    add("--quick", action="store_true", help="smaller inputs and fewer rounds")
    add("--rounds", type=int, metavar="N", help="repeat every measure this many times")
    options = parser.parse_args()
    names = options.only.split(",") if options.only else list(usual)
    if unknown := [name for name in names if name not in measures]:
        parser.error(f"no measure named {unknown[0]!r}; choose from {', '.join(measures)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    texts = Texts(_workspace_of(options), options.quick)

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}. {table.LEGEND}\n")
    print(table.header(*table.COLUMNS), flush=True)
    inputs, pairings = [], []
    for contest in (contest for name in names for contest in measures[name](texts)):
        usual_rounds = min(contest.rounds, QUICK_ROUNDS) if options.quick else contest.rounds
        results = contest.hold(texts.workspace, options.rounds or usual_rounds)
        for figure, pairing in product(contest.figures, results):
            print(table.pairing_row(pairing, contest.text, figure), flush=True)
        inputs.append(contest.text)
        pairings += results
    if any(each.ours.accuracy for each in pairings):
        print(f"\n{table.ACCURACY_LEGEND}")
    print("", *table.text_rows(dict.fromkeys(inputs)), sep="\n")
    failures = [f"{each.title}: {each.ours.failure}" for each in pairings if each.ours.failure]
    if failures:
        sys.exit("\n".join(dict.fromkeys(failures)))
