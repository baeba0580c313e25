"""The share of sentences that are read right, by jpsk and by its peers.

python benchmarks/readings.py --corpus-dir DIR [--split dev] [--cases FILE] [--no-peers] [--show]
"""

import argparse
import json
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import jpsk
from jpsk.readings.corpora import ReadText, read_readings
from jpsk.readings.scoring import are_right, compared, read_by
from jpsk.text.lines import read_lines

CORPORA = {"ROHAN": "rohan-{}.txt.gz", "JSUT": "jsut-{}.tsv.gz"}


def gold_of(corpora: Path, name: str, split: str) -> list[ReadText]:
    return read_readings(corpora / "readings" / CORPORA[name].format(split))


@cache
def ipadic() -> Callable[[str], list[tuple[str, str]]]:
    from fugashi import GenericTagger
    from ipadic import MECAB_ARGS

    tagger = GenericTagger(MECAB_ARGS)
    return lambda line: [(word.surface, "".join(word.feature[7:8])) for word in tagger(line)]


def everyday(tagger: jpsk.Tagger, path: Path) -> list[bool]:
    """A case gives the joined readings of the tokens that cover a span's last occurrence."""
    cases = (json.loads(line) for line in read_lines(path, "utf-8") if line)
    results = []
    for case in cases:
        for span, wanted in case.get("reading", {}).items():
            start = case["text"].rindex(span)
            tokens = tagger.tag(case["text"])
            covering = (t for t in tokens if t.end > start and t.start < start + len(span))
            results.append("".join(token.reading for token in covering) == wanted)
    return results


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    arguments.add_argument("--split", choices=["dev", "test"], default="test")
    arguments.add_argument("--cases", type=Path, help="JSON Lines of sentences and their answers")
    arguments.add_argument("--model", type=Path, action="append")
    arguments.add_argument("--no-peers", action="store_true")
    arguments.add_argument("--show", action="store_true", help="print jpsk's wrong sentences")
    options = arguments.parse_args()
    sys.path.append(str(Path(__file__).parents[1]))
    from teacher.readings import open_jtalk, sudachi

    peers = {"SudachiPy, mode C": sudachi, "MeCab + IPADIC": ipadic, "Open JTalk": open_jtalk}
    tagger = jpsk.Tagger(options.model)
    for name in CORPORA:
        gold = gold_of(options.corpus_dir, name, options.split)
        found = {"jpsk": read_by(tagger, gold)}
        if not options.no_peers:
            found["MeCab + unidic-lite"] = read_by(jpsk.Tagger(tokenizer="fugashi"), gold)
            found |= {peer: [read()(each.text) for each in gold] for peer, read in peers.items()}
        for system, words in found.items():
            right = sum(are_right(gold, words))
            print(f"{name:6}{system:21}{100 * right / len(gold):5.1f}%{len(gold) - right:5} wrong")
        for text, words in zip(gold, found["jpsk"], strict=True) if options.show else ():
            if len(set(both := compared(text, words))) > 1:
                print(text.text, *both, sep="\n  ")
    if options.cases:
        results = everyday(tagger, options.cases)
        print(f"Everyday readings: {sum(results)} of {len(results)}")


if __name__ == "__main__":
    main()
