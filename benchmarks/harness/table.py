"""The Markdown table of results."""

from collections.abc import Iterable, Iterator
from statistics import median

from harness.contest import Figure, Pairing
from harness.texts import Text

COLUMNS = [
    *("Measure", "Input", "Unit", "jpsk", "Against", "Its figure", "Ratio", "Range", "Runs"),
    *("jpsk's accuracy", "Its accuracy"),
]
LEGEND = (
    "Figures are medians. Ratio is jpsk's figure over the other's, so high is good for speeds, "
    "and low for seconds and memory. Range is the lowest and highest ratio of single rounds."
)
ACCURACY_LEGEND = (
    "Dependency F1 and JUMAN word F1 are on WAC test / KWDLC test, and UniDic word F1 is on GSD "
    "test. The two standards cut words differently, so their scores do not compare."
)


def row(*cells: str) -> str:
    return f"| {' | '.join(' '.join(cell.split()).replace('|', '&#124;') for cell in cells)} |"


def header(*columns: str) -> str:
    return f"{row(*columns)}\n{'|---' * len(columns)}|"


def pairing_row(pairing: Pairing, text: Text, figure: Figure) -> str:
    title, ours, against, theirs = pairing
    our_values = [figure.read(usage) for usage in ours.usages]
    start = title, text.name, figure.unit, _number(median(our_values)) if our_values else "failed"
    if theirs is None:
        return row(*start, "", "", "", "", str(len(our_values)), ours.accuracy, "")
    values = [figure.read(usage) for usage in theirs.usages]
    cell = _number(median(values)) if values else f"skipped: {theirs.failure}"
    runs = str(max(len(values), len(our_values)))
    ratios = _ratio_cells(our_values, values)
    return row(*start, against, cell, *ratios, runs, ours.accuracy, theirs.accuracy)


def text_rows(texts: Iterable[Text]) -> Iterator[str]:
    yield header("Input", "Source", "Characters", "Lines", "SHA-256 begins")
    for text in texts:
        yield row(text.name, text.source, *(f"{count:,}" for count in text.size), text.checksum())


def _ratio_cells(ours: list[float], theirs: list[float]) -> tuple[str, str]:
    if not (ours and theirs):
        return "", ""
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    spread = f"{_number(min(ratios))} to {_number(max(ratios))}" if len(ratios) > 1 else ""
    return f"{_number(median(ours) / median(theirs))}×", spread


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
