"""Accuracy on everyday Japanese, none of which the bundled models were trained on.

python benchmarks/everyday.py --corpus-dir DIR [--cases FILE] [--model FILE]... [--show]
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import jpsk
from jpsk.lexicon.mecab import mecab_fields
from jpsk.text.lines import read_lines
from jpsk.training.holdout import is_held_out
from jpsk.training.respelling import respelt
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.tags import Tag

STORY_MARK, STORY_WORD, STORY_POS = 4, 5, 8  # OpenCHJ's columns


def annotation(words: list[str], tags: list[str] | None = None) -> Annotation:
    bounds = list(accumulate(map(len, words), initial=0))
    named = map(Tag, tags or [""] * len(words))
    return Annotation("".join(words), tuple(map(Word, bounds, bounds[1:], named))).without_spaces()


def stories(corpora: Path) -> list[Annotation]:
    sentences: list[tuple[list[str], list[str]]] = []
    for line in filter(None, read_lines(corpora / "stories" / "dev.tsv.gz", "utf-8")):
        fields = line.split("\t")
        if fields[STORY_MARK] == "B":
            sentences.append(([], []))
        sentences[-1][0].append(fields[STORY_WORD])
        sentences[-1][1].append(fields[STORY_POS])
    return [annotation(*sentence) for sentence in sentences]


def in_hiragana(corpora: Path) -> list[Annotation]:
    """Held-out everyday sentences as MeCab cuts them, with every kanji word then respelt."""
    files = sorted((corpora / "text").glob("simple_*"))
    lines = [line for file in files for line in read_lines(file, "utf-8") if is_held_out(line)]
    chance = random.Random(0)
    return [annotation(respelt(f[::3], f[1::3], 1, chance)) for f in mecab_fields(lines) if f]


def f1(tagger: jpsk.Tagger, gold: list[Annotation], with_pos: bool = False) -> float:
    right = total = 0
    for sentence, tokens in zip(gold, tagger.tag_many(each.text for each in gold), strict=True):
        found = {(token.start, token.end, with_pos and token.pos) for token in tokens}
        right += sum((w.start, w.end, with_pos and w.tag.pos) in found for w in sentence.words)
        total += len(found) + len(sentence.words)
    return 200 * right / total


def checks(case: dict[str, Any], sentences: list[jpsk.Sentence]) -> Iterator[bool]:
    tokens = [token for sentence in sentences for token in sentence.tokens]
    bunsetsu = [each for sentence in sentences for each in sentence.bunsetsu]
    for key, mark, parts in ("words", " ", tokens), ("bunsetsu", "|", bunsetsu):
        if key in case:
            yield mark + case[key] + mark in mark.join(["", *(part.text for part in parts), ""])
    if "heads" in case:
        yield case["heads"] == [each.head.index if each.head else -1 for each in bunsetsu]
    if "sentences" in case:
        yield case["sentences"] == [sentence.text for sentence in sentences]
    for key, parts in ("pos", tokens), ("base", tokens), ("label", bunsetsu):
        for text, wanted in case.get(key, {}).items():
            values = [getattr(part, key) for part in parts if part.text == text]
            yield any(v.startswith(wanted) if key == "pos" else v == wanted for v in values)


def score_cases(parser: jpsk.Parser, path: Path, show: bool) -> None:
    right: Counter[str] = Counter()
    cases = [json.loads(line) for line in read_lines(path, "utf-8") if line]
    cases = [case for case in cases if case["kind"] != "reading"]
    for case in cases:
        sentences = parser.parse(case["text"])
        is_right = all(checks(case, sentences))
        right[case["kind"]] += is_right
        if show and not is_right:
            found = [
                f"{' '.join(t.text for t in b.tokens)}>{b.head.index if b.head else ''}"
                for sentence in sentences
                for b in sentence.bunsetsu
            ]
            print(f"  {case['kind']}: {' | '.join(found)}")
    kinds = Counter(case["kind"] for case in cases)
    parts = ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in kinds.items())
    print(f"Everyday cases: {right.total()} of {len(cases)} ({parts})")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    arguments.add_argument("--cases", type=Path, help="JSON Lines of sentences and their answers")
    arguments.add_argument("--model", type=Path, action="append")
    arguments.add_argument("--show", action="store_true", help="print the cases that fail")
    options = arguments.parse_args()
    parser, fiction = jpsk.Parser(options.model), stories(options.corpus_dir)
    models, kana = parser.pipeline.models, in_hiragana(options.corpus_dir)
    taggers = {
        "jpsk": jpsk.Tagger([models["segmenter"], models["tagger"]]),
        "fugashi": jpsk.Tagger(tokenizer="fugashi"),
    }
    for name, tagger in taggers.items():
        print(
            f"{name}: stories {f1(tagger, fiction):.2f}, with POS {f1(tagger, fiction, True):.2f};"
            f" {len(kana):,} sentences in hiragana {f1(tagger, kana):.2f}"
        )
    if options.cases:
        score_cases(parser, options.cases, options.show)


if __name__ == "__main__":
    main()
