"""Who answers the question "does bunsetsu i depend on j?", of the pair that the state considers.

A judge hears of the links that the algorithm forces too, and must say yes to those.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, by_type, inline, inner
from jpsk.kernel.scoring.codes import decode
from jpsk.kernel.scoring.items import ItemScorer, best_class, score_items
from jpsk.kernel.scoring.rows import RowScorer, score_exactly, score_row
from jpsk.kernel.scoring.table import table_score
from jpsk.parser.state import State, fill_row

QUESTION = np.dtype([("modifier", "i8"), ("head", "i8"), ("answer", "?"), ("is_forced", "?")])
# What a model notes of each bunsetsu's link: the score that made it, the closest refusal
# before that, its label, and how doubtful the bunsetsu's own start was. All are on the scale of
# an SVM, except `margin`, which is the model's own score for the link.
LINK = np.dtype(
    [(name, "f4") for name in ("margin", "score", "refusal", "boundary")] + [("label", "i4")]
)
SURE = 4.0  # no score counts for more than this; it is also the score of a forced link


class Oracle(NamedTuple):
    """Answers from a known tree, and keeps the questions."""

    heads: Array  # of the current sentence
    rows: Array
    questions: Array
    asked: Array  # its one element counts them


class Plain(NamedTuple):
    """Any classifier, deciding heads and nothing more."""

    scorer: RowScorer


class Labelling(NamedTuple):
    """A model that also labels each link, and notes how close its decisions were."""

    scorer: RowScorer
    bunsetsu: ItemScorer
    scale: float  # brings the scores to an SVM's scale, where the margin is 1
    labeller: RowScorer
    label_scores: Array  # the labeller's, or else the scorer's own after the first
    has_labeller: bool
    code: Array
    labels: Array  # of the code's rows; the first is the commonest
    links: Array


@inner
def _ask_oracle(oracle: Oracle, state: State, i: int, j: int, is_forced: bool) -> bool:
    # A crossing arc's head may have gone by already; the link then takes the first chance left.
    answer = is_forced or oracle.heads[i] <= j
    number = oracle.asked[0]
    oracle.asked[0] += 1
    if number < len(oracle.questions):
        question = oracle.questions[number]
        question["modifier"], question["head"] = i, j
        question["answer"], question["is_forced"] = answer, is_forced
        fill_row(state, state.places)
        for column, value in enumerate(state.row):
            oracle.rows[number, column] = value
    return answer


@inline
def _ask_plain(judge: Plain, state: State, i: int, j: int, is_forced: bool) -> bool:
    fill_row(state, state.places)
    return is_forced or score_row(judge.scorer, state.row) > 0


@inline
def _ask_labelling(judge: Labelling, state: State, i: int, j: int, is_forced: bool) -> bool:
    link = judge.links[i]
    by_items = judge.bunsetsu.is_usable and not judge.has_labeller
    fill_row(state, state.changing_places if by_items else state.places)
    if by_items:
        margin = score_items(judge.scorer, judge.bunsetsu, state.anchors, state.row)
    else:
        margin = score_row(judge.scorer, state.row)
    score = SURE if is_forced else margin * judge.scale
    if score <= 0:
        link["refusal"] = min(link["refusal"], -score)
        return False
    link["margin"], link["score"], link["label"] = margin, min(score, SURE), judge.labels[0]
    if by_items:
        link["label"] = judge.labels[best_class(judge.scorer, judge.code)]
        return True
    if judge.has_labeller:
        # Its screen, if it has one, estimates by how much the commonest label leads.
        if table_score(judge.labeller.screen, state.row) >= judge.labeller.threshold:
            return True
        score_exactly(judge.labeller, state.row)
    link["label"] = judge.labels[decode(judge.code, judge.label_scores)]
    return True


depends = by_type({Oracle: _ask_oracle, Plain: _ask_plain, Labelling: _ask_labelling})
