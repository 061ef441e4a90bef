"""Turning the network's probabilities into the chance that an argument is right."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ...events import Event
from ...scoring import pair_records

_IDENTITY = np.array([1.0, 0.0, 0.0])


def calibrated(argument: float, event: float, weights: Sequence[float] | None) -> float:
    if weights is None:
        return argument
    return 1 / (1 + math.exp(-sum(w * x for w, x in zip(weights, _inputs(argument, event), strict=True))))


def fit_calibration(gold: Sequence[list[Event]], predicted: Sequence[list[Event]]) -> list[float] | None:
    """Logistic regression on the logits of an argument and of its record, held near the identity on little data."""
    rows = [
        (*_inputs(argument.score or 0.0, pair.predicted.score or 0.0), pair.is_right(argument))
        for events in zip(gold, predicted, strict=True)
        for pair in pair_records(*events)
        if pair.predicted
        for argument in pair.predicted.arguments
    ]
    if not rows:
        return None
    inputs, right = np.array(rows)[:, :-1], np.array(rows)[:, -1]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits, drift = inputs @ weights, weights - _IDENTITY
        value = (np.logaddexp(0, logits) - right * logits).sum() + drift @ drift / 2
        return value, inputs.T @ (expit(logits) - right) + drift

    return minimize(loss, _IDENTITY, jac=True).x.tolist()


def _inputs(argument: float, event: float) -> tuple[float, float, float]:
    return _logit(argument), _logit(event), 1.0


def _logit(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))
