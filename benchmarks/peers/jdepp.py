"""J.DepP at degree 2, trained on the tags of MeCab or of Jagger with the JUMAN dictionary."""

import shlex
import shutil
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harness.accuracy import Tree
from harness.workspace import Command, Workspace, join_lines, read_lines, run, write_lines
from jpsk.trees.annotation import Annotation
from peers import jagger, jdepp_build, juman

CHUNKER, PARSER = "1", "2"  # the values of its -I option
REGULARIZATION = {CHUNKER: "0.005", PARSER: "0.0005"}
CACHED_EVENTS = 5000  # in its feature sequence trie; all of them are slower
UNCOMPILED_FILES = ["dic.utf8"] + [
    stage + suffix for stage in ("chunk", "depnd.p0") for suffix in ("", ".train", ".event")
]


def behind_mecab(workspace: Workspace) -> list[Command]:
    return [juman.mecab_command(), _command(workspace, _mecab_model(workspace))]


def behind_jagger(workspace: Workspace) -> list[Command]:
    """It expects widened text, as Jagger does."""

    def train(folder: Path) -> None:
        sentences = workspace.training_sentences()
        _train(workspace, sentences, jagger.jackknifed_tags(workspace, sentences), folder)

    model = workspace.once("jdepp-behind-jagger", train)
    return [jagger.tag_command(workspace), _command(workspace, model)]


def read_trees(output: str) -> list[Tree]:
    trees: list[Tree] = [[]]
    for row in output.splitlines():
        tree = trees[-1]
        if "\t" in row:
            tree[-1] = (tree[-1][0] + row.partition("\t")[0], tree[-1][1])
        elif row.startswith("* "):
            tree.append(("", int(row.split()[2].removesuffix("D"))))
        elif row == "EOS":
            trees.append([])
    return trees[:-1]


@cache
def binding(workspace: Workspace) -> Callable[[str], Tree]:
    """fugashi with PyPI's binding: a sentence in, each bunsetsu's text and head out."""
    from fugashi import GenericTagger
    from jdepp import Jdepp

    dictionary = juman.compiled_dictionary()
    tag = GenericTagger(shlex.join(["-d", str(dictionary), "-r", str(dictionary / "dicrc")])).parse
    parser = Jdepp()
    if not parser.load_model(_binding_model(workspace)):
        raise RuntimeError("the binding could not load J.DepP's model")

    def parse(sentence: str) -> Tree:
        chunks = parser.parse_from_postagged(tag(sentence) + "\n").chunks()
        return [(chunk.str(), chunk.head_id) for chunk in chunks]

    return parse


def _command(workspace: Workspace, model: Path) -> Command:
    return [jdepp_build.program(workspace), "-m", model]


def _mecab_model(workspace: Workspace) -> Path:
    def train(folder: Path) -> None:
        sentences = workspace.training_sentences()
        tagged = run(juman.mecab_command(), join_lines(each.text for each in sentences))
        _train(workspace, sentences, tagged, folder)

    return workspace.once("jdepp-behind-mecab", train)


def _binding_model(workspace: Workspace) -> Path:
    """The binding has double weights, so it compiles a copy of the model for itself."""

    def copy(folder: Path) -> None:
        folder.mkdir()
        for name in UNCOMPILED_FILES:
            shutil.copy(_mecab_model(workspace) / name, folder)

    return workspace.once("jdepp-for-binding", copy)


def _train(workspace: Workspace, sentences: list[Annotation], tagged: str, folder: Path) -> None:
    folder.mkdir()
    command, corpus = _command(workspace, folder), folder / "corpus"
    pairs = zip(sentences, tagged.split("EOS\n")[:-1], strict=True)
    write_lines(corpus, (row for gold, tokens in pairs for row in _project(gold, tokens)))
    for stage, regularization in REGULARIZATION.items():
        # Each x fills a file name that the learner demands and J.DepP then replaces.
        learner = f"x -t 1 -d 2 -c {regularization} -i 10 -a -s -p x x x".split()
        run([*command, "-t", "0", "-I", stage, "-c", corpus, "--", *learner])
    for examples in folder.glob("*.train"):
        write_lines(examples.with_suffix(".event"), read_lines(examples)[:CACHED_EVENTS])
    run(command)  # this compiles the model


def _project(gold: Annotation, tagged: str) -> list[str]:
    """The gold tree on a tagger's tokens; nothing if a bunsetsu would be left without a token."""
    # Training demands seven fields, though it reads four, and Jagger gives rare words fewer.
    rows = [f"{row},*,*,*" for row in tagged.split("\n")[:-1]]
    text, starts, position = jagger.widen(gold.text), [], 0  # tokens of either width match this
    for row in rows:
        surface = jagger.widen(row.partition("\t")[0])
        starts.append(text.index(surface, position))
        position = starts[-1] + len(surface)
    first_rows = [bisect_left(starts, start) for start, _ in gold.chunk_spans()]
    if not first_rows or len({*first_rows, len(rows)}) <= len(first_rows):
        return []
    first_rows[0] = 0
    for index in reversed(range(len(first_rows))):
        rows.insert(first_rows[index], f"* {index} {gold.chunks[index].head}D")
    return ["# S-ID:0", *rows, "EOS"]
