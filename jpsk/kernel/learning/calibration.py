"""Turning a few numbers about a decision into the probability that it is right (Platt 1999)."""

import numpy as np
from numpy.typing import ArrayLike

from jpsk.jit import Array


def sigmoid(scores: ArrayLike) -> Array:
    """P(y = +1 | x) from log-odds, such as a binary logistic model's scores."""
    return np.exp(-np.logaddexp(0.0, -np.asarray(scores, np.float64)))


def calibrate(evidence: Array, outcomes: Array, prior: Array) -> Array:
    """Weights w such that sigmoid(evidence @ w) predicts boolean `outcomes`, by Newton's method.

    They are drawn towards `prior`, which is all that is left when there is little to learn from.
    """

    def loss(weights: Array) -> float:
        margins = np.where(outcomes, 1, -1) * (evidence @ weights)
        return float(np.logaddexp(0, -margins).sum() + 0.5 * ((weights - prior) ** 2).sum())

    weights = prior.astype(float)
    for _ in range(50):
        p = sigmoid(evidence @ weights)
        gradient = evidence.T @ (p - outcomes) + weights - prior
        hessian = (evidence.T * (p * (1 - p))) @ evidence + np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        while loss(weights - step) > loss(weights):
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-6:
            break
    return weights
