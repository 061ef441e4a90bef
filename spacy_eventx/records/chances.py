"""How likely a record and its values are to be right, given the probabilities of a network or a table reader.

Each question has a logistic regression over named evidence, whose weights `eventx tune` fits.
"""

import math
from collections.abc import Mapping

from ..events import Argument
from ..schema import TRIGGER
from .merging import DraftRecord

Evidence = dict[str, float]
Calibration = Mapping[str, Mapping[str, float] | None]  # by question: the weight of each piece of evidence

BIAS = "bias"
RECORD, VALUE = "record", "value"  # whether all of a record in prose is right, and whether one value is
ROW, CELL = "row", "cell"  # the same for a table, whose reader errs in other ways than the network

# Where fitting starts, and what a model without a dev set uses. Those for prose are near the middle of what was fitted
# on ChFinAnn, DuEE-Fin and MUC-4: networks are far too sure of themselves. A table reader is taken at its word.
PRIORS: dict[str, dict[str, float]] = {
    RECORD: {"roles": 0.45, "exists": 0.7, "surely exists": 0.15, BIAS: -1.3},
    VALUE: {"value": 0.25, "belief": 0.2, BIAS: -0.9},
    ROW: {"product": 1.0, BIAS: 0.0},
    CELL: {"product": 1.0, BIAS: 0.0},
}

_MARGIN = 1e-4  # keeps logarithms finite


class Chances:
    def __init__(self, calibration: Calibration | None):
        self._weights: Calibration = {**PRIORS, **(calibration or {})}

    def of_values(self, record: DraftRecord, values: list[Argument]) -> list[float]:
        weights = self._weights[value_question(record)] or {}
        return [_chance(value_evidence(record, value), weights) for value in values]

    def of_record(self, record: DraftRecord, of_values: list[float]) -> float:
        """That all of it is right, which is no likelier than that any one of its values is."""
        weights = self._weights[record_question(record)]
        return min([_chance(record_evidence(record), weights), *of_values]) if weights else record.belief


def record_question(record: DraftRecord) -> str:
    return ROW if record.is_row else RECORD


def value_question(record: DraftRecord) -> str:
    return CELL if record.is_row else VALUE


def record_evidence(record: DraftRecord) -> Evidence:
    """Labels are less reliable in some roles than in others, so each role counts too, as filled or as empty."""
    roles = {f"{role} {'filled' if role in record.values else 'empty'}": 1.0 for role in record.vacancies}
    chances = [value.score or 0.0 for value in arguments_of(record)]
    chances += (
        chance
        for role, (chance, repeats) in record.vacancies.items()
        if role != TRIGGER and (repeats or role not in record.values)
    )
    if record.is_row:
        return roles | {"product": logit(math.prod(chances) * record.belief), BIAS: 1.0}
    # The logarithm weighs great doubt that the record exists, and the logit slight doubt.
    exists = {"exists": _log(record.exists), "surely exists": logit(record.exists)}
    return roles | exists | {"roles": logit(math.prod(chances)), BIAS: 1.0}


def value_evidence(record: DraftRecord, value: Argument) -> Evidence:
    if record.is_row:
        return {"product": logit((value.score or 0.0) * record.belief), BIAS: 1.0}
    return {"value": logit(value.score or 0.0), "belief": logit(record.belief), BIAS: 1.0}


def arguments_of(record: DraftRecord) -> list[Argument]:
    """Its values in the order of the text, less the trigger."""
    values = (value for role, values in record.values.items() if role != TRIGGER for value in values)
    return sorted(values, key=lambda value: (value.start is None, value.start))


def logit(probability: float) -> float:
    probability = min(max(probability, _MARGIN), 1 - _MARGIN)
    return math.log(probability / (1 - probability))


def _log(probability: float) -> float:
    return math.log(max(probability, _MARGIN))


def _chance(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights.get(name, 0.0) * amount for name, amount in evidence.items())))
