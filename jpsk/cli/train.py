"""`jpsk train`."""

from pathlib import Path
from typing import Any

import click

from jpsk.cli import options
from jpsk.cli.train_layers import entities, frames, joiner, ud
from jpsk.cli.train_options import (
    METHODS,
    arguments_of,
    dev_option,
    learner_option,
    paths_option,
    save,
    stage_options,
)


@click.group(commands=[joiner, entities, frames, ud])
def train() -> None:
    """Train a model on KNP, CoNLL-U, CaboCha, JSON Lines, KyTea or space-separated files."""


@train.command()
@stage_options
@dev_option
@learner_option
@click.option(
    "--word-list", type=options.PATH, help="Words or a MeCab CSV.  [default: unidic-lite]"
)
@paths_option(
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
        **arguments_of(settings, corpora),
    )
    save(model, output)


@train.command()
@stage_options
@click.option("--method", type=METHODS, default="ovr", help="For more than two classes.")
@paths_option(
    "--hints",
    help="A corpus with JUMAN's or IPADIC's tags, to help choose among a word's entries.",
)
@paths_option(
    "--unlabelled",
    help="Raw text or a corpus, from which to learn verbs that are spelt alike.",
)
@paths_option("--readings", help="Text with its readings.  [default: keep the bundled readings]")
@paths_option("--model", "models", help="Your segmenter, whose words the tagger is to learn from.")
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
        **arguments_of(settings, corpora),
    )
    save(model, output)


@train.command()
@stage_options
@dev_option
@learner_option
@click.option(
    "--tokens",
    type=click.Choice(["jpsk", "fugashi", "gold"]),
    default="jpsk",
    help="A model of the corpus's own (gold) tokens cannot parse raw text.",
)
@paths_option(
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
@paths_option(
    "--model-labelled",
    help="More trees, such as a teacher's, which count for less. May be repeated.",
)
@click.option("--label-method", type=METHODS, default="ovo")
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
        **arguments_of(settings, corpora),
    )
    save(model, output)
