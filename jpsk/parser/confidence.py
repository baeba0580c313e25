"""The probability that a link is right, from how close the decisions around it were.

A forced link is not certain: the modifier may have wrongly refused an earlier head, or been
hidden from it by another link, and either bunsetsu may be wrongly cut.
"""

import math
from typing import Any

import numpy as np

from jpsk.jit import Array, inline, inner
from jpsk.parser.judges import SURE

# The evidence about a link. Most of it is a doubt, from 0 to 1, about some decisions:
(
    _BIAS,
    _OWN,  # the link itself, or the closest refusal before it
    _OWN_ROOT,  # square roots let a small doubt count for more
    _BOTH,  # the link and a refusal, when both were close
    _BETWEEN,  # the links of the bunsetsu that lie between the two
    _HEADS_OWN,  # the head's own link
    _CUTS,  # the boundaries of the two bunsetsu
    _CUTS_ROOT,
    _IS_SURE,  # these three are 0 or 1
    _IS_ADJACENT,
    _IS_NOT_PLAIN,
) = _EVIDENCE = range(11)
# The weights to fall back on where there is too little to calibrate with.
PRIOR = np.zeros(len(_EVIDENCE))
PRIOR[[_BIAS, _OWN, _OWN_ROOT, _BOTH]] = 4.0, -2.5, -1.0, -0.5
PRIOR[[_BETWEEN, _HEADS_OWN, _CUTS, _CUTS_ROOT]] = -2.0, -0.5, -2.0, -0.5
_LOOK_BACK = 8


@inline
def _doubt(margin: float) -> float:
    """1 for a toss-up, falling smoothly to 0 at half of SURE."""
    return max(1 - 2 * margin / SURE, 0.0) ** 2


@inline
def _link_doubt(link: Any) -> float:
    return _doubt(min(link["score"], link["refusal"]))


@inner
def fill_evidence(links: Array, heads: Array, i: int, evidence: Array) -> None:
    """`links` has one more element than the sentence has bunsetsu."""
    link, j = links[i], heads[i]
    own, between = _link_doubt(link), 0.0
    for other in range(max(i + 1, j - _LOOK_BACK), j):
        between = max(between, _link_doubt(links[other]))
    bounds = min(min(link["boundary"], links[i + 1]["boundary"]), links[j]["boundary"])
    cuts = _doubt(min(bounds, links[j + 1]["boundary"]))
    evidence[_BIAS] = 1.0
    evidence[_OWN], evidence[_OWN_ROOT] = own, math.sqrt(own)
    evidence[_BOTH] = min(_doubt(link["score"]), _doubt(link["refusal"]))
    evidence[_BETWEEN], evidence[_HEADS_OWN] = between, _link_doubt(links[j])
    evidence[_CUTS], evidence[_CUTS_ROOT] = cuts, math.sqrt(cuts)
    evidence[_IS_SURE] = link["score"] == SURE
    evidence[_IS_ADJACENT] = j == i + 1
    evidence[_IS_NOT_PLAIN] = link["label"] != 0


@inline
def probability(weights: Array, evidence: Array) -> float:
    log_odds = 0.0
    for index, weight in enumerate(weights):
        log_odds += weight * evidence[index]
    return 1 / (1 + math.exp(-log_odds))
