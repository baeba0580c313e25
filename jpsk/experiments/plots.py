"""Accuracy against time and against |Ω|, measured above and the paper's below."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jpsk.errors import import_extra
from jpsk.experiments.paper import PAPER, Figures, Row
from jpsk.experiments.report import TITLES, Experiments
from jpsk.files import atomic_write

Position = Callable[[Row], float | None]
_PLOTS: dict[str, tuple[str, Position]] = {
    "accuracy-time.png": ("milliseconds a sentence", lambda row: 1000 * row.seconds),
    "accuracy-subsets.png": ("subsets, |Ω|", lambda row: row.subsets),
}
_LABELLED_SIGMAS = 0.1, 0.01  # more labels would overlap


def write_plots(experiments: Experiments, folder: Path, title: str = "") -> list[Path]:
    """Raises MissingExtraError without matplotlib."""
    figures = import_extra("matplotlib.figure", "plot")
    for file_name, (label, position) in _PLOTS.items():
        figure = figures.Figure(figsize=(10, 7), layout="constrained")
        columns = figure.subplots(2, len(experiments), sharex="col").T
        for (above, below), (name, experiment) in zip(columns, experiments.items(), strict=True):
            _draw(above, f"Measured: {TITLES[name]}", experiment.figures, position)
            _draw(below, f"The paper: {TITLES[name]}", PAPER[name], position)
            below.set_xlabel(label)
        figure.suptitle(title)
        figure.legend(*above.get_legend_handles_labels(), loc="outside lower center", ncols=5)
        with atomic_write(folder / file_name) as file:
            figure.savefig(file, format="png", dpi=120)
    return [folder / file_name for file_name in _PLOTS]


def _draw(axes: Any, title: str, figures: Figures, position: Position) -> None:
    series = (
        ("PSKE, σ from 0.1 to 0.0001", "o-", list(figures.by_sigma.values())),
        ("PSKE, ξ from 4 to 1", "x--", list(figures.by_xi.values())),
        ("PSKI", "^", [figures.pski]),
        ("PSKB", "s", [figures.pskb]),
    )
    for label, style, rows in series:
        # A logarithmic axis has no place for an empty Ω.
        if points := [(x, row.accuracy) for row in rows if (x := position(row))]:
            axes.plot(*zip(*points, strict=True), style, label=label, markersize=5)
    axes.axhline(figures.pskb.accuracy, color="grey", linewidth=0.7, label="exact accuracy")
    for sigma in _LABELLED_SIGMAS:
        row = figures.by_sigma[sigma]
        if x := position(row):
            axes.annotate(
                f"σ = {sigma}", (x, row.accuracy), (6, -11), textcoords="offset points", size=8
            )
    axes.set(title=title, xscale="log", ylabel="accuracy (%)")
    axes.margins(0.1)
    axes.grid(alpha=0.25)
