"""Fitting a screen to an exact model's scores."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, jit_in_place
from jpsk.kernel.scoring.screen import (
    CONJUNCTION_WIDTH,
    WEIGHT_SCALE,
    Screen,
    bucket,
    row_bucket,
    screen_row,
)
from jpsk.progress import progress

_ROUNDS = 12  # of choosing conjunctions
_EPOCHS = 3
_SAMPLE = 50_000  # rows on which a round compares the candidates
_TRIAL_BITS = 15
_TRIAL_PRIOR = 6.0  # a cell's mean is shrunk as if it also held this many zeros
_DRAW = 2500
_SHORTLIST = 60


class ScreenSettings(NamedTuple):
    conjunctions: int
    bits: int  # the table has 2 ** bits weights
    ceiling: float  # scores further from 0 than this need only stay there
    disagreement: float  # the share of held-out rows on which the screen may be sure and wrong


def distill(
    rows: Array,
    scores: Array,
    held_out: Array,
    held_out_scores: Array,
    settings: ScreenSettings,
    seed: int = 0,
) -> Screen:
    """Choose conjunctions greedily, fit their weights, and set the threshold on held-out rows."""
    random = np.random.default_rng(seed)
    # A table far larger than the data would only make a small model's file large.
    shift = 32 - min(settings.bits, len(rows).bit_length())
    conjunctions = _choose(rows, scores, settings, shift, random)
    table = _new_table(shift)
    for epoch in progress(range(_EPOCHS), "fitting the screen"):
        order = random.permutation(len(rows))
        rate = _rate(settings) * (1 - epoch / _EPOCHS)
        _fit(conjunctions, table, shift, rows, scores, order, settings.ceiling, rate)
    weights = np.clip(np.rint(table[:, 0] * WEIGHT_SCALE), -32767, 32767).astype(np.int16)
    screen = Screen(conjunctions, weights, shift, math.inf)
    guesses = screen_scores(screen, held_out)
    mistakes = np.sort(np.abs(guesses[(guesses > 0) != (held_out_scores > 0)]))[::-1]
    # Too few held-out rows cannot show so small a rate, and then the screen is never trusted.
    allowed = int(settings.disagreement * len(held_out))
    if allowed == 0:
        return screen
    threshold = float(mistakes[allowed]) if allowed < len(mistakes) else 0.0
    return screen._replace(threshold=threshold + 1 / WEIGHT_SCALE)


def screen_scores(screen: Screen, rows: Array) -> Array:
    scores = np.empty(len(rows))
    _screen_rows(screen, rows, scores)
    return scores


def _new_table(shift: int) -> Array:
    """Rows of a weight and its sum of squared gradients."""
    return np.zeros((1 << (32 - shift), 2), np.float32)


def _rate(settings: ScreenSettings) -> float:
    return float(1.6 / settings.conjunctions**0.6)


def _candidates(columns: int, random: np.random.Generator) -> Array:
    subsets = [subset for size in (2, 3) for subset in itertools.combinations(range(columns), size)]
    candidates = random.integers(1 << 32, size=(len(subsets), CONJUNCTION_WIDTH), dtype=np.uint32)
    candidates |= 1
    for candidate, subset in zip(candidates, subsets, strict=True):
        candidate[:3] = (subset * 3)[:3]
        candidate[3 + len(subset) : 6] = 0
    return candidates


def _choose(
    rows: Array, scores: Array, settings: ScreenSettings, shift: int, random: np.random.Generator
) -> Array:
    """Each round adds the candidates that best predict what the screen so far gets wrong."""
    candidates = _candidates(rows.shape[1], random)
    chosen: list[int] = []
    # Each round compares a fresh draw, and the runners-up of the round before.
    alive = np.zeros(0, int)
    trial = np.zeros((1 << _TRIAL_BITS, 2), np.float32)
    goals = np.linspace(0, min(settings.conjunctions, len(candidates)), _ROUNDS + 1)[1:].round()
    for goal in progress(goals, "choosing the screen"):
        # Each row's error is taken before the screen learns from it, so it is an honest one.
        order, table = random.permutation(len(rows))[: 16 * _SAMPLE], _new_table(shift)
        arguments = candidates[chosen], table, shift, rows, scores
        _fit(*arguments, order[: len(order) // 2], settings.ceiling, _rate(settings))
        order = order[len(order) // 2 :]
        errors = np.empty(len(order), np.float32)
        _fit(*arguments, order, settings.ceiling, _rate(settings), errors)
        sample = np.flatnonzero(errors)[-_SAMPLE:]
        columns, errors = rows[order[sample]].T.copy(), errors[sample]

        def ranked(pool: Array, columns: Array = columns, errors: Array = errors) -> Array:
            gains = [_try(candidates[index], columns, errors, trial, False) for index in pool]
            return pool[np.argsort(gains, kind="stable")[::-1]]

        drawn = random.permutation(len(candidates))[:_DRAW]
        alive = ranked(np.setdiff1d(np.union1d(alive[: _DRAW // 4], drawn), chosen))
        shortlist = alive[: _SHORTLIST + 10 * int(goal - len(chosen))]
        while len(chosen) < goal:
            chosen.append(shortlist[0])
            _try(candidates[shortlist[0]], columns, errors, trial, True)
            shortlist = ranked(shortlist[1:])
    return candidates[chosen]


@inline
def _error(guess: float, score: float, ceiling: float) -> float:
    if score > ceiling:
        return max(ceiling - guess, 0.0)
    if score < -ceiling:
        return min(-ceiling - guess, 0.0)
    return score - guess


@jit_in_place
def _fit(
    conjunctions: Array,
    table: Array,
    shift: int,
    rows: Array,
    scores: Array,
    order: Array,
    ceiling: float,
    rate: float,
    errors: Array | None = None,
) -> None:
    """One pass of AdaGrad on the squared error."""
    for step, index in enumerate(order):
        row, guess = rows[index], 0.0
        for conjunction in conjunctions:
            guess += table[row_bucket(conjunction, row, shift), 0]
        error = _error(guess, scores[index], ceiling)
        if errors is not None:
            errors[step] = error
        if error:
            for conjunction in conjunctions:
                cell = table[row_bucket(conjunction, row, shift)]
                cell[1] += error * error
                cell[0] += rate * error / math.sqrt(cell[1] + 1.0)


@jit_in_place
def _try(conjunction: Array, columns: Array, errors: Array, trial: Array, keep: bool) -> float:
    """How much squared error a conjunction removes, predicting each row from the earlier ones."""
    for cell in trial:
        cell[0], cell[1] = 0.0, _TRIAL_PRIOR
    a, b, c = columns[conjunction[0]], columns[conjunction[1]], columns[conjunction[2]]
    gain = 0.0
    for row, error in enumerate(errors):
        cell = trial[bucket(conjunction, a[row], b[row], c[row], 32 - _TRIAL_BITS)]
        guess = cell[0] / cell[1]
        gain += guess * (2 * error - guess)
        cell[0] += error
        cell[1] += 1
        if keep:
            errors[row] = error - guess
    return gain


@jit_in_place
def _screen_rows(screen: Screen, rows: Array, scores: Array) -> None:
    for index in range(len(rows)):
        scores[index] = screen_row(screen, rows[index])
