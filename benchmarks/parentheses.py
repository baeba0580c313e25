"""How much asides in parentheses disturb the trees around them.

    python benchmarks/parentheses.py WAC_TEST...

The Wikipedia Annotated Corpus has its parentheses cut out, and records where they stood. This
puts them back, and compares the parses with each other and with the gold trees.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import jpsk
from jpsk.formats.corpus import read_corpus
from jpsk.trees.annotation import Annotation

ASIDE = re.compile(r"括弧始:(\S+) 括弧終:(\S+) 括弧位置:(\d+)")
Links = set[tuple[int, ...]]


class Restored(NamedTuple):
    gold: Annotation
    text: str
    in_aside: list[bool]  # for each character of the text


def restore(corpus: Sequence[Annotation]) -> Iterator[Restored]:
    """The sentences that had asides. A sentence is S-ID X-01, and its asides X-02 and on."""
    parts = (s for s in corpus if "括弧削除" in s.comment or ASIDE.search(s.comment))
    for _, group in groupby(parts, lambda part: part.comment.split()[0].rpartition("-")[0]):
        gold, *asides = group
        if ASIDE.search(gold.comment) or not asides:
            continue
        text, in_aside = gold.text, [False] * len(gold.text)
        for found, inside in ((ASIDE.search(aside.comment), aside.text) for aside in asides):
            # A position counts the asides before it.
            aside, place = found[1] + inside + found[2], int(found[3])
            text = text[:place] + aside + text[place:]
            in_aside[place:place] = [True] * len(aside)
        yield Restored(gold, text, in_aside)


def links(tree: Annotation, in_aside: Sequence[bool] = ()) -> Links:
    """Each link as two spans, counted in the characters outside asides and white space."""
    flags = zip(tree.text, in_aside or [False] * len(tree.text), strict=True)
    places = list(accumulate((not (c.isspace() or aside) for c, aside in flags), initial=0))
    spans = [(places[start], places[end]) for start, end in tree.chunk_spans()]
    pairs = zip(spans, tree.chunks, strict=True)
    return {(*span, *spans[chunk.head]) for span, chunk in pairs if chunk.head >= 0}


def parsed_links(text: str, in_aside: Sequence[bool] = ()) -> Links:
    (sentence,) = jpsk.parse(text, split=False)
    return links(sentence.annotation(), in_aside[sentence.start : sentence.end])


def shared_count(first: Sequence[Links], second: Sequence[Links]) -> int:
    return sum(len(a & b) for a, b in zip(first, second, strict=True))


def f1(gold: Sequence[Links], found: Sequence[Links]) -> float:
    return 2 * shared_count(gold, found) / sum(map(len, [*gold, *found]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="WAC's KNP files, or a folder of them")
    cases = list(restore(read_corpus(parser.parse_args().corpus).sentences))
    if not cases:
        parser.error("no sentence of this corpus records its parentheses")
    gold = [links(case.gold.without_spaces()) for case in cases]
    plain = [parsed_links(case.gold.text) for case in cases]
    restored = [parsed_links(case.text, case.in_aside) for case in cases]
    shares = {
        "same tree": sum(a == b for a, b in zip(plain, restored, strict=True)) / len(cases),
        "same link": shared_count(plain, restored) / sum(map(len, plain)),
        "dependency F1 without asides": f1(gold, plain),
        "dependency F1 with asides": f1(gold, restored),
    }
    print(f"{'sentences with asides':<30}{len(cases):>6}")
    for name, share in shares.items():
        print(f"{name:<30}{100 * share:6.2f}")


if __name__ == "__main__":
    main()
