"""Turning a network's probabilities into the chance of being right, by logistic regression over their logits."""

from collections.abc import Sequence

import numpy as np
from scipy import special

Weights = Sequence[float] | None  # one for each probability, then the intercept; None passes the first through

_MARGIN = 1e-4  # keeps logits finite
_LEAST_SLOPE = 0.05


def calibrated(probabilities: Sequence[float], weights: Weights) -> float:
    if not weights:
        return probabilities[0]
    return float(special.expit(_logits(probabilities) @ weights[:-1] + weights[-1]))


def uncalibrated(score: float, weights: Weights) -> float:
    """The inverse of `calibrated`, for one probability."""
    return float(special.expit((_logits([score])[0] - weights[1]) / weights[0])) if weights else score


def fit_calibration(cases: Sequence[tuple[Sequence[float], bool]]) -> list[float] | None:
    """Each case is its probabilities, and whether it was right.

    On little data the weights stay near passing the first probability through. Its weight is always positive, so that
    a higher raw score never becomes a lower one.
    """
    if not cases:
        return None
    probabilities, right = map(np.array, zip(*cases, strict=True))
    inputs = np.column_stack([_logits(probabilities), np.ones(len(cases))])
    identity = np.eye(inputs.shape[1])[0]
    return fit_logistic(inputs, right, identity, (identity > 0).tolist())


def fit_logistic(
    inputs: np.ndarray, right: np.ndarray, prior: np.ndarray, rising: Sequence[bool], firmness: np.ndarray | float = 1.0
) -> list[float]:
    """A weight for each column of `inputs`, drawn to its `prior` by `firmness`. Those marked `rising` stay positive."""
    from scipy.optimize import minimize  # slow to import, and prediction does without it

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits, drift = inputs @ weights, weights - prior
        value = (np.logaddexp(0, logits) - right * logits).sum() + drift @ (firmness * drift) / 2
        return value, inputs.T @ (special.expit(logits) - right) + firmness * drift

    bounds = [(_LEAST_SLOPE if is_rising else None, None) for is_rising in rising]
    return minimize(loss, prior, jac=True, bounds=bounds).x.tolist()


def _logits(probabilities: Sequence[float] | np.ndarray) -> np.ndarray:
    return special.logit(np.minimum(np.maximum(probabilities, _MARGIN), 1 - _MARGIN))
