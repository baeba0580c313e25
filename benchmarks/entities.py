"""Time the entity layer, and the formats that show it, on batches that are already parsed."""

import argparse
from functools import partial
from pathlib import Path

from harness import table
from harness.turns import wall_seconds
from jpsk.formats import Writer
from jpsk.pipeline import Pipeline
from jpsk.text.lines import read_lines
from jpsk.trees.batch import bundled_stage

FORMATS = "cabocha", "knp", "html"


def each(call, batches) -> None:
    for batch in batches:
        call(batch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="Raw text, which may be gzipped.")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    print(table.header("ns a character", "Finding entities", *(f"Writing {x}" for x in FORMATS)))
    calls = [bundled_stage("entities"), *(Writer(name, True).write for name in FORMATS)]
    for file in options.files:
        batches = list(Pipeline("parser").batches(read_lines(file, "utf-8")))
        size = sum(len(batch.text) for batch in batches)
        # A batch keeps its entities, so the writers' best round does not include finding them.
        seconds = wall_seconds([partial(each, call, batches) for call in calls], options.rounds)
        print(table.row(file.name, *(f"{1e9 * min(times) / size:.0f}" for times in seconds)))


if __name__ == "__main__":
    main()
