"""Fuzz with numba's bounds checks on: python tests/fuzz.py text|corpus|model --seconds N --seed S

A failure names its case, which `--first CASE --seconds 0` runs again with the same seed. The
first run compiles everything afresh, and the clock starts after the first case.
"""

import argparse
import contextlib
import faulthandler
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import tiny_corpus
from invariants import FRAGMENTS, check_clusters, check_parse, check_segment

import jpsk  # which leaves numba unloaded until `main` has asked for bounds checks
from jpsk.formats import FORMATS, READABLE_FORMATS, Writer, dumps

SAMPLE = "ヌガポスが猫の写真を（3.5枚）見た。ズヴォルとAB😀、犬や鳥も「パン」を食べて寝る"
STALL = 900  # seconds on one case, compilation included, that count as a hang
ODD_VALUES = (
    None,
    True,
    -1,
    0,
    1,
    2**31,
    2**70,
    1e308,
    float("nan"),
    "",
    "x",
    "paper",
    [],
    [0],
    {},
)
ODD_BYTES = (
    *(b"\n", b"\t", b" ", b",", b'"', b"\0", b"\xff", b"-1", b"0", b"99", b"9" * 30, b"null"),
    *(b"EOS\n", b"* 0D\n", b"[]", b"\\ud800", b"1e999", "\u3000".encode()),
)


def random_text(choose):
    def piece():
        if choose.random() < 0.2:
            return chr(choose.randrange(choose.choice([0x80, 0x3100, 0x10000, 0x110000])))
        return choose.choice(FRAGMENTS)

    text = "".join(piece() for _ in range(choose.choice([1, 3, 10, 40, 200])))
    if choose.random() < 0.01:  # across the edges of blocks and windows
        size = choose.choice([4096, 8192, 65_536]) - choose.randrange(20)
        text = (choose.choice([text, piece()]) * size)[:size] + text
    return text


def text_target(folder):
    parsers = [
        jpsk.Parser(),
        jpsk.Parser(user_words=["猫が走", "(1", "。と", "😀😀", "a"]),
        jpsk.Parser(tokenizer="fugashi"),
    ]

    def case(choose):
        text, parser = random_text(choose), choose.choice(parsers)
        spans = check_parse(parser, text, split=choose.random() < 0.7)
        segmented = check_segment(jpsk.Segmenter(user_words=parser.pipeline.user_words.words), text)
        if len(text) < 2000:
            check_clusters(text, spans)
            check_segment(jpsk.Segmenter(), text, "long")
            assert spans == segmented or parser.pipeline.tokenizer == "fugashi"
            assert isinstance(dumps(parser.parse(text), choose.choice(list(FORMATS))), str)
        return True

    return case


def mutated(data, choose):
    for _ in range(choose.choice([1, 1, 2, 5])):
        lines = data.splitlines(keepends=True) or [b""]
        start, line = choose.randrange(len(data) + 1), choose.randrange(len(lines))
        if choose.random() < 0.3:
            lines[line : line + choose.randrange(3)] = choose.choices(lines, k=choose.randrange(3))
            data = b"".join(lines)
        else:
            stop = start + choose.choice([0, 1, 1, 3, 12])
            data = data[:start] + choose.choice([b"", *ODD_BYTES]) + data[stop:]
    return data


def corpus_target(folder):
    from jpsk.formats.corpus import read_corpus
    from jpsk.formats.long_writer import write_long
    from jpsk.lexicon.word_lists import read_word_list
    from jpsk.parser.gold import decisions, project
    from jpsk.pipeline import tokens_for
    from jpsk.trees.packing import pack

    parser = jpsk.Parser()
    sentences = parser.parse(SAMPLE + "。a b　の c だ。")
    seeds = {f: dumps(sentences, f) for f in READABLE_FORMATS if f != "mecab"}
    batch = parser.pipeline.parse_given([sentence.annotation() for sentence in sentences])
    for format in "jsonl", "conllu":
        seeds[f"long.{format}"] = b"".join(write_long(Writer(format), [batch])).decode()
    seeds["txt"] = tiny_corpus.spaced()[:200]
    seeds["csv"] = (
        "猫の森,固有名詞,ネコノモリ\n犬\t名詞\n鳥,1,1,50,名詞,一般,*,*,*,*,鳥,トリ,トリ\n"
    )

    def case(choose):
        suffix = choose.choice(list(seeds))
        path = folder / f"corpus.{suffix}"
        path.write_bytes(mutated(seeds[suffix].encode(), choose))
        try:
            if suffix == "csv":
                words = [word[:3] for word in read_word_list(path)]
                check_parse(jpsk.Parser(user_words=words), SAMPLE)
                return True
            gold = [sentence.without_spaces() for sentence in read_corpus(path).sentences]
        except jpsk.InputError:
            return False
        assert len(parser.pipeline.parse_given(gold, choose.random() < 0.5).sentences) == len(gold)
        given = pack(gold)
        assert given.long_words.firsts[-1] == len(given.tokens)
        if trees := [sentence for sentence in gold if sentence.chunks]:
            tagged = tokens_for(trees, choose.choice(["gold", "jpsk"]))
            decisions(tagged, project(trees, tagged), choose.choice(["stack", "cascaded"]), "tuned")
        return True

    return case


