"""Score frames against the corpora's <rel> tags, beside reading the particle alone."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import table
from jpsk.formats.corpus import read_corpus
from jpsk.frames import attributes, markers
from jpsk.frames.evaluation import facts_of_frames, score_facts
from jpsk.frames.gold import Fact, parsed, with_relations
from jpsk.pipeline import Pipeline
from jpsk.trees.batch import Batch

OVERT = {"が": "ガ", "を": "ヲ", "に": "ニ", "には": "ニ", "にも": "ニ"}
OVERT |= {
    "と": "ト",
    "で": "デ",
    "では": "デ",
    "から": "カラ",
    "へ": "ヘ",
    "より": "ヨリ",
    "まで": "マデ",
}
WITH_TOPICS = OVERT | {"は": "ガ", "も": "ガ"}


def by_particle(cases: dict[str, str], batch: Batch) -> Iterator[list[Fact]]:
    """Each bunsetsu with one of these particles is an argument of its head, if that is a predicate.

    It has the stage's own trees and predicates, so compound particles such as によって are no ニ.
    """
    _, _, values, nodes = attributes.describe(batch)
    found = [cases.get(markers.MARKERS[marker]) for marker in values[:, attributes.MARKER]]
    heads, is_predicate = nodes["head"].tolist(), nodes["is_predicate"].tolist()
    for first, stop in batch.sentence_rows("first_bunsetsu", "bunsetsu_stop"):
        yield [
            Fact(heads[number], found[number], number)
            for number in range(first, stop)
            if found[number] and heads[number] >= 0 and is_predicate[heads[number]]
        ]


FINDERS = {
    "The particle alone": partial(by_particle, OVERT),
    "The same, with は and も as ガ": partial(by_particle, WITH_TOPICS),
    "jpsk": facts_of_frames,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, nargs="+", help="KNP files, such as kwdlc/test.knp.gz"
    )
    for path in parser.parse_args().corpora:
        gold = with_relations(read_corpus(path))
        batches = list(parsed(Pipeline("parser"), gold))
        print(table.header(f"F1 on {path}", "Linked", "In the sentence", "All cases"))
        for name, find in FINDERS.items():
            scores = score_facts(gold, batches, find).values()
            print(table.row(name, *("{:.1f} ({:.1f} to {:.1f})".format(*each) for each in scores)))
        print()


if __name__ == "__main__":
    main()
