"""Measure `jpsk adapt`: 50 corrections, the learning curve, and the times.

python benchmarks/adapting.py --corpus-dir DIR --work-dir DIR [fifty] [curve] [times]

The gold trees stand in for a user's corrections. Models are scored from raw text.
"""

import argparse
import random
import sys
import time
from pathlib import Path
from statistics import mean, median

from harness.workspace import Workspace, run
from jpsk.adapting.choosing import least_sure
from jpsk.adapting.facts import analyses
from jpsk.formats import write
from jpsk.parser.gold import links_in
from jpsk.pipeline import Models, Pipeline
from jpsk.training import adapt, train_parser
from jpsk.training.answers import with_trees
from jpsk.training.scores import f1
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.packing import pack

SIZES, SEEDS = (100, 200, 500, 1000, 2000), range(3)
TREES = "cuts", "bunsetsu", "heads", "labels"


def analysed(gold: list[Annotation], model: Models = None) -> list[Annotation]:
    return analyses(Pipeline("parser", model), [sentence.text for sentence in gold])


def spans_in(sentence: Annotation) -> list[tuple[int, int]]:
    return sentence.solid_spans(word[:2] for word in sentence.words)


def score(gold: list[Annotation], model: Models, items=links_in) -> float:
    return f1(list(map(items, gold)), list(map(items, analysed(gold, model)))).value


def wrong(gold: list[Annotation], items=links_in) -> list[Annotation]:
    """The sentences in which the bundled models make an error."""
    pairs = zip(gold, analysed(gold), strict=True)
    return [right for right, found in pairs if set(items(right)) != set(items(found))]


def fifty(space: Workspace, split: str) -> None:
    trees, words = with_trees(space.gold(f"kwdlc/{split}")), space.gold(f"gsd/{split}")
    tagged = [
        Annotation(each.text, tuple(Word(*word[:3]) for word in each.words))
        for each in space.gold("gsd/dev")
    ]
    sources = {
        "KWDLC's trees": wrong(with_trees(space.gold("kwdlc/dev"))),
        "GSD's cuts and tags": wrong(tagged, spans_in),
    }
    print("| 50 wrong sentences of dev | Hold | KWDLC dependency F1 | GSD word F1 |")
    print("|---|---|---|---|")
    print(f"| Before | | {score(trees, None):.2f} | {score(words, None, spans_in):.2f} |")
    for name, errors in sources.items():
        for seed in SEEDS:
            model = adapt(random.Random(seed).sample(errors, 50), only=(*TREES, "tags"))
            scores = f"{score(trees, model):.2f} | {score(words, model, spans_in):.2f}"
            print("| {} | {} of {} | {} |".format(name, *model.report.total, scores), flush=True)
            print(*model.report.problems, sep="\n", file=sys.stderr)


def curve(space: Workspace, split: str) -> None:
    def trained(*splits: str) -> Path:
        def train(path: Path) -> None:
            dev = space.gold("wac/dev")
            train_parser(space.gold(*splits), dev=dev, learner="expanded").save(path)

        return space.once(f"adapting-{len(splits)}.npz", train)

    start, pool = trained("wac/train"), with_trees(space.gold("kwdlc/train"))
    gold = with_trees(space.gold(f"kwdlc/{split}"))
    low, high = score(gold, start), score(gold, trained("wac/train", "kwdlc/train"))
    print(f"Trained on WAC: {low:.2f}. With all {len(pool):,} of KWDLC too: {high:.2f}.\n")
    print("| Sentences | At random | Gap closed | Least sure | Gap closed |\n" + "|---" * 5 + "|")
    for size in SIZES:
        batches = Pipeline("parser", start).batches([each.text for each in pool], split=False)
        chosen = [pool[number] for number in least_sure(batches, size).sentences["document"]]
        cells = []
        for samples in [random.Random(seed).sample(pool, size) for seed in SEEDS], [chosen]:
            value = mean(score(gold, adapt(sample, start, only=TREES)) for sample in samples)
            cells += [f"{value:.2f}", f"{(value - low) / (high - low):.0%}"]
        print(f"| {size:,} | {' | '.join(cells)} |", flush=True)


def times(space: Workspace, split: str) -> None:
    """Of the whole command, from the bundled models to the saved file."""
    gold = with_trees(space.gold("kwdlc/dev"))
    corrections, model = space.work_dir / "corrections.jsonl", space.work_dir / "adapted.npz"
    print("| Sentences | Seconds, the median of three |\n|---|---|")
    for sentences in wrong(gold)[:5], gold[:1000]:
        corrections.write_text(write(pack(sentences), "jsonl"), "utf-8")
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            run([sys.executable, "-m", "jpsk", "adapt", corrections, "-o", model])
            seconds.append(time.perf_counter() - start)
        print(f"| {len(sentences):,} | {median(seconds):.1f} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (fifty, curve, times)}
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("parts", nargs="*", choices=parts)
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    arguments.add_argument("--work-dir", type=Path, required=True)
    arguments.add_argument("--split", choices=["dev", "test"], default="test", help="to score on")
    options = arguments.parse_args()
    options.work_dir.mkdir(parents=True, exist_ok=True)
    space = Workspace(options.corpus_dir, options.work_dir.resolve())
    for name in options.parts or parts:
        parts[name](space, options.split)
        print()


if __name__ == "__main__":
    main()
