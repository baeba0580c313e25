"""The probability that a link is right, from how close the decisions around it were.

A forced link is not certain: the modifier may have wrongly refused an earlier head, or been
hidden from it by another link, and either bunsetsu may be wrongly cut.
"""

import math

import numpy as np

from jpsk.jit import Array, inline, inner
from jpsk.parser.judges import SURE

# The weights to fall back on, for the evidence in the order that `fill_evidence` writes it.
PRIOR = np.array([4.0, -2.5, -1.0, -0.5, -2.0, -0.5, -2.0, -0.5, 0.0, 0.0, 0.0])
_LOOK_BACK = 8


@inline
def _doubt(margin: float) -> float:
    """1 for a toss-up, falling smoothly to 0 at half of SURE."""
    return max(1 - 2 * margin / SURE, 0.0) ** 2


@inner
def fill_evidence(links: Array, heads: Array, i: int, evidence: Array) -> None:
    """`links` has one more element than the sentence has bunsetsu."""
    link, j = links[i], heads[i]
    own = _doubt(min(link["score"], link["refusal"]))
    between = 0.0
    for other in range(max(i + 1, j - _LOOK_BACK), j):
        between = max(between, _doubt(min(links[other]["score"], links[other]["refusal"])))
    bounds = min(min(link["boundary"], links[i + 1]["boundary"]), links[j]["boundary"])
    cuts = _doubt(min(bounds, links[j + 1]["boundary"]))
    evidence[0], evidence[1], evidence[2] = 1.0, own, math.sqrt(own)
    evidence[3] = min(_doubt(link["score"]), _doubt(link["refusal"]))
    evidence[4], evidence[5] = between, _doubt(min(links[j]["score"], links[j]["refusal"]))
    evidence[6], evidence[7] = cuts, math.sqrt(cuts)
    evidence[8], evidence[9], evidence[10] = link["score"] == SURE, j == i + 1, link["label"] != 0


@inline
def probability(weights: Array, evidence: Array) -> float:
    log_odds = 0.0
    for index, weight in enumerate(weights):
        log_odds += weight * evidence[index]
    return 1 / (1 + math.exp(-log_odds))
