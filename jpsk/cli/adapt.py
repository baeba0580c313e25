"""`jpsk adapt`."""

import json
from pathlib import Path

import click

from jpsk.cli import options
from jpsk.errors import ModelError
from jpsk.lexicon.word_lists import read_user_words

_MOST_SHOWN = 50  # problems, and notes


def _writable(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    from jpsk.adapting.model import Adapted
    from jpsk.kernel.storage import load_model

    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    try:
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            load_model(path, {Adapted.kind: bool})
    except ModelError:
        message = f"{path} exists and is not an adapted model, so it is not replaced"
        raise click.BadParameter(message) from None
    return path


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH, metavar="CORRECTIONS...")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_writable,
    help="The model to write, for --model.",
)
@options.model
@click.option(
    "--only",
    metavar="LAYERS",
    help="Learn just some of cuts, tags, readings, bunsetsu, heads, labels and entities."
    " Part several with commas.",
)
@options.encoding
@options.user_words
@options.as_json
def adapt(
    files: tuple[Path, ...],
    output: Path,
    models: tuple[Path, ...],
    only: str | None,
    encoding: str,
    user_words: Path | None,
    as_json: bool,
) -> None:
    """Learn from jpsk's output as you have corrected it, and report what holds."""
    from jpsk.adapting.adapt import adapt
    from jpsk.adapting.facts import LAYERS

    layers = LAYERS if only is None else [name.strip() for name in only.lower().split(",")]
    words = read_user_words(user_words, encoding) if user_words else []
    adapted = adapt(files, models, only=layers, user_words=words, encoding=encoding)
    adapted.save(output)
    report = adapted.report
    assert report is not None
    if as_json:
        click.echo(json.dumps(report.as_dict(), ensure_ascii=False, indent=2))
    else:
        click.echo("\n".join(report.lines(_MOST_SHOWN)))
    stages = ", ".join(adapted.stages) or "no stage"
    click.echo(f"wrote {output} ({output.stat().st_size / 1e6:.1f} MB: {stages})", err=True)
