"""`jpsk reproduce`."""

from functools import partial
from pathlib import Path

import click

from jpsk.cli import options
from jpsk.cli.corpus import folder_option, mirror_option
from jpsk.errors import MissingExtraError
from jpsk.files import atomic_write

COSTS = {"JWS": 0.003, "JDP": 0.0003}
_announce = partial(click.echo, err=True)


@click.command()
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the report. Name it again to resume.",
)
@click.option("--quick", is_flag=True, help="A demonstration on a small model-labelled sample.")
@click.option("--all-data", is_flag=True, help="Do not cut the training data to the paper's sizes.")
@folder_option
@mirror_option
@click.option("--train", multiple=True, type=options.PATH, help="Your own KNP file or folder.")
@click.option("--test", multiple=True, type=options.PATH, help="The same, to test on.")
@options.encoding
@click.option(
    "-C",
    "costs",
    nargs=2,
    type=click.FloatRange(1e-9, 1e9),
    default=tuple(COSTS.values()),
    metavar="JWS JDP",
    help="The SVM's cost of a mistake in each task.",
)
@click.option("--repeats", type=click.IntRange(1), default=3, help="Timed passes, at least.")
@click.option(
    "--baseline-sentences", type=click.IntRange(1), default=300, help="How many PSKB runs on."
)
def reproduce(
    output: Path,
    quick: bool,
    all_data: bool,
    corpus_dir: Path | None,
    mirror: str | None,
    train: tuple[Path, ...],
    test: tuple[Path, ...],
    encoding: str,
    costs: tuple[float, float],
    repeats: int,
    baseline_sentences: int,
) -> None:
    """Rerun the paper's experiments, and write its five tables."""
    if bool(train) != bool(test):
        raise click.UsageError("--train and --test go together")
    if quick + bool(train) + bool(corpus_dir or mirror) > 1:
        raise click.UsageError("choose one source of data: --quick, --train or --corpus-dir")
    from jpsk.experiments import corpora, measuring, plots, report

    if quick:
        data = corpora.sample_dataset()
    elif train:
        data = corpora.own_dataset(train, test, encoding)
    else:
        _announce("reading WAC and KWDLC, whose terms `jpsk corpus` lists")
        data = corpora.public_dataset(corpus_dir, mirror)
    experiments = {}
    for name, cost in zip(COSTS, costs, strict=True):
        settings = measuring.ExperimentSettings(cost, all_data, repeats, baseline_sentences)
        experiments[name] = measuring.run_experiment(
            name, data, settings, output / "checkpoints", _announce
        )

    tables = report.markdown(experiments, data.description)
    texts = {
        output / "report.md": tables,
        output / "report.json": report.as_json(experiments, data.description),
    }
    for path, text in texts.items():
        with atomic_write(path) as file:
            file.write(text.encode())
    written = list(texts)
    try:
        title = "Only a demonstration, on a small model-labelled sample" if quick else ""
        written += plots.write_plots(experiments, output, title)
    except MissingExtraError as error:
        _announce(f"no plots: {error}")
    click.echo(tables, nl=False)
    _announce(f"wrote {', '.join(path.name for path in written)} in {output}")
