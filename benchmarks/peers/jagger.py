"""Jagger's command, trained with the JUMAN dictionary."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.workspace import Command, Workspace, join_lines, run, write_lines
from jpsk.trees.annotation import Annotation
from peers import juman

FOLDS = 4
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): 0x3000}


def widen(text: str) -> str:
    """Jagger expects full-width text."""
    return text.translate(_FULL_WIDTH)


def segment_command(workspace: Workspace) -> Command:
    return [*tag_command(workspace), "-w"]


def words(workspace: Workspace, lines: list[str]) -> list[list[str]]:
    output = run(segment_command(workspace), join_lines(map(widen, lines)))
    return [line.split() for line in output.splitlines()]


def tag_command(workspace: Workspace) -> Command:
    """Its output is like MeCab's."""

    def train(folder: Path) -> None:
        folder.mkdir()
        _train(workspace, workspace.training_sentences(), folder)

    return _command(workspace, workspace.once("jagger-model", train))


def jackknifed_tags(workspace: Workspace, sentences: list[Annotation]) -> str:
    """Each sentence tagged by a model that never saw it, so that its errors are those of use."""
    bounds = [fold * len(sentences) // FOLDS for fold in range(FOLDS + 1)]
    parts = []
    for start, end in pairwise(bounds):
        with TemporaryDirectory(dir=workspace.work_dir) as folder:
            _train(workspace, sentences[:start] + sentences[end:], Path(folder))
            text = join_lines(widen(each.text) for each in sentences[start:end])
            parts.append(run(_command(workspace, Path(folder)), text))
    return "".join(parts)


def _command(workspace: Workspace, model: Path) -> Command:
    return [_compile(workspace, "jagger", "cpp_cli/jagger-app.cc"), "-m", model / "patterns", "-f"]


def _train(workspace: Workspace, sentences: list[Annotation], folder: Path) -> None:
    trainer = _compile(workspace, "jagger-trainer", "train/train_jagger.cc")
    corpus = folder / "corpus"
    write_lines(corpus, (row for each in sentences for row in _rows(each)))
    patterns = run([trainer, juman.dictionary_csv(workspace), corpus])
    (folder / "patterns").write_text(patterns, encoding="utf-8")
    run(_command(workspace, folder), "猫\n")  # the first run compiles the patterns


def _compile(workspace: Workspace, name: str, source_file: str) -> Path:
    source = workspace.source_package("jagger", "0.1.20")
    compiler = ["g++", "-std=c++11", "-O3", "-DNDEBUG", "-DJAGGER_USE_MMAP_IO"]
    inputs: Command = ["-I", source / "jagger", source / source_file]
    return workspace.once(name, lambda program: run([*compiler, *inputs, "-o", program]))


def _rows(sentence: Annotation) -> Iterator[str]:
    """The sentence as MeCab prints it with the JUMAN dictionary."""
    for surface, word in zip(sentence.surfaces(), sentence.words, strict=True):
        pos, _, sub_pos = word.tag.pos.partition("-")
        inflection = word.tag.inflection_type, word.tag.inflection_form
        fields = [pos, sub_pos, *inflection, widen(word.base), widen(word.reading), ""]
        yield f"{widen(surface)}\t{','.join(field or '*' for field in fields)}"
    yield "EOS"
