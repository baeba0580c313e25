"""What came of some corrections."""

from typing import Any, NamedTuple


class Problem(NamedTuple):
    """A correction that does not hold, or a sentence that could not be read."""

    place: str  # a file and the first line of the sentence, or else the sentence's number
    correction: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


class Tally(NamedTuple):
    held: int
    corrections: int


class Report(NamedTuple):
    sentences: int
    corrected: int  # how many of those differ from what the starting models gave
    layers: dict[str, Tally]  # for each that has corrections
    earlier: Tally  # of the corrections that the starting model had already learned
    problems: list[Problem]
    notes: list[str]

    @property
    def total(self) -> Tally:
        tallies = self.layers.values()
        return Tally(sum(it.held for it in tallies), sum(it.corrections for it in tallies))

    def lines(self, most: int | None = None) -> list[str]:
        """With up to `most` problems, and as many notes."""
        (held, count), sentences = self.total, f"{self.sentences:,} sentence{_s(self.sentences)}"
        lines = [f"no corrections: the models already agree with {sentences}"]
        if count:
            what = f"{held:,} of {count:,} correction{_s(count)} hold{'s' * (held == 1)}"
            lines = [f"{what}, in {self.corrected:,} of {sentences}"]
        named = {**self.layers, **({"earlier": self.earlier} if self.earlier.corrections else {})}
        lines += [f"  {name:<10}{a:,} of {b:,}" for name, (a, b) in named.items()]
        for listed in self.problems, self.notes:
            lines += map(str, listed[:most])
            if most is not None and len(listed) > most:
                lines.append(f"and {len(listed) - most:,} more, which --json lists")
        return lines

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {
            **self.total._asdict(),
            "layers": {name: tally._asdict() for name, tally in self.layers.items()},
            "earlier": self.earlier._asdict(),
            "problems": [problem._asdict() for problem in self.problems],
        }

    def __str__(self) -> str:
        return "\n".join(self.lines())


def _s(count: int) -> str:
    return "" if count == 1 else "s"
