"""Time each command on a column of a CSV file, beside the same text as lines."""

import csv
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from harness import trials
from harness.command_line import main
from harness.contest import MEMORY, SECONDS, Contest
from harness.texts import Text, Texts
from harness.workspace import read_lines, write_lines

ROWS, QUICK_ROWS = (100_000, 1_000_000), (20_000,)  # two sizes, to show that memory stays level
MEGABYTES, QUICK_MEGABYTES = 20, 2  # of distinct sentences, which then repeat
ROUNDS = 3
# What each command is given for the table, and for the lines.
FORMATS = {
    "segment": ([], []),
    "tag": ([], []),
    "parse": (["-f", "csv"], ["-f", "jsonl"]),
}


def write_table(lines: Path, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "date", "text"])
        writer.writerows((at, "2024-01-01", line) for at, line in enumerate(read_lines(lines)))


def on_table(texts: Texts, *arguments: str) -> trials.Pipeline:
    def pipeline(lines: Path) -> list:
        table = texts.workspace.once(f"{lines.stem}.csv", partial(write_table, lines))
        return trials.jpsk_command(*arguments, "--column", "text")(table)

    return pipeline


def sample(texts: Texts, rows: int) -> Text:
    distinct = texts.spliced(QUICK_MEGABYTES if texts.quick else MEGABYTES)

    def write(path: Path) -> None:
        write_lines(path, islice(cycle(distinct.lines()), rows))

    path = texts.workspace.once(f"rows-{rows}.txt", write)
    source = f"{distinct.source}; they repeat after {distinct.size[1]:,} rows"
    return Text(f"{rows:,} spliced rows", path, source)


def measure(command: str, texts: Texts) -> Iterator[Contest]:
    for_table, for_lines = ([command, *options] for options in FORMATS[command])
    for rows in QUICK_ROWS if texts.quick else ROWS:
        text = sample(texts, rows)
        run = partial(trials.process, texts, text)
        ours = partial(run, on_table(texts, *for_table))
        peers = {f"`{' '.join(for_lines)}` on lines": partial(run, trials.jpsk_command(*for_lines))}
        title = f"`{' '.join(for_table)} --column`"
        yield Contest(title, text, (SECONDS, MEMORY), ROUNDS, ours, peers)


if __name__ == "__main__":
    main(__doc__, {command: partial(measure, command) for command in FORMATS})