def altered_array(array, choose):
    way = choose.randrange(10)
    if way == 0:
        return choose.choice([array[:0], array[:-1], array[1:], array[..., :-1], array[..., :0]])
    if way == 1:
        return choose.choice([np.concatenate([array, array]), array.T, array[::-1], array[None]])
    if way == 2 or array.size == 0:
        return np.zeros(array.shape, choose.choice([array.dtype, np.int64, np.float32]))
    array = array.copy()
    flat = array.reshape(-1)
    places = [choose.randrange(flat.size) for _ in range(choose.choice([1, 1, 5, 100]))]
    if way < 6 or array.dtype.kind not in "iu":
        raw = flat.view(np.uint8).reshape(flat.size, -1)
        raw[places, choose.randrange(raw.shape[1])] = choose.randrange(256)
    else:
        limits = np.iinfo(array.dtype)
        value = choose.choice([0, 1, -1, limits.min, limits.max, int(flat.max()) + 1, len(array)])
        flat[slice(None) if way == 6 else places] = min(max(value, limits.min), limits.max)
    return array


def altered_header(value, choose):
    if isinstance(value, dict | list) and value and choose.random() < 0.9:
        value = value.copy()
        key = choose.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if choose.random() < 0.1:
            del value[key]
        else:
            value[key] = altered_header(value[key], choose)
        return value
    if isinstance(value, int | float) and choose.random() < 0.5:
        return value + choose.choice([-1, 1, 8, 64])
    return choose.choice(ODD_VALUES)


def small_models(folder):
    """Trained in other processes, which need no bounds checks."""
    corpus, words = folder / "trees.knp", folder / "words.csv"
    # Some links become coordinations, so that the parser has a labeller to damage.
    corpus.write_text(tiny_corpus.knp().replace("* 2D", "* 2P"), "utf-8")
    words.write_text("\n".join(tiny_corpus.NOUNS), "utf-8")
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_BOUNDSCHECK"}
    svm, expanded = ["--degree=2", "-C", "0.1"], ["--learner", "expanded"]
    for name, extra in {
        "segmenter": [*svm, "--word-list", words],
        "segmenter-expanded": [*expanded, "--word-list", words],
        "tagger": svm,
        "parser": svm,
        "parser-expanded": expanded,
    }.items():
        path = folder / f"{name}.npz"
        command = ["jpsk", "train", name.partition("-")[0], corpus, "-o", path, *extra]
        subprocess.run([sys.executable, "-m", *command], env=environment, check=True)
        with np.load(path) as archive:
            yield name, dict(archive)
    # Only a large corpus gives a tagger rivals to choose among, or a joiner compounds.
    for kind in "tagger", "joiner":
        path = folder / f"{kind}-bundled.npz"
        shutil.copy(Path(jpsk.__file__).with_name("models") / f"{kind}.npz", path)
        with np.load(path) as archive:
            yield path.stem, dict(archive)


def use_model(name, path):
    kind = name.partition("-")[0]
    if kind == "tagger":
        assert "".join(token.text for token in jpsk.Tagger(path).tag(SAMPLE)) == SAMPLE
        return
    analyzer = jpsk.Segmenter(path) if kind == "segmenter" else jpsk.Parser(path)
    (check_segment if kind == "segmenter" else check_parse)(analyzer, SAMPLE)
    if kind == "joiner":
        analyzer = resolve_name("jpsk.joiner.api:Joiner")(path)
    assert len(analyzer.heaviest(3)) <= 3
    with contextlib.suppress(jpsk.InputError):  # an altered parser may find only one bunsetsu
        analyzer.explain(SAMPLE, 4 if kind == "joiner" else 1)


def model_target(folder):
    models = dict(small_models(folder))
    for kind in models:
        use_model(kind, folder / f"{kind}.npz")

    def case(choose):
        kind = choose.choice(list(models))
        arrays = dict(models[kind])
        name = "header" if choose.random() < 0.2 else choose.choice(list(arrays))
        if name == "header":
            header = altered_header(json.loads(arrays[name].tobytes()), choose)
            arrays[name] = np.frombuffer(json.dumps(header).encode(), np.uint8)
        else:
            arrays[name] = altered_array(arrays[name], choose)
        path = folder / f"{choose.getrandbits(64)}.npz"  # a model is remembered by its path
        np.savez(path, **arrays)
        try:
            use_model(kind, path)
        except jpsk.ModelError:
            return False
        except Exception as error:
            error.add_note(f"after altering the {kind}'s {name}")
            raise
        finally:
            path.unlink()
        return True

    return case


TARGETS = {"text": text_target, "corpus": corpus_target, "model": model_target}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    options = parser.parse_args()
    assert "numba" not in sys.modules
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        case, deadline, count, accepted = TARGETS[options.target](Path(folder)), None, 0, 0
        while deadline is None or time.monotonic() < deadline:
            faulthandler.dump_traceback_later(STALL, exit=True)
            try:
                accepted += case(random.Random(f"{options.seed}/{options.first + count}"))
            except Exception as error:
                error.add_note(f"in case {options.first + count} of seed {options.seed}")
                raise
            count, deadline = count + 1, deadline or time.monotonic() + options.seconds
    print(f"{options.target}: {count:,} cases, {accepted:,} accepted as input, no failure")


if __name__ == "__main__":
    main()
