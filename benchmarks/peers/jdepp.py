"""J.DepP at degree 2, as its PyPI source builds, on MeCab's tokens with the JUMAN dictionary."""

import shlex
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harness.workspace import Command, Workspace, join_lines, read_lines, run, write_lines
from jpsk.trees.annotation import Annotation
from peers import juman

CHUNKER, PARSER = "1", "2"  # the values of its -I option
REGULARIZATION = {CHUNKER: "0.005", PARSER: "0.0005"}
CACHED_EVENTS = 5000


def pipeline(workspace: Workspace) -> list[Command]:
    """`mecab | jdepp`."""
    return [juman.mecab_command(), [_program(workspace), "-m", _model(workspace)]]


@cache
def binding(workspace: Workspace) -> Callable[[str], list[tuple[str, int]]]:
    """fugashi with the Python binding: a sentence in, each bunsetsu's text and head out."""
    from fugashi import GenericTagger
    from jdepp import Jdepp

    dictionary = juman.compiled_dictionary()
    tag = GenericTagger(shlex.join(["-d", str(dictionary), "-r", str(dictionary / "dicrc")])).parse
    parser = Jdepp()
    if not parser.load_model(_model(workspace)):
        raise RuntimeError("the binding could not load J.DepP's model")

    def parse(sentence: str) -> list[tuple[str, int]]:
        chunks = parser.parse_from_postagged(tag(sentence) + "\n").chunks()
        return [(chunk.str(), chunk.head_id) for chunk in chunks]

    return parse


def _program(workspace: Workspace) -> Path:
    def build(folder: Path) -> None:
        source = workspace.source_package("jdepp", "0.1.8")
        run(["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release"])
        run(["cmake", "--build", folder, "--parallel", "1"])

    return workspace.once("jdepp-build", build) / "jdepp"


def _model(workspace: Workspace) -> Path:
    return workspace.once("jdepp-model", lambda folder: _train(workspace, folder))


def _train(workspace: Workspace, folder: Path) -> None:
    folder.mkdir()
    program, corpus = _program(workspace), folder / "corpus"
    sentences = workspace.training_sentences()
    tagged = run(juman.mecab_command(), join_lines(each.text for each in sentences))
    pairs = zip(sentences, tagged.split("EOS\n")[:-1], strict=True)
    write_lines(corpus, (row for gold, tokens in pairs for row in _project(gold, tokens)))
    for stage, regularization in REGULARIZATION.items():
        # Each x fills a file name that the learner demands and J.DepP then replaces.
        learner = f"x -t 1 -d 2 -c {regularization} -i 10 -a -s -p x x x".split()
        run([program, "-t", "0", "-I", stage, "-c", corpus, "-m", folder, "--", *learner])
    for examples in folder.glob("*.train"):
        write_lines(examples.with_suffix(".event"), read_lines(examples)[:CACHED_EVENTS])
    run([program, "-m", folder], run(juman.mecab_command(), "猫\n"))  # this compiles the model


def _project(gold: Annotation, tagged: str) -> list[str]:
    """The gold tree on MeCab's tokens; nothing if a bunsetsu would be left without a token."""
    rows = tagged.split("\n")[:-1]
    starts, position = [], 0
    for row in rows:
        surface = row.partition("\t")[0]
        starts.append(gold.text.index(surface, position))
        position = starts[-1] + len(surface)
    first_rows = [bisect_left(starts, start) for start, _ in gold.chunk_spans()]
    if not first_rows or len({*first_rows, len(rows)}) <= len(first_rows):
        return []
    first_rows[0] = 0
    for index in reversed(range(len(first_rows))):
        rows.insert(first_rows[index], f"* {index} {gold.chunks[index].head}D")
    return ["# S-ID:0", *rows, "EOS"]
