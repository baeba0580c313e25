"""Time every feature on several kinds and sizes of text.

python benchmarks/features.py --corpus-dir DIR [--only kinds,layers,formats,words,models] [--quick]
"""

import argparse
import gzip
import random
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jpsk
from harness.turns import wall_seconds
from jpsk.entities.api import EntityFinder
from jpsk.formats import FORMATS, dumps
from jpsk.formats.corpus import read_corpus
from jpsk.frames.api import FrameFinder
from jpsk.joiner.api import Joiner
from jpsk.kernel.storage import load_model
from jpsk.parser.model import ParserModel
from jpsk.pipeline import BUNDLED
from jpsk.segmenter.model import SegmenterModel
from jpsk.training.evaluation import evaluate
from jpsk.ud.api import WordParser
from scaling import peak_megabytes

SIZES, QUICK_SIZES = (1_000, 30_000, 300_000), (100, 300, 1_000)  # characters
ENGLISH = "the of build failed error file version config server update README v2.1 x86_64 (see #42)"
CHAT_ENDINGS = "😂", "🙏✨", "www", "！！", "〜♪", "👨‍👩‍👧", "(笑)", " https://example.com/p?id=7"
Kinds = dict[str, list[str]]
Calls = dict[str, Callable[[Any], object]]


class Inputs(NamedTuple):
    kinds: Kinds
    corpora: Path
    sizes: tuple[int, int, int]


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


def time_calls(
    inputs: Inputs,
    calls: Calls,
    other_kinds: Sequence[str] = (),
    arrange: Callable[[list[str]], Any] = list,
) -> None:
    """On prose in every size, and on the other kinds in the middle one. Arranging is not timed."""
    kinds, _, sizes = inputs
    cases = [("prose", size) for size in sizes] + [(kind, sizes[1]) for kind in other_kinds]
    given = [(arrange(cut_to(kinds[kind], size)), size) for kind, size in cases]
    table("ns a character", *(f"Prose, {size:,}" for size in sizes), *other_kinds, "Peak MB")
    for name, call in calls.items():
        times = [seconds(partial(call, each)) * 1e9 / size for each, size in given]
        peak = peak_megabytes(call, given[len(sizes) - 1][0])
        row(name, *(f"{time:,.0f}" for time in times), f"{peak:.0f}")


def time_kinds(inputs: Inputs) -> None:
    segmenter, tagger, parser = jpsk.Segmenter(), jpsk.Tagger(), jpsk.Parser()
    calls: Calls = {
        "wakati": lambda lines: segmenter.wakati("\n".join(lines)),
        "segment_many": segmenter.segment_many,
        "segment": lambda lines: [segmenter.segment(line) for line in lines],
        "spans": lambda lines: segmenter.spans("\n".join(lines)),
        "boundary_probabilities": lambda lines: segmenter.boundary_probabilities("\n".join(lines)),
        "tag_many": tagger.tag_many,
        "tag": lambda lines: [tagger.tag(line) for line in lines],
        "parse_many": parser.parse_many,
        "parse": lambda lines: [parser.parse(line) for line in lines],
    }
    others = [kind for kind in inputs.kinds if kind != "prose"]
    time_calls(inputs, {f"`{name}`": call for name, call in calls.items()}, others)


def time_layers(inputs: Inputs) -> None:
    segmenter, tagger, parser = jpsk.Segmenter(), jpsk.Tagger(), jpsk.Parser()

    def read(name: str, lines: list[str]) -> object:
        return [getattr(each, name) for text in parser.parse_many(lines) for each in text]

    attributes = "tokens", "bunsetsu", "long_words", "entities", "frames", "word_links"
    calls: Calls = {
        "`segment_many`, long units": partial(segmenter.segment_many, unit="long"),
        "`tag_many`, long units": partial(tagger.tag_many, unit="long"),
        "`furigana`": lambda lines: [jpsk.furigana(line) for line in lines],
        **{f"`parse_many` and `.{name}`": partial(read, name) for name in attributes},
    }
    time_calls(inputs, calls)


def time_formats(inputs: Inputs) -> None:
    """Parsing is not timed, but the layers that a format shows are. SVG holds too few sentences."""
    formats = [format for format in FORMATS if format != "svg"]
    calls: Calls = {f"`dumps`, {format}": partial(dumps, format=format) for format in formats}
    time_calls(inputs, calls, arrange=jpsk.Parser().parse_many)


def time_user_words(inputs: Inputs) -> None:
    text, draw = "\n".join(cut_to(inputs.kinds["prose"], inputs.sizes[-1])), random.Random(0)
    alphabet = [character for character in text if character.isalpha()]
    table("User words", "`Parser()`, ms", "`wakati`, ns a character", "`parse`, ns a character")
    for count in (0, 10, inputs.sizes[-1] // 3):
        words = ["".join(draw.choices(alphabet, k=draw.randint(3, 8))) for _ in range(count)]
        making, parser = seconds(partial(jpsk.Parser, None, words)), jpsk.Parser(None, words)
        calls = jpsk.Segmenter(None, words).wakati, parser.parse
        times = (1e9 * seconds(partial(call, text)) / len(text) for call in calls)
        row(f"{count:,}", f"{1e3 * making:.1f}", *(f"{time:.0f}" for time in times))


def load(model: Any) -> object:
    return load_model(BUNDLED / f"{model.kind}.npz", {model.kind: model.read})


def time_models(inputs: Inputs) -> None:
    segmenter, parser, sentence = jpsk.Segmenter(), jpsk.Parser(), "太郎は花子に古い本を渡した。"
    test = inputs.corpora / "kwdlc" / "test.knp.gz"
    gold = read_corpus(test).sentences
    table("Job", "ms")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            "Load the segmenter": partial(load, SegmenterModel),
            "Load the parser": partial(load, ParserModel),
            "Save the parser": partial(parser.model.save, Path(folder, "parser.npz")),
            "Explain a boundary": partial(segmenter.explain, sentence, 2),
            "Explain a link": partial(parser.explain, sentence, 0),
            "Explain a long word": partial(Joiner().explain, sentence, 2),
            "Explain an entity": partial(EntityFinder().explain, sentence, 0),
            "Explain an argument": partial(FrameFinder().explain, sentence, 0),
            "Explain a word's link": partial(WordParser().explain, sentence, 0),
            "List the parser's heaviest subsets": parser.heaviest,
            "Read KWDLC test": partial(read_corpus, test),
            "Evaluate the parser on it": partial(evaluate, parser, gold),
        }
        for name, job in jobs.items():
            row(name, f"{1e3 * seconds(job, repeat=2):,.1f}")


def main() -> None:
    parts = {
        "kinds": time_kinds,
        "layers": time_layers,
        "formats": time_formats,
        "words": time_user_words,
        "models": time_models,
    }
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--corpus-dir", type=Path, required=True)
    arguments.add_argument("--only", default=",".join(parts))
    arguments.add_argument("--quick", action="store_true", help="tiny inputs, to see that it runs")
    options = arguments.parse_args()
    sizes = QUICK_SIZES if options.quick else SIZES
    inputs = Inputs(kinds_of_text(options.corpus_dir), options.corpus_dir, sizes)
    for name in options.only.split(","):
        parts[name](inputs)


if __name__ == "__main__":
    main()
