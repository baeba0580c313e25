"""Compare the four multi-class methods at labelling dependencies, on gold links of the dev splits.

python benchmarks/labels.py --corpus-dir DIR
"""

import argparse
from pathlib import Path

import numpy as np

from jpsk.formats.corpus import read_corpus
from jpsk.kernel import decode_all
from jpsk.kernel.learning.multiclass import METHODS
from jpsk.kernel.learning.svm_rows import train_row_classes
from jpsk.parser.gold import decisions, project
from jpsk.parser.templates import for_labels, names_in
from jpsk.parser.training import LABELLER
from jpsk.pipeline import tokens_for
from jpsk.trees.annotation import LABELS


def links(corpora: Path, split: str) -> tuple[np.ndarray, np.ndarray]:
    """The row and the label of each gold link."""
    corpus = read_corpus([corpora / name / f"{split}.knp.gz" for name in ("wac", "kwdlc")])
    sentences = [sentence.without_spaces() for sentence in corpus.sentences]
    tagged = tokens_for(sentences, "jpsk")
    trees = project(sentences, tagged)
    rows, questions = decisions(tagged, trees, "stack", "tuned")
    linked = questions["answer"]
    return for_labels("tuned", rows[linked]), trees.labels[questions["modifier"][linked]]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    corpora = arguments.parse_args().corpus_dir
    train, (rows, gold) = links(corpora, "train"), links(corpora, "dev")
    counts = np.bincount(gold, minlength=len(LABELS))
    headings = " | ".join(f"F1 of {name} ({n:,})" for name, n in zip(LABELS, counts, strict=True))
    print(f"| Method | Outputs | Accuracy | {headings} |\n" + "|---" * 7 + "|")
    for method in METHODS:
        model, code = train_row_classes(names_in("tuned"), *train, method, LABELLER)
        found = decode_all(code, model.exact_scores(rows))
        right = np.bincount(gold[found == gold], minlength=len(LABELS))
        f1 = 200 * right / np.maximum(counts + np.bincount(found, minlength=len(LABELS)), 1)
        figures = " | ".join(f"{value:.2f}" for value in (100 * (found == gold).mean(), *f1))
        print(f"| {method} | {code.shape[1]} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
