"""The compiled loop of `ExpandedLearner`: AdaGrad on the logistic loss."""

import math
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, jit_in_place, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.lines import RANK, add_to_line, dot_line, sum_lines
from jpsk.kernel.scoring.pairs import find_blocks, prefetch_blocks
from jpsk.kernel.scoring.rows import ABSENT
from jpsk.kernel.scoring.table import row_bucket

_NEGLIGIBLE = 0.002  # an error this small is not worth a step, which costs more than a score
_AHEAD = 4  # rows are fetched this many steps before they are needed
_CACHE_LINE = 16  # numbers of four bytes
_WEIGHT, _SUM = 0, 1
_MIX, _BIAS = 0, 1


class Weights(NamedTuple):
    """A table and pairs in floats, with AdaGrad's sums of squared gradients."""

    conjunctions: Array
    cells: Array  # rows of a weight and its sum
    shift: int
    lookups: Array  # empty if there are no pairs
    places: Array
    vocabulary: Array
    vectors: Array  # the last is the centre: the vector of a feature that every row has
    vector_sums: Array  # one for each whole vector, which learns as well and moves half the memory
    mix: Array
    bias: Array
    output_sums: Array


class Step(NamedTuple):
    rate: float
    dropout: float
    table_rate: float = 0.2
    vector_rate: float = 0.025
    output_rate: float = 0.02


class Scratch(NamedTuple):
    random: Array  # its one element is a generator's state
    buckets: Array
    lines: Array
    picks: Array  # each of the lines in turn
    total: Array
    squares: Array
    gradient: Array  # of one line, as a matrix
    errors: Array


def new_scratch(weights: Weights, seed: int) -> Scratch:
    total, squares, gradient = np.zeros((3, 1, RANK), np.float32)
    return Scratch(
        random=np.array([seed], np.uint64),
        buckets=np.zeros(len(weights.conjunctions), np.uint32),
        lines=np.zeros(len(weights.lookups) + 1, np.uint32),
        picks=np.array([(line, 0) for line in range(len(weights.lookups) + 1)], np.uint32),
        total=total[0],
        squares=squares[0],
        gradient=gradient,
        errors=np.zeros(len(weights.bias), np.float32),
    )


@inline
def _sum_vectors(weights: Weights, row: Array, dropout: float, scratch: Scratch) -> int:
    """Fill in the lines of the features that are kept, their total and its squares."""
    lines, state, count = scratch.lines, scratch.random[0], 0
    prefetch_blocks(weights.vocabulary, weights.lookups, row)
    find_blocks(weights.vocabulary, weights.lookups, row, lines)
    least = u64(dropout * 2.0**32)
    for column, place in enumerate(weights.places):
        state = state * u64(6364136223846793005) + u64(1442695040888963407)  # Knuth's generator
        is_known = (lines[column] != 0) & (row[column] != ABSENT)
        line = lines[count] = lines[column] + place
        count += is_known & (state >> u64(32) >= least)
        for part in range(0, RANK, _CACHE_LINE):
            prefetch(weights.vectors, u64(line) * u64(RANK) + u64(part))
    lines[count], scratch.random[0] = len(weights.vectors) - 1, state
    sum_lines(weights.vectors, lines, scratch.picks[:count], scratch.total)
    # The features that are kept stand in for those left out, since scoring leaves out none.
    centre, gain = weights.vectors[-1], np.float32(1 / (1 - dropout))
    for axis in range(RANK):
        scratch.total[axis] = scratch.total[axis] * gain + centre[axis]
        scratch.squares[axis] = scratch.total[axis] * scratch.total[axis]
    return count + 1


@inline
def _step_pairs(weights: Weights, count: int, step: Step, scratch: Scratch) -> None:
    gradient, sums = scratch.gradient, weights.output_sums
    for axis in range(RANK):
        gradient[0, axis] = 0
    size = np.float32(0)
    for axis in range(RANK):
        size += scratch.squares[axis] * scratch.squares[axis] / RANK
    for output, error in enumerate(scratch.errors):
        if error:
            add_to_line(gradient, 0, 2 * error, weights.mix[output])
            sums[output, _MIX] += error * error * size
            sums[output, _BIAS] += error * error
            rate = step.rate * step.output_rate * error
            add_to_line(weights.mix, output, rate / math.sqrt(sums[output, _MIX]), scratch.squares)
            weights.bias[output] += rate / math.sqrt(sums[output, _BIAS])
    for axis in range(RANK):
        gradient[0, axis] *= scratch.total[axis]
    size = dot_line(gradient, 0, gradient[0]) / np.float32(RANK)
    rate = np.float32(step.rate * step.vector_rate)
    for line in scratch.lines[:count]:
        weights.vector_sums[line] += size
        add_to_line(weights.vectors, line, rate / np.sqrt(weights.vector_sums[line]), gradient[0])


@jit_in_place
def descend(
    weights: Weights,
    rows: Array,
    targets: Array,
    row_weights: Array,
    order: Array,
    step: Step,
    scratch: Scratch,
) -> None:
    """One step for each row of `order`."""
    has_pairs, cells, errors = len(weights.lookups) > 0, weights.cells, scratch.errors
    for place, index in enumerate(order):
        later = order[min(place + _AHEAD, len(order) - 1)]
        for column in range(0, rows.shape[1] + _CACHE_LINE - 1, _CACHE_LINE):
            prefetch(rows, u64(later * rows.shape[1] + column))
        prefetch(targets, u64(later * len(errors)))
        prefetch(row_weights, u64(later))

        row, from_table = rows[index], 0.0
        for number, conjunction in enumerate(weights.conjunctions):
            scratch.buckets[number] = row_bucket(conjunction, row, weights.shift)
        for bucket in scratch.buckets:
            from_table += cells[bucket, _WEIGHT]
        count = _sum_vectors(weights, row, step.dropout, scratch) if has_pairs else 0
        largest = 0.0
        for output in range(len(errors)):
            score = from_table if output == 0 else 0.0
            if has_pairs:
                score += weights.bias[output] + dot_line(weights.mix, output, scratch.squares)
            error = targets[index, output] - 1 / (1 + math.exp(-score))
            errors[output] = 0.0 if math.isnan(error) else error * row_weights[index]
            largest = max(largest, abs(errors[output]))
        if largest < _NEGLIGIBLE:
            continue
        for bucket in scratch.buckets:
            cells[bucket, _SUM] += errors[0] * errors[0]
            rate = step.rate * step.table_rate / math.sqrt(cells[bucket, _SUM])
            cells[bucket, _WEIGHT] += rate * errors[0]
        if has_pairs:
            _step_pairs(weights, count, step, scratch)
