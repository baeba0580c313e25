"""What the commands of `jpsk train` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from jpsk.cli import options
from jpsk.errors import ModelError

METHODS = click.Choice(["ovr", "ovo", "ecoc", "softmax"])
_ABOVE_ZERO = click.FloatRange(0, 1e9, min_open=True)


def paths_option(*names: str, help: str) -> Callable[..., Any]:
    return click.option(*names, type=options.PATH, multiple=True, help=help)


dev_option = paths_option(
    "--dev",
    help="A corpus to calibrate on.  [default: a twentieth of the training data]",
)

learner_option = click.option(
    "--learner",
    type=click.Choice(["svm", "expanded"]),
    help="expanded takes linear time.  [default: that for model-labelled data, else svm]",
)


def _writable(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    kind = str(context.command.name)
    if path.exists() and not (path.is_file() and _is_empty_or_model(path, kind)):
        raise click.BadParameter(f"{path} exists and is not a {kind} model, so it is not replaced")
    return path


def _is_empty_or_model(path: Path, kind: str) -> bool:
    from jpsk.kernel.storage import load_model

    try:
        return path.stat().st_size == 0 or load_model(path, {kind: lambda stored: True})
    except ModelError:
        return False


output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_writable,
)
seed_option = click.option("--seed", type=click.IntRange(0))


def stage_options(command: Callable[..., None]) -> Callable[..., None]:
    decorators: list[Any] = [
        options.corpora,
        output_option,
        options.encoding,
        click.option("--degree", type=click.IntRange(1, 4), help="Of the polynomial kernel."),
        click.option("-C", "C", type=_ABOVE_ZERO, help="The SVM's cost of a mistake."),
        click.option("--sigma", type=click.FloatRange(0), help="Drop subsets lighter than this."),
        click.option("--xi", type=click.IntRange(1), help="Drop subsets rarer than this."),
        click.option("--tolerance", type=_ABOVE_ZERO, help="Where the solver stops."),
        seed_option,
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def arguments_of(chosen: dict[str, Any], corpora: tuple[Path, ...]) -> dict[str, Any]:
    given = {name: value for name, value in chosen.items() if value is not None}
    names = [f"{path.resolve().parent.name}/{path.resolve().name}" for path in corpora]
    return {**given, "provenance": {"corpora": names}}


def save(model: Any, output: Path) -> None:
    model.save(output)
    size = output.stat().st_size / 1e6
    click.echo(
        f"wrote {output} ({size:.1f} MB, {model.provenance['sentences']:,} sentences)", err=True
    )
