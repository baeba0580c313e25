"""Jagger's command, trained with the JUMAN dictionary."""

from collections.abc import Iterator
from pathlib import Path

from harness.workspace import Command, Workspace, join_lines, run, write_lines
from jpsk.trees.annotation import Annotation
from peers import juman

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): 0x3000}


def widen(text: str) -> str:
    """Jagger expects full-width text."""
    return text.translate(_FULL_WIDTH)


def command(workspace: Workspace) -> Command:
    program = _compile(workspace, "jagger", "cpp_cli/jagger-app.cc")

    def segment_with(folder: Path) -> Command:
        return [program, "-m", folder / "patterns", "-w", "-f"]

    def train(folder: Path) -> None:
        folder.mkdir()
        trainer = _compile(workspace, "jagger-trainer", "train/train_jagger.cc")
        corpus = folder / "corpus"
        write_lines(corpus, (row for each in workspace.training_sentences() for row in _rows(each)))
        patterns = run([trainer, juman.dictionary_csv(workspace), corpus])
        (folder / "patterns").write_text(patterns, encoding="utf-8")
        run(segment_with(folder), join_lines(["猫"]))  # the first run compiles the patterns

    return segment_with(workspace.once("jagger-model", train))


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
