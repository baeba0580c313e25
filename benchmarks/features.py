"""Time every feature on several kinds and sizes of text.

python benchmarks/features.py --corpus-dir DIR [--only kinds,words,models]
"""

import argparse
import gzip
import random
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jpsk
from harness.turns import wall_seconds
from jpsk.formats.corpus import read_corpus
from jpsk.kernel.storage import load_model
from jpsk.parser.model import ParserModel
from jpsk.pipeline import BUNDLED
from jpsk.segmenter.model import SegmenterModel
from jpsk.training.evaluation import evaluate
from scaling import peak_megabytes

SIZES = 1_000, 30_000, 300_000  # characters
ENGLISH = "the of build failed error file version config server update README v2.1 x86_64 (see #42)"
CHAT_ENDINGS = "😂", "🙏✨", "www", "！！", "〜♪", "👨‍👩‍👧", "(笑)", " https://example.com/p?id=7"
Kinds = dict[str, list[str]]


def seconds(work: Callable[[], object], repeat: int = 3) -> float:
    return best_of_rounds([work], repeat)[0]


def best_of_rounds(jobs: Sequence[Callable[[], object]], count: int) -> list[float]:
    return list(map(min, wall_seconds(jobs, count)))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def kinds_of_text(corpora: Path) -> Kinds:
    """Lines of each kind. The made-up kinds are built from the others' phrases."""
    novel, paragraphs = (
        gzip.decompress((corpora / "raw" / f"{name}.txt.gz").read_bytes()).decode().splitlines()
        for name in ("novel", "wikipedia")
    )
    splits = [corpora / name / "test.knp.gz" for name in ("wac", "kwdlc")]
    prose = [sentence.text for sentence in read_corpus(splits).sentences]
    phrases = [b.text for tree in jpsk.parse("\n".join(prose + paragraphs)) for b in tree.bunsetsu]
    draw = random.Random(0)
    return {
        "prose": prose,
        "novel": novel,
        "paragraphs": paragraphs,
        "short lines": phrases,
        "mostly ASCII": [" ".join([*draw.choices(ENGLISH.split(), k=12), p]) for p in phrases],
        "chat": [
            "".join(phrases[at : at + 3]).rstrip("。、") + draw.choice(CHAT_ENDINGS)
            for at in range(0, len(phrases), 3)
        ],
    }


def cut_to(lines: list[str], size: int) -> list[str]:
    text = "\n".join(lines)
    return (text * (1 + size // len(text)))[:size].split("\n")


def time_kinds(kinds: Kinds, corpora: Path) -> None:
    segmenter, tagger, parser = jpsk.Segmenter(), jpsk.Tagger(), jpsk.Parser()
    calls: dict[str, Callable[[list[str]], object]] = {
        "wakati": lambda lines: segmenter.wakati("\n".join(lines)),
        "segment_many": segmenter.segment_many,
        "segment": lambda lines: [segmenter.segment(line) for line in lines],
        "spans": lambda lines: segmenter.spans("\n".join(lines)),
        "boundary_probabilities": lambda lines: segmenter.boundary_probabilities("\n".join(lines)),
        "tag_many": tagger.tag_many,
        "parse_many": parser.parse_many,
        "parse": lambda lines: [parser.parse(line) for line in lines],
    }
    others = [kind for kind in kinds if kind != "prose"]
    table("ns a character", *(f"Prose, {size:,}" for size in SIZES), *others, "Peak MB")
    for name, call in calls.items():
        cases = [("prose", size) for size in SIZES] + [(kind, SIZES[1]) for kind in others]
        times = [seconds(partial(call, cut_to(kinds[kind], n))) * 1e9 / n for kind, n in cases]
        peak = peak_megabytes(call, cut_to(kinds["prose"], SIZES[-1]))
        row(f"`{name}`", *(f"{time:,.0f}" for time in times), f"{peak:.0f}")


def time_user_words(kinds: Kinds, corpora: Path) -> None:
    text, draw = "\n".join(cut_to(kinds["prose"], SIZES[-1])), random.Random(0)
    alphabet = [character for character in text if character.isalpha()]
    table("User words", "`Parser()`, ms", "`wakati`, ns a character", "`parse`, ns a character")
    for count in (0, 10, 100_000):
        words = ["".join(draw.choices(alphabet, k=draw.randint(3, 8))) for _ in range(count)]
        making, parser = seconds(partial(jpsk.Parser, None, words)), jpsk.Parser(None, words)
        calls = jpsk.Segmenter(None, words).wakati, parser.parse
        times = (1e9 * seconds(partial(call, text)) / len(text) for call in calls)
        row(f"{count:,}", f"{1e3 * making:.1f}", *(f"{time:.0f}" for time in times))


def load(model: Any) -> object:
    return load_model(BUNDLED / f"{model.kind}.npz", {model.kind: model.read})


def time_models(kinds: Kinds, corpora: Path) -> None:
    segmenter, parser, sentence = jpsk.Segmenter(), jpsk.Parser(), "太郎は花子に古い本を渡した。"
    test = corpora / "kwdlc" / "test.knp.gz"
    gold = read_corpus(test).sentences
    table("Job", "ms")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            "Load the segmenter": partial(load, SegmenterModel),
            "Load the parser": partial(load, ParserModel),
            "Save the parser": partial(parser.model.save, Path(folder, "parser.npz")),
            "Explain a boundary": partial(segmenter.explain, sentence, 2),
            "Explain a link": partial(parser.explain, sentence, 0),
            "List the parser's heaviest subsets": parser.heaviest,
            "Read KWDLC test": partial(read_corpus, test),
            "Evaluate the parser on it": partial(evaluate, parser, gold),
        }
        for name, job in jobs.items():
            row(name, f"{1e3 * seconds(job, repeat=2):,.0f}")


def main() -> None:
    parts = {
        "kinds": time_kinds,
        "words": time_user_words,
        "models": time_models,
    }
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    arguments.add_argument("--only", default=",".join(parts))
    options = arguments.parse_args()
    kinds = kinds_of_text(options.corpus_dir)
    for name in options.only.split(","):
        parts[name](kinds, options.corpus_dir)


if __name__ == "__main__":
    main()
