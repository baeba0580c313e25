"""Options, and the reading of files, that several commands share."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jpsk.errors import InputError
from jpsk.formats import checked_layers

if TYPE_CHECKING:
    from jpsk.trees.annotation import Annotation

PATH = click.Path(path_type=Path)
_MALFORMED_SHOWN = 3


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        "a".encode(name)
    except LookupError, UnicodeError:
        raise click.BadParameter(f"no text encoding is named {name!r}") from None
    return name


def _usable_threads(context: click.Context, parameter: click.Parameter, count: int | None) -> int:
    # Decoding and writing hold the GIL, so more threads than this gain nothing.
    return count or min(os.cpu_count() or 1, 8)


def _known_layers(context: click.Context, parameter: click.Parameter, given: Any) -> Any:
    names = [name.strip() for names in given for name in names.lower().split(",")]
    try:
        return checked_layers(names)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


files = click.argument("files", nargs=-1, metavar="[FILE]...")
corpora = click.argument("corpora", nargs=-1, required=True, type=PATH, metavar="CORPUS...")
model = click.option(
    "--model",
    "models",
    type=PATH,
    multiple=True,
    help="A model from `jpsk train` or `jpsk adapt`, in place of the bundled one of its kind."
    " May be repeated.",
)
encoding = click.option(
    "--encoding", default="utf-8", callback=_known_encoding, help="Of the input, such as cp932."
)
user_words = click.option(
    "--user-words", type=PATH, help="A file of words, one a line, that stay one token."
)
threads = click.option(
    "--threads",
    type=click.IntRange(1, 256),
    callback=_usable_threads,
    help="[default: one for each core, up to 8]",
)
tokenizer = click.option(
    "--tokenizer", type=click.Choice(["jpsk", "fugashi"]), help="fugashi gives MeCab's own tokens."
)
unit = click.option(
    "--unit",
    type=click.Choice(["short", "long"]),
    default="short",
    help="UniDic's long units are whole compounds, such as 取扱説明書 and について.",
)
layers = click.option(
    "--with",
    "layers",
    multiple=True,
    metavar="LAYERS",
    callback=_known_layers,
    help="Add entities, frames or ud to JSON Lines. Part several with commas.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def is_default(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source == click.core.ParameterSource.DEFAULT


def read_gold(paths: Sequence[Path], encoding: str, keep_raw: bool = False) -> "list[Annotation]":
    """The sentences of some corpora. Malformed ones are reported on standard error."""
    if not paths:
        return []
    from jpsk.formats.corpus import read_corpus

    sentences, malformed = read_corpus(paths, encoding, keep_raw=keep_raw)
    if malformed:
        click.echo(f"jpsk: skipped {len(malformed)} malformed sentences, such as:", err=True)
        for fault in malformed[:_MALFORMED_SHOWN]:
            click.echo(f"  {fault}", err=True)
    return sentences
