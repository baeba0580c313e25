"""GiNZA with its own model, in an environment and a process of its own."""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harness.workspace import BENCHMARKS, Workspace, run

REQUIREMENTS = ["ginza", "ja-ginza"]
Trees = list[list[tuple[str, int]]]


@cache
def parser(workspace: Workspace) -> Callable[[list[str]], tuple[Trees, float]]:
    """Sentences in; each bunsetsu's text and head, and the CPU seconds taken, out."""
    python = workspace.once("ginza", _install) / "bin" / "python"
    # The worker leaves when this process does, at the end of its input.
    worker = subprocess.Popen(
        [python, "-m", "peers.ginza_worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=BENCHMARKS,
    )

    def parse(sentences: list[str]) -> tuple[Trees, float]:
        assert worker.stdin and worker.stdout
        print(json.dumps(sentences), file=worker.stdin, flush=True)
        if not (answer := worker.stdout.readline()):
            raise RuntimeError("GiNZA's process failed; see its message above")
        trees, seconds = json.loads(answer)
        return trees, seconds

    return parse


def _install(folder: Path) -> None:
    run([sys.executable, "-m", "venv", folder])
    run([folder / "bin" / "python", "-m", "pip", "install", *REQUIREMENTS])
