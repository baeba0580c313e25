"""Vaporetto with the JUMAN dictionary. It ships no trainer, but loads KyTea's models."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from harness.workspace import Command, Workspace, read_lines, run, write_lines
from peers import juman


@cache
def wakati(workspace: Workspace) -> Callable[[str], str]:
    """Text in, words joined by spaces out. Splitting that is also its fastest route to lists."""
    from vaporetto import Vaporetto

    folder = workspace.once("vaporetto", lambda folder: _train(workspace, folder))
    return Vaporetto.create_from_kytea_model((folder / "model").read_bytes()).tokenize_to_string


def words(workspace: Workspace, lines: list[str]) -> list[list[str]]:
    # Its output has a backslash before each slash, space and backslash of the text.
    return [re.sub(r"\\(.)", r"\1", line).split() for line in map(wakati(workspace), lines)]


def _train(workspace: Workspace, folder: Path) -> None:
    folder.mkdir()
    corpus, word_list, model = folder / "corpus", folder / "words", folder / "model"
    sentences = workspace.training_sentences()
    write_lines(corpus, (" ".join(_escaped(each.surfaces())) for each in sentences))
    words = {row.partition(",")[0] for row in read_lines(juman.dictionary_csv(workspace))}
    write_lines(word_list, _escaped(sorted(words)))
    files: Command = ["-tok", corpus, "-dict", word_list, "-model", model]
    settings = ["-notags", "-solver", "5", "-eps", "0.01"]
    run([sys.executable, "-m", "peers.kytea_trainer", *settings, *files])


def _escaped(words: Iterable[str]) -> list[str]:
    return [re.sub(r"[ /&\\]", r"\\\g<0>", word) for word in words if word]
