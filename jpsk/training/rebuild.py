"""Training the bundled models again, in place."""

import subprocess
import sys
from pathlib import Path

import click

from jpsk.pipeline import BUNDLED
from jpsk.training.sources import ensure


@click.command()
@click.option("--corpus-dir", type=click.Path(path_type=Path), help="Missing corpora go here.")
def rebuild(corpus_dir: Path | None) -> None:
    """Train the segmenter, the tagger, and then the parser on their tokens."""
    gsd, wac, kwdlc = (ensure(name, corpus_dir) for name in ("gsd", "wac", "kwdlc"))
    corpora: dict[str, list[Path | str]] = {
        "segmenter": [gsd["train"], "--dev", gsd["dev"], "--unlabelled", wac["train"]],
        "tagger": [gsd["train"]],
        "parser": [wac["train"], kwdlc["train"], "--dev", wac["dev"], "--dev", kwdlc["dev"]],
    }
    for kind, arguments in corpora.items():
        command = [sys.executable, "-m", "jpsk", "train", kind, *map(str, arguments)]
        if status := subprocess.run([*command, "-o", str(BUNDLED / f"{kind}.npz")]).returncode:
            sys.exit(status)
