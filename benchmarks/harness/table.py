"""The Markdown table of results."""

from collections.abc import Iterator
from statistics import median

from harness.contest import Contest, Outcome

COLUMNS = ["Measure", "Input", "Unit", "jpsk", "Against", "Its figure", "Ratio", "Range", "Runs"]
LEGEND = (
    "Figures are medians. Ratio is jpsk's figure over the other's, so high is good for speeds, "
    "and low for seconds and memory. Range is the lowest and highest ratio of single rounds."
)


def row(*cells: str) -> str:
    return f"| {' | '.join(' '.join(cell.split()).replace('|', '&#124;') for cell in cells)} |"


def header(*columns: str) -> str:
    return f"{row(*columns)}\n{'|---' * len(columns)}|"


def contest_rows(contest: Contest, ours: Outcome, peers: dict[str, Outcome]) -> Iterator[str]:
    for figure in contest.figures:
        our_values = [figure.read(usage) for usage in ours.usages]
        our_cell = _number(median(our_values)) if our_values else "failed"
        start = contest.title, contest.text.name, figure.unit, our_cell
        if not peers:
            yield row(*start, "", "", "", "", str(len(our_values)))
        for name, peer in peers.items():
            values = [figure.read(usage) for usage in peer.usages]
            cell = _number(median(values)) if values else f"skipped: {peer.failure}"
            runs = max(len(values), len(our_values))
            yield row(*start, name, cell, *_ratio_cells(our_values, values), str(runs))


def _ratio_cells(ours: list[float], theirs: list[float]) -> tuple[str, str]:
    if not (ours and theirs):
        return "", ""
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    spread = f"{_number(min(ratios))} to {_number(max(ratios))}" if len(ratios) > 1 else ""
    return f"{_number(median(ours) / median(theirs))}×", spread


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
