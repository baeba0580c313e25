"""`jpsk evaluate`."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from jpsk.cli import options

_KINDS = "segmenter", "tagger", "parser", "joiner", "readings", "entities", "frames", "ud"


@click.command()
@click.argument("kind", type=click.Choice(_KINDS))
@options.corpora
@options.model
@options.encoding
@options.tokenizer
@click.option("--exact", is_flag=True, help="Score every decision by PSKE, with no screen.")
@options.as_json
def evaluate(
    kind: str,
    corpora: tuple[Path, ...],
    models: tuple[Path, ...],
    encoding: str,
    tokenizer: str | None,
    exact: bool,
    as_json: bool,
) -> None:
    """Score a model against gold corpora, in percent, with 95% bootstrap intervals."""
    if kind == "segmenter" and tokenizer:
        raise click.UsageError("--tokenizer applies to the stages after the segmenter")
    if kind not in ("segmenter", "parser") and exact:
        raise click.UsageError("--exact applies to the segmenter and the parser")
    if kind == "readings" and not options.is_default("encoding"):
        raise click.UsageError("--encoding does not apply to readings; save them as UTF-8")
    from jpsk.frames.gold import with_relations
    from jpsk.readings.corpora import read_readings
    from jpsk.training import answers, evaluation
    from jpsk.ud.gold import with_word_trees

    gold: Any = (
        read_readings(corpora) if kind == "readings" else options.read_gold(corpora, encoding)
    )

    scored = {"parser": answers.with_trees, "frames": with_relations, "ud": with_word_trees}
    if kind in scored:  # so that the count leaves out the sentences that have no answer
        gold = scored[kind](gold)
    if kind in evaluation.LAYER_SCORES:
        scores = evaluation.LAYER_SCORES[kind](gold, models, tokenizer)
    else:
        chosen = {"tokenizer": tokenizer} if tokenizer else {}
        analyzer_of = partial(evaluation.ANALYZERS[kind], **chosen)
        analyzer = analyzer_of(models)
        if exact:
            given = analyzer.pipeline.given | {kind: analyzer.model.exact()}
            analyzer = analyzer_of(given.values())
        scores = evaluation.evaluate(analyzer, gold)
    if as_json:
        values = {name: each.value for name, each in scores.items()}
        intervals = {name: [each.low, each.high] for name, each in scores.items()}
        click.echo(json.dumps({"sentences": len(gold), **values, "intervals": intervals}, indent=2))
        return
    click.echo(f"{'sentences':<24}{len(gold):>6}")
    for name, (value, low, high) in scores.items():
        click.echo(f"{name.replace('_', ' '):<24}{value:6.2f}  [{low:.2f}, {high:.2f}]")
