"""Fitting the weights of `chances.py` on held-out documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..bridge.calibration import fit_logistic
from ..bridge.task import Instance
from ..events import Event
from ..scoring import pair_records, score_records
from ..scoring.counts import EventPair
from ..scoring.records import as_scored
from . import chances
from .chances import BIAS, PRIORS, WORTH, Calibration, Evidence
from .decoding import KEEP, RecordDecoder
from .merging import DraftRecord
from .structures import Proposals, Window

FEWEST_TO_CHOOSE = 30  # documents with events, for learning which records to keep
MOST_RIVALS = 50  # records of a type in a document; more would take long to score, and would drown out the others
# How far a weight is expected to lie from its prior. Logits run up to 9, so their weights vary least.
_SPREADS = dict.fromkeys(("roles", "surely exists", "value", "belief", "anchor", "product"), 0.1) | {BIAS: 0.7}
_OTHER_SPREAD = 0.25

Readings = Sequence[tuple[Instance[Window], Sequence[Proposals]]]
Case = tuple[Evidence, float]  # and how right it was


def fit_chances(decoder: RecordDecoder, readings: Readings, gold: Sequence[list[Event]]) -> Calibration:
    """The scores are fitted on the records that are then kept."""
    decoder = replace(decoder, calibration=None)
    choice = _fit_choice(decoder, readings, gold) if sum(map(bool, gold)) >= FEWEST_TO_CHOOSE else {}
    decoder = replace(decoder, calibration=choice)
    drafts = [decoder.drafts(*reading) for reading in readings]
    pairs = _paired(decoder, drafts, gold)
    cases: dict[str, list[Case]] = defaultdict(list)
    for own, events in zip(drafts, pairs, strict=True):
        for record, pair in zip(own, pair_records(*events), strict=False):
            cases[chances.record_question(record)].append((chances.record_evidence(record), pair.is_whole))
            scored = {argument.role for argument in pair.predicted.arguments} if pair.predicted else set()
            cases[chances.value_question(record)] += (
                (chances.value_evidence(record, value), pair.is_right(value))
                for value in chances.arguments_of(record)
                if value.role in scored
            )
    return {**choice, **{question: _fit(question, own) for question, own in cases.items() if own}}


def _fit_choice(decoder: RecordDecoder, readings: Readings, gold: Sequence[list[Event]]) -> Calibration:
    """A record raises F1 if the share of its values that it adds to the right ones is above half of that F1."""

    def f1(decoder: RecordDecoder) -> float:
        return score_records(zip(gold, (decoder.decode(*reading) for reading in readings), strict=True))["f"]

    lenient = replace(decoder, thresholds={**decoder.thresholds, KEEP: 0.0})
    drafts = [sorted(lenient.drafts(*reading), key=lambda record: -record.belief) for reading in readings]
    pairs = _paired(decoder, drafts, gold)
    cases = [case for own, pair in zip(drafts, pairs, strict=True) for case in _gains(own, *pair)]
    if not cases:
        return {}
    weights, plain = _fit(WORTH, cases), f1(decoder)
    weights[BIAS] += chances.logit(decoder.thresholds[KEEP]) - chances.logit(plain / 2)
    return {WORTH: weights} if f1(replace(decoder, calibration={WORTH: weights})) > plain else {}


def _paired(
    decoder: RecordDecoder, drafts: list[list[DraftRecord]], gold: Sequence[list[Event]]
) -> Sequence[EventPair]:
    return as_scored([(events, list(map(decoder.event, own))) for events, own in zip(gold, drafts, strict=True)])


def _gains(drafts: list[DraftRecord], gold: Sequence[Event], predicted: Sequence[Event]) -> Iterator[Case]:
    """For each record, the right values that it adds to those of the likelier ones, as a share of its own."""
    by_type = defaultdict(list)
    for record, event in zip(drafts, predicted, strict=True):
        by_type[record.type].append((record, event))
    for rivals in (rivals for rivals in by_type.values() if len(rivals) <= MOST_RIVALS):
        events, before = [], 0
        for record, event in rivals:
            events.append(event)
            right = score_records([(gold, events)])["tp"]
            if event.arguments and not record.is_row:
                yield record.evidence, min(max((right - before) / len(event.arguments), 0), 1)
            before = right


def _fit(question: str, cases: Sequence[Case]) -> dict[str, float]:
    prior = PRIORS[question]
    names = sorted({name for evidence, _ in cases for name in evidence})
    inputs = np.array([[evidence.get(name, 0.0) for name in names] for evidence, _ in cases])
    start = np.array([prior.get(name, 0.0) for name in names])
    firmness = np.array([_SPREADS.get(name, _OTHER_SPREAD) for name in names]) ** -2
    rising = [prior.get(name, 0.0) > 0 and name != BIAS for name in names]
    weights = fit_logistic(inputs, np.array([right for _, right in cases], float), start, rising, firmness)
    return {name: round(weight, 4) for name, weight in zip(names, weights, strict=True)}
