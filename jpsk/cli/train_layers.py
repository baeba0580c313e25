"""`jpsk train` for the layers that are made on request."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from jpsk.cli import options
from jpsk.cli.train_options import (
    arguments_of,
    output_option,
    paths_option,
    save,
    seed_option,
)

_raw_text = paths_option(
    "--unlabelled", help="Raw text or a corpus, to learn from too. May be repeated."
)


def _layer_command(command: Callable[..., None]) -> click.Command:
    models = paths_option(
        "--model", "models", help="Your model of an earlier stage. May be repeated."
    )
    for decorator in models, seed_option, options.encoding, output_option, options.corpora:
        command = decorator(command)
    return click.command()(command)


@_layer_command
@paths_option(
    "--hints", help="Trees, gold or model-labelled, whose bunsetsu help. May be repeated."
)
def joiner(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    hints: tuple[Path, ...],
    models: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train the model that joins short units into long ones."""
    sentences, trees = options.read_gold(corpora, encoding), options.read_gold(hints, encoding)
    from jpsk.joiner.training import train_joiner

    save(
        train_joiner(sentences, hints=trees, model=models, **arguments_of(settings, corpora)),
        output,
    )


@_layer_command
@paths_option("--hints", help="Names in Stockmark's or GSD's classes. May be repeated.")
@_raw_text
def entities(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    hints: tuple[Path, ...],
    unlabelled: tuple[Path, ...],
    models: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train the model of names, dates and amounts."""
    sentences = options.read_gold(corpora, encoding)
    from jpsk.entities.hints import read_hints
    from jpsk.entities.training import train_entities

    text, names = options.read_gold(unlabelled, encoding, keep_raw=True), read_hints(hints)
    arguments = arguments_of(settings, corpora)
    save(train_entities(sentences, hints=names, unlabelled=text, model=models, **arguments), output)


@_layer_command
@_raw_text
def frames(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    unlabelled: tuple[Path, ...],
    models: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train the model of predicates' arguments, on KNP's <rel> tags."""
    sentences = options.read_gold(corpora, encoding)
    from jpsk.frames.training import train_frames

    text, arguments = options.read_gold(unlabelled, encoding, True), arguments_of(settings, corpora)
    save(train_frames(sentences, unlabelled=text, model=models, **arguments), output)


@_layer_command
def ud(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    models: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train the model of word-level Universal Dependencies, on CoNLL-U."""
    sentences = options.read_gold(corpora, encoding)
    from jpsk.ud.training import train_ud

    save(train_ud(sentences, model=models, **arguments_of(settings, corpora)), output)
