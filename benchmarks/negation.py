"""Score `frame.negated` on 300 model-labelled review sentences. docs/frames.md has the method.

negation_labels.tsv names each sentence by its file and line in text/, with its checksum. Each of
its offsets is in the word of a predicate that the sentence denies.
"""

import argparse
import csv
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness import table
from jpsk.grammar.negation import assertions
from jpsk.pipeline import Pipeline
from jpsk.text.lines import read_lines
from jpsk.training.scores import share

LABELS = Path(__file__).with_name("negation_labels.tsv")


class Labelled(NamedTuple):
    text: str
    sample: str  # "random", or "cued": drawn from those with a string such as ない or ず
    offsets: list[int]


def labelled(folder: Path) -> Iterator[Labelled]:
    lines_of = cache(lambda name: read_lines(folder / f"{name}.txt.gz", "utf-8"))
    for row in csv.DictReader(LABELS.read_text("utf-8").splitlines(), delimiter="\t"):
        text = lines_of(row["file"])[int(row["line"]) - 1]
        if zlib.crc32(text.encode()) != int(row["crc32"], 16):
            raise SystemExit(
                f"line {row['line']} of {row['file']} is not the one that was labelled"
            )
        yield Labelled(text, row["sample"], list(map(int, row["offsets"].strip("-").split())))


def denied_spans(pipeline: Pipeline, text: str) -> list[range]:
    """The words of the negated frames, less those that only pass their denial to the one before."""
    (batch,) = pipeline.batches([text], split=False)
    (words, facts, _), frames = assertions(batch), batch.frames.rows
    return [
        range(word["start"], batch.tokens["end"][fact["change"]] if fact["change"] else word["end"])
        for number in frames["bunsetsu"][frames["negated"] != 0]
        for word, fact in [(words[number], facts[number])]
        if not fact["joins"]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus-dir", type=Path, required=True, help="holds text/")
    parser.add_argument("--errors", action="store_true", help="list the sentences with any")
    options, pipeline = parser.parse_args(), Pipeline("parser")
    measures: dict[str, list[tuple[int, int]]] = {}
    for text, sample, offsets in labelled(options.corpus_dir / "text"):
        spans = denied_spans(pipeline, text)
        right = sum(any(offset in span for offset in offsets) for span in spans)
        is_right = right == len(spans) == len(offsets)
        for name, counts in {
            "Precision": (right, len(spans)),
            "Recall": (right, len(offsets)),
            "F1": (2 * right, len(spans) + len(offsets)),
            f"Sentences with no error, {sample}": (is_right, 1),
        }.items():
            measures.setdefault(name, []).append(counts)
        if options.errors and not is_right:
            print(text, offsets, [text[span.start : span.stop] for span in spans])
    print(table.header("Measure", "%", "95% interval", "Counts"))
    for name, counts in measures.items():
        (value, low, high), totals = share(counts), map(sum, zip(*counts, strict=True))
        print(
            table.row(
                name, f"{value:.1f}", f"{low:.1f} to {high:.1f}", " of ".join(map(str, totals))
            )
        )


if __name__ == "__main__":
    main()
