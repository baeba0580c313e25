"""`jpsk evaluate`."""

import json
from functools import partial
from pathlib import Path

import click

from jpsk.cli import options


@click.command()
@click.argument("kind", type=click.Choice(["segmenter", "tagger", "parser", "joiner"]))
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
        raise click.UsageError("--tokenizer applies to the tagger, the parser and the joiner")
    if kind in ("tagger", "joiner") and exact:
        raise click.UsageError("--exact applies to the segmenter and the parser")
    gold = options.read_gold(corpora, encoding)
    from jpsk.training import answers, evaluation

    if kind == "parser":
        gold = answers.with_trees(gold)  # so that the count is of those that are scored
    analyzer_of = partial(
        evaluation.ANALYZERS[kind], **({"tokenizer": tokenizer} if tokenizer else {})
    )
    analyzer = analyzer_of(models)
    if exact:
        analyzer = analyzer_of((analyzer.pipeline.given | {kind: analyzer.model.exact()}).values())
    scores = evaluation.evaluate(analyzer, gold)
    if as_json:
        values = {name: score.value for name, score in scores.items()}
        intervals = {name: [score.low, score.high] for name, score in scores.items()}
        click.echo(json.dumps({"sentences": len(gold), **values, "intervals": intervals}, indent=2))
        return
    click.echo(f"{'sentences':<24}{len(gold):>6}")
    for name, (value, low, high) in scores.items():
        click.echo(f"{name.replace('_', ' '):<24}{value:6.2f}  [{low:.2f}, {high:.2f}]")
