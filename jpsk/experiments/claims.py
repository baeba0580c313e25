"""The paper's claims, each judged from measured figures."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from jpsk.experiments.measuring import Experiment
from jpsk.experiments.paper import CLAIMED_SPEED_UP, PAPER, SIGMAS, Figures

ACCURACY_MARGIN = 0.05  # points
_TRIE_SHARES = {"JWS": ("half", 1 / 2), "JDP": ("a third", 1 / 3)}
_ABOUT = 1.2  # a share up to this many times the paper's is "about" the same


class Claim(NamedTuple):
    statement: str
    measured: str
    held: bool


def lossless_sigma(figures: Figures) -> float | None:
    """The largest σ that loses at most the margin of PSKB's accuracy."""
    floor = figures.pskb.accuracy - ACCURACY_MARGIN
    return max((s for s, row in figures.by_sigma.items() if row.accuracy >= floor), default=None)


def judge(experiments: Mapping[str, Experiment]) -> list[Claim]:
    claims = [
        claim._replace(statement=f"{name}: {claim.statement}")
        for name, experiment in experiments.items()
        for claim in (*_exact_claims(name, experiment), *_pske_claims(name, experiment.figures))
    ]
    jws, jdp = (f.speed_up(f.pski) for f in (experiments[name].figures for name in PAPER))
    measured = f"{jdp:.1f}× against {jws:.1f}×"
    return [*claims, Claim("PSKI gains more in JDP than in JWS", measured, jdp > jws)]


def _exact_claims(name: str, experiment: Experiment) -> Iterator[Claim]:
    ours, paper = experiment.figures, PAPER[name]
    yield Claim(
        f"accuracy reaches {paper.pskb.accuracy}%",
        f"{ours.pskb.accuracy:.2f}%",
        ours.pskb.accuracy >= paper.pskb.accuracy,
    )
    yield Claim(
        "PSKI decides as PSKB does",
        f"{experiment.disagreements:,} of {experiment.compared:,} answers differ",
        experiment.disagreements == 0,
    )
    gain, printed = ours.speed_up(ours.pski), paper.speed_up(paper.pski)
    yield Claim(f"PSKI is {printed:.1f}× as fast as PSKB", f"{gain:.1f}×", gain >= printed)


def _pske_claims(name: str, ours: Figures) -> Iterator[Claim]:
    keeps = f"some σ loses at most {ACCURACY_MARGIN} points of accuracy"
    faster = f"at that σ, PSKE is {CLAIMED_SPEED_UP[name]}× as fast as PSKB"
    if (sigma := lossless_sigma(ours)) is None:
        yield from (Claim(statement, "no such σ", False) for statement in (keeps, faster))
    else:
        row = ours.by_sigma[sigma]
        yield Claim(keeps, f"σ = {sigma}: {row.accuracy - ours.pskb.accuracy:+.2f} points", True)
        gain = ours.speed_up(row)
        yield Claim(faster, f"{gain:,.1f}×", gain >= CLAIMED_SPEED_UP[name])

    coarse, fine = ours.by_sigma[max(SIGMAS)], ours.by_sigma[min(SIGMAS)]
    change = coarse.accuracy - fine.accuracy
    yield Claim(
        "the largest σ is faster and less accurate than the smallest",
        f"{fine.seconds / coarse.seconds:.1f}×, {change:+.2f} points",
        coarse.seconds < fine.seconds and change < 0,
    )

    whole, filtered = ours.by_xi[1], ours.by_xi[2]
    words, limit = _TRIE_SHARES[name]
    share = (filtered.trie_bytes or 0) / (whole.trie_bytes or 1)
    yield Claim(f"ξ = 2 cuts the trie to about {words}", f"to {share:.0%}", share <= limit * _ABOUT)
    gain = whole.seconds / filtered.seconds
    yield Claim("ξ = 2 is faster than ξ = 1", f"{gain:.2f}×", gain > 1)
    change = filtered.accuracy - whole.accuracy
    printed = PAPER[name].by_xi[2].accuracy - PAPER[name].by_xi[1].accuracy
    direction = "raises" if printed > 0 else "lowers"
    yield Claim(f"ξ = 2 {direction} accuracy", f"{change:+.2f} points", change * printed > 0)
