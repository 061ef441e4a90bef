"""Fitting the threshold for values, and the weights of `chances.py`, on held-out documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..bridge.calibration import fit_logistic
from ..bridge.task import Instance
from ..events import Argument, Event
from ..scoring import RecordPair, pair_records, score_records
from ..scoring.records import as_scored
from . import chances
from .chances import BIAS, PRIORS, Evidence
from .decoding import RecordDecoder
from .merging import DraftRecord
from .structures import Proposals, Window

FEWEST_TO_CHOOSE = 30  # documents with events, for learning which values to keep
DOUBTFUL_VALUES = (0.1, 0.95)  # by their probability
HIGHEST_THRESHOLD = 0.8  # for a value
_DOUBTFUL_VALUE_PRIOR = {"probability": 0.4, BIAS: -0.6}
# How far a weight is expected to lie from its prior. Logits run up to 9, so their weights vary least.
_SPREADS = dict.fromkeys(("roles", "surely exists", "value", "belief", "product"), 0.1) | {BIAS: 0.7}
_OTHER_SPREAD = 0.25

Readings = Sequence[tuple[Instance[Window], Sequence[Proposals]]]
Case = tuple[Evidence, float]  # and how right it was


def fit_decoder(decoder: RecordDecoder, readings: Readings, gold: Sequence[list[Event]]) -> RecordDecoder:
    """A value raises F1 if its chance of being right is above half of that F1.

    That chance is a smooth fit, so it needs fewer documents than a search over F1 does. Its threshold is taken only if
    it raises F1 here. The scores are fitted on the records that then come out.
    """

    def f1(decoder: RecordDecoder) -> float:
        return score_records(zip(gold, (decoder.decode(*reading) for reading in readings), strict=True))["f"]

    decoder = replace(decoder, calibration=None)
    if sum(map(bool, gold)) >= FEWEST_TO_CHOOSE:
        before = f1(decoder)
        chosen = _choose_values(decoder, readings, gold, chances.logit(before / 2))
        decoder = chosen if f1(chosen) > before else decoder
    cases: dict[str, list[Case]] = defaultdict(list)
    for record, pair in _judged(decoder, readings, gold):
        cases[chances.record_question(record)].append((chances.record_evidence(record), pair.is_whole))
        for value, is_right in _judged_values(record, pair):
            cases[chances.value_question(record)].append((chances.value_evidence(record, value), is_right))
    return replace(decoder, calibration={question: _fit(PRIORS[question], own) for question, own in cases.items()})


def _choose_values(
    decoder: RecordDecoder, readings: Readings, gold: Sequence[list[Event]], least_logit: float
) -> RecordDecoder:
    """With the threshold for a value at which its chance reaches `least_logit`. Sure values say nothing of that."""
    low, high = DOUBTFUL_VALUES
    lenient = replace(decoder, thresholds={**decoder.thresholds, "argument": low})
    cases = [
        ({"probability": chances.logit(value.score), BIAS: 1.0}, is_right)
        for record, pair in _judged(lenient, readings, gold)
        for value, is_right in _judged_values(record, pair)
        if not record.is_row and value.score and value.score < high
    ]
    if not cases:
        return decoder
    weights = _fit(_DOUBTFUL_VALUE_PRIOR, cases)
    least = float(expit((least_logit - weights[BIAS]) / weights["probability"]).clip(low, HIGHEST_THRESHOLD))
    return replace(decoder, thresholds={**decoder.thresholds, "argument": round(least, 2)})


def _judged(
    decoder: RecordDecoder, readings: Readings, gold: Sequence[list[Event]]
) -> Iterator[tuple[DraftRecord, RecordPair]]:
    drafts = [decoder.drafts(*reading) for reading in readings]
    pairs = as_scored([(events, list(map(decoder.event, own))) for events, own in zip(gold, drafts, strict=True)])
    for own, events in zip(drafts, pairs, strict=True):
        yield from zip(own, pair_records(*events), strict=False)


def _judged_values(record: DraftRecord, pair: RecordPair) -> Iterator[tuple[Argument, bool]]:
    """Those in the roles that the metric scores."""
    scored = {argument.role for argument in pair.predicted.arguments} if pair.predicted else set()
    return ((value, pair.is_right(value)) for value in chances.arguments_of(record) if value.role in scored)


def _fit(prior: dict[str, float], cases: Sequence[Case]) -> dict[str, float]:
    names = sorted({name for evidence, _ in cases for name in evidence})
    inputs = np.array([[evidence.get(name, 0.0) for name in names] for evidence, _ in cases])
    start = np.array([prior.get(name, 0.0) for name in names])
    firmness = np.array([_SPREADS.get(name, _OTHER_SPREAD) for name in names]) ** -2
    rising = [prior.get(name, 0.0) > 0 and name != BIAS for name in names]
    weights = fit_logistic(inputs, np.array([right for _, right in cases], float), start, rising, firmness)
    return {name: round(weight, 4) for name, weight in zip(names, weights, strict=True)}
