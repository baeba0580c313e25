"""GiNZA with its own model, in an environment and a process of its own."""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from harness.workspace import BENCHMARKS, Workspace, run

REQUIREMENTS = ["ginza", "ja-ginza"]
# GiNZA maps its own classes of entity to OntoNotes', and these go on to IREX's.
IREX = {
    **{label: label for label in ("PERSON", "DATE", "TIME", "MONEY", "PERCENT")},
    **dict.fromkeys(("GPE", "LOC", "FAC"), "LOCATION"),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "LAW"), "ARTIFACT"),
    "ORG": "ORGANIZATION",
}
Trees = list[list[tuple[str, int]]]


class Layers(NamedTuple):
    words: list[tuple[str, str, int, str]]  # text, UPOS, head (-1 for none) and relation
    entities: list[tuple[str, str]]  # class and text


def parser(workspace: Workspace) -> Callable[[list[str]], tuple[Trees, float]]:
    """Sentences in; each bunsetsu's text and head, and the CPU seconds taken, out."""
    return partial(_worker(workspace), "bunsetsu")


def layers(workspace: Workspace, sentences: list[str]) -> list[Layers]:
    """In short units, and with the classes that IREX has."""
    return [
        Layers(
            found["words"],
            [(IREX[label], text) for label, text in found["entities"] if label in IREX],
        )
        for found in _worker(workspace)("layers", sentences)[0]
    ]


@cache
def _worker(workspace: Workspace) -> Callable[[str, list[str]], tuple[Any, float]]:
    python = workspace.once("ginza", _install) / "bin" / "python"
    # The worker leaves when this process does, at the end of its input.
    worker = subprocess.Popen(
        [python, "-m", "peers.ginza_worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=BENCHMARKS,
    )

    def ask(task: str, sentences: list[str]) -> tuple[Any, float]:
        assert worker.stdin and worker.stdout
        print(json.dumps([task, sentences]), file=worker.stdin, flush=True)
        if not (answer := worker.stdout.readline()):
            raise RuntimeError("GiNZA's process failed; see its message above")
        answers, seconds = json.loads(answer)
        return answers, seconds

    return ask


def _install(folder: Path) -> None:
    run([sys.executable, "-m", "venv", folder])
    run([folder / "bin" / "python", "-m", "pip", "install", *REQUIREMENTS])
