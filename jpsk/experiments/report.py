"""The five tables beside the paper's, as Markdown that also lines up in a terminal, and as JSON."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from jpsk.experiments.claims import judge, lossless_sigma
from jpsk.experiments.measuring import TOLERANCE, Experiment, describe_machine
from jpsk.experiments.paper import DEGREE, FILTERED_SIGMA, PAPER, Figures, Row

Experiments = Mapping[str, Experiment]
TITLES = {"JWS": "word segmentation (JWS)", "JDP": "dependency parsing (JDP)"}
_WIDTH = 100
_STATISTICS = (
    "Examples",
    "Support vectors",
    "Positive support vectors",
    "Negative support vectors",
    "Features in support vectors",
    "Mean features of a support vector",
    "B, mean support vectors of a feature",
)
_COLUMNS = "ms", "paper", "speed-up", "paper", "acc. %", "paper", "subsets", "paper"


def markdown(experiments: Experiments, description: str) -> str:
    sections = {"Set-up": _set_up(experiments, description)}
    sections["Table 1: the data"] = _statistics_table(experiments)
    for number, (name, experiment) in enumerate(experiments.items(), 2):
        title = f"Table {number}: {TITLES[name]}, C = {experiment.settings.C:g}"
        sections[title] = _sigma_table(experiment.figures, PAPER[name])
    for number, (name, experiment) in enumerate(experiments.items(), 4):
        title = f"Table {number}: filtering {name} by frequency, σ = {FILTERED_SIGMA[name]}"
        sections[title] = _xi_table(experiment.figures, PAPER[name])
    claims = [(c.statement, c.measured, "yes" if c.held else "no") for c in judge(experiments)]
    sections["The paper's claims"] = _table(("Claim", "Measured", "Held"), claims, text_columns=3)
    return "\n".join(f"### {title}\n\n{body}\n" for title, body in sections.items())


def as_json(experiments: Experiments, description: str) -> str:
    tasks = {
        name: _plain(experiment)
        | {"lossless_sigma": lossless_sigma(experiment.figures), "paper": _plain(PAPER[name])}
        for name, experiment in experiments.items()
    }
    claims = [_plain(claim) for claim in judge(experiments)]
    report = {"data": description, "machine": describe_machine(), "tasks": tasks, "claims": claims}
    return json.dumps(report, ensure_ascii=False, indent=2) + "\n"


def _plain(value: Any) -> Any:
    """Named tuples as dictionaries, at any depth."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    return {k: _plain(v) for k, v in value.items()} if isinstance(value, dict) else value


def _set_up(experiments: Experiments, description: str) -> str:
    notes = [
        description,
        *(
            f"{name} trains on {e.figures.statistics.examples:,} examples, from the first "
            f"{e.train_sentences:,} of the shuffled training sentences, and is tested on "
            f"{e.test_sentences:,} sentences. PSKB runs on {e.sampled_sentences:,} of those."
            for name, e in experiments.items()
        ),
        "PSKB's time is scaled from its sample to the test set by the number of decisions. Its "
        "accuracy is PSKI's on the whole test set; their answers are compared on the sample.",
        f"The kernel is polynomial, of degree {DEGREE}, and training stops at a tolerance of "
        f"{TOLERANCE}. The paper gives no C, and weights scale with it, so the same σ need not "
        "prune as much here as there.",
        "Times are milliseconds a sentence, feature extraction included and compilation excluded: "
        f"the median of {experiments['JWS'].settings.repeats} or more passes. Speed-ups are over "
        "PSKB. Subsets is |Ω|. Each column named paper belongs to the column before it.",
        f"Measured on {describe_machine()}. The paper used C++ on a 2.4 GHz Xeon.",
    ]
    return "\n".join(textwrap.fill(f"- {note}", _WIDTH, subsequent_indent="  ") for note in notes)


def _statistics_table(experiments: Experiments) -> str:
    columns = [f.statistics for name, e in experiments.items() for f in (e.figures, PAPER[name])]
    rows = [
        (label, *(f"{value:,}" if isinstance(value, int) else f"{value:.2f}" for value in values))
        for label, *values in zip(_STATISTICS, *columns, strict=True)
    ]
    return _table(("", *(title for name in experiments for title in (name, "paper"))), rows)


def _sigma_table(ours: Figures, paper: Figures) -> str:
    pairs = {f"σ = {sigma}": (row, paper.by_sigma[sigma]) for sigma, row in ours.by_sigma.items()}
    pairs |= {"PSKI": (ours.pski, paper.pski), "PSKB": (ours.pskb, paper.pskb)}
    rows = [(label, *_cells(ours, paper, *pair)) for label, pair in pairs.items()]
    return _table(("", *_COLUMNS), rows)


def _xi_table(ours: Figures, paper: Figures) -> str:
    rows = []
    for xi, row in ours.by_xi.items():
        pair = row, paper.by_xi[xi]
        sizes = (_figure(r.trie_bytes / 1e6) if r.trie_bytes else "" for r in pair)
        rows.append((str(xi), *_cells(ours, paper, *pair), *sizes))
    return _table(("ξ", *_COLUMNS, "trie MB", "paper"), rows)


def _cells(ours: Figures, paper: Figures, measured: Row, printed: Row) -> list[str]:
    return [
        _figure(1000 * measured.seconds),
        f"{1000 * printed.seconds:.1f}",
        f"{_figure(ours.speed_up(measured))}×",
        f"{_figure(paper.speed_up(printed))}×",
        *(f"{row.accuracy:.2f}" for row in (measured, printed)),
        *("" if row.subsets is None else f"{row.subsets:,}" for row in (measured, printed)),
    ]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """Columns after the first `text_columns` hold numbers, and are aligned to the right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * (w - 1) + ("-" if i < text_columns else ":") for i, w in enumerate(widths)]

    def line(cells: Sequence[str]) -> str:
        padded = (
            cell.ljust(widths[i]) if i < text_columns else cell.rjust(widths[i])
            for i, cell in enumerate(cells)
        )
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, (header, rule, *rows)))
