"""`jpsk train`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from jpsk.cli import options
from jpsk.errors import ModelError

_METHODS = click.Choice(["ovr", "ovo", "ecoc", "softmax"])
_ABOVE_ZERO = click.FloatRange(0, 1e9, min_open=True)


def _paths(*names: str, help: str) -> Callable[..., Any]:
    return click.option(*names, type=options.PATH, multiple=True, help=help)


_dev = _paths(
    "--dev",
    help="A corpus to calibrate on.  [default: a twentieth of the training data]",
)

_learner = click.option(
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


_output = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_writable,
)
_seed = click.option("--seed", type=click.IntRange(0))


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    decorators: list[Any] = [
        options.corpora,
        _output,
        options.encoding,
        click.option("--degree", type=click.IntRange(1, 4), help="Of the polynomial kernel."),
        click.option("-C", "C", type=_ABOVE_ZERO, help="The SVM's cost of a mistake."),
        click.option("--sigma", type=click.FloatRange(0), help="Drop subsets lighter than this."),
        click.option("--xi", type=click.IntRange(1), help="Drop subsets rarer than this."),
        click.option("--tolerance", type=_ABOVE_ZERO, help="Where the solver stops."),
        _seed,
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def _arguments(chosen: dict[str, Any], corpora: tuple[Path, ...]) -> dict[str, Any]:
    given = {name: value for name, value in chosen.items() if value is not None}
    names = [f"{path.resolve().parent.name}/{path.resolve().name}" for path in corpora]
    return {**given, "provenance": {"corpora": names}}


def _save(model: Any, output: Path) -> None:
    model.save(output)
    size = output.stat().st_size / 1e6
    click.echo(
        f"wrote {output} ({size:.1f} MB, {model.provenance['sentences']:,} sentences)", err=True
    )


@click.group()
def train() -> None:
    """Train a model on KNP, CoNLL-U, CaboCha, JSON Lines, KyTea or space-separated files."""


@train.command()
@_shared_options
@_dev
@_learner
@click.option(
    "--word-list", type=options.PATH, help="Words or a MeCab CSV.  [default: unidic-lite]"
)
@_paths(
    "--unlabelled",
    help="Raw text or a corpus, which MeCab cuts to be trained on too; for UniDic's units.",
)
def segmenter(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    dev: tuple[Path, ...],
    word_list: Path | None,
    unlabelled: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train a word segmenter."""
    from jpsk.lexicon.word_lists import read_word_list

    sentences = options.read_gold(corpora, encoding)
    held_out = options.read_gold(dev, encoding)
    words = read_word_list(word_list, encoding) if word_list else None
    from jpsk.segmenter.training import train_segmenter

    model = train_segmenter(
        sentences,
        dev=held_out,
        word_list=words,
        unlabelled=options.read_gold(unlabelled, encoding, keep_raw=True),
        **_arguments(settings, corpora),
    )
    _save(model, output)


@train.command()
@_shared_options
@click.option("--method", type=_METHODS, default="ovr", help="For more than two classes.")
@_paths(
    "--hints",
    help="A corpus with JUMAN's or IPADIC's tags, to help choose among a word's entries.",
)
@_paths(
    "--unlabelled",
    help="Raw text or a corpus, from which to learn verbs that are spelt alike.",
)
@_paths("--readings", help="Text with its readings.  [default: keep the bundled readings]")
@_paths("--model", "models", help="Your segmenter, whose words the tagger is to learn from.")
def tagger(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    hints: tuple[Path, ...],
    readings: tuple[Path, ...],
    unlabelled: tuple[Path, ...],
    models: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Train a tagger on UniDic's tags."""
    sentences = options.read_gold(corpora, encoding)
    from jpsk.readings.corpora import read_readings
    from jpsk.tagger.training import train_tagger

    others = options.read_gold(hints, encoding)
    text = options.read_gold(unlabelled, encoding, keep_raw=True)
    model = train_tagger(
        sentences,
        hints=others,
        unlabelled=text,
        readings=read_readings(readings),
        model=models,
        **_arguments(settings, corpora),
    )
    _save(model, output)


@train.command()
@_shared_options
@_dev
@_learner
@click.option(
    "--tokens",
    type=click.Choice(["jpsk", "fugashi", "gold"]),
    default="jpsk",
    help="A model of the corpus's own (gold) tokens cannot parse raw text.",
)
@_paths(
    "--model",
    "models",
    help="Your segmenter or tagger, whose tokens the parser is to learn from. May be repeated.",
)
@click.option("--algorithm", type=click.Choice(["stack", "cascaded"]), default="stack")
@click.option(
    "--features",
    type=click.Choice(["tuned", "wide", "paper"]),
    help="[default: tuned for the svm learner, and wide for the expanded one]",
)
@_paths(
    "--model-labelled",
    help="More trees, such as a teacher's, which count for less. May be repeated.",
)
@click.option("--label-method", type=_METHODS, default="ovo")
def parser(
    corpora: tuple[Path, ...],
    output: Path,
    encoding: str,
    dev: tuple[Path, ...],
    tokens: str,
    models: tuple[Path, ...],
    algorithm: str,
    features: str | None,
    model_labelled: tuple[Path, ...],
    label_method: str,
    **settings: Any,
) -> None:
    """Train a bunsetsu chunker and dependency parser."""
    sentences, held_out = options.read_gold(corpora, encoding), options.read_gold(dev, encoding)
    from jpsk.parser.training import train_parser

    model = train_parser(
        sentences,
        dev=held_out,
        model_labelled=options.read_gold(model_labelled, encoding),
        tokens=tokens,
        model=models,
        algorithm=algorithm,
        feature_set=features,
        label_method=label_method,
        **_arguments(settings, corpora),
    )
    _save(model, output)


@train.command()
@options.corpora
@_output
@options.encoding
@_seed
@_paths("--hints", help="Trees, gold or model-labelled, whose bunsetsu help. May be repeated.")
@_paths("--model", "models", help="Your segmenter or tagger, whose tokens are to be joined.")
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

    _save(
        train_joiner(sentences, hints=trees, model=models, **_arguments(settings, corpora)), output
    )
