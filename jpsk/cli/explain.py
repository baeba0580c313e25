"""`jpsk explain`."""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click

from jpsk.cli import options

if TYPE_CHECKING:
    from jpsk.kernel.scoring.row_models import Explanation, Reason

_ANALYZERS = {
    "segmenter": "jpsk:Segmenter",
    "parser": "jpsk:Parser",
    "joiner": "jpsk.joiner.api:Joiner",
    "entities": "jpsk.entities.api:EntityFinder",
    "frames": "jpsk.frames.api:FrameFinder",
    "ud": "jpsk.ud.api:WordParser",
}


@click.command()
@click.argument("kind", type=click.Choice([*_ANALYZERS, "readings"]))
@click.argument("text", required=False)
@click.option("--at", type=int, help="An offset in TEXT; for the parser, a bunsetsu's index.")
@click.option("--top", type=click.IntRange(0), default=15, help="How many subsets to list.")
@options.model
@options.as_json
def explain(
    kind: str, text: str | None, at: int | None, top: int, models: tuple[Path, ...], as_json: bool
) -> None:
    """List a model's heaviest subsets, or with TEXT and --at, those behind one decision."""
    if (text is None) != (at is None):
        raise click.UsageError("give TEXT and --at together, or neither")
    if kind == "readings" and text is None:
        raise click.UsageError("give TEXT, and with --at the offset of a word")
    if text is None:
        analyzer = resolve_name(_ANALYZERS[kind])(models)
        reasons = analyzer.heaviest(top)
        click.echo(_json(_plain(reasons)) if as_json else "\n".join(map(str, reasons)))
        return
    if kind == "readings":
        explanations = resolve_name("jpsk.readings.explain:explain_reading")(text, at, models)
        if not explanations:
            click.echo("The dictionary or a rule gave this reading, with no rival.", err=True)
    else:
        found = resolve_name(_ANALYZERS[kind])(models).explain(text, at)
        explanations = [found] if kind == "segmenter" else found
    if as_json:
        click.echo(_json([e._asdict() | {"reasons": _plain(e.reasons)} for e in explanations]))
    else:
        click.echo("\n\n".join(_described(explanation, top) for explanation in explanations))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _plain(reasons: "list[Reason]") -> list[dict[str, Any]]:
    return [reason._asdict() for reason in reasons]


def _described(explanation: "Explanation", top: int) -> str:
    question, score, reasons = explanation
    lines = [question, *map(str, reasons[:top])]
    if rest := reasons[top:]:
        lines.append(f"{sum(reason.weight for reason in rest):+.4f}  ({len(rest)} lighter subsets)")
    return "\n".join([*lines, f"{score:+.4f}  score"])
