"""Trigger classification and identification."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..events import Event
from .counts import Counts, EventPairs, by_label, total

_Place = tuple[int | None, int | None, str]


def score_triggers(pairs: EventPairs) -> dict[str, Any]:
    """Micro scores over the set of exact (start, end, type), and under "identification" over (start, end)."""
    per_type: dict[str, Counts] = defaultdict(Counts)
    identification = Counts()
    for gold_events, predicted_events in pairs:
        gold, predicted = _places_by_type(gold_events), _places_by_type(predicted_events)
        for type in gold.keys() | predicted.keys():
            per_type[type].add(*_count(gold[type], predicted[type]))
        identification.add(*_count(set().union(*gold.values()), set().union(*predicted.values())))
    return total(per_type.values()).to_dict() | {
        "per_type": by_label(per_type),
        "identification": identification.to_dict(),
    }


def _places_by_type(events: Sequence[Event]) -> dict[str, set[_Place]]:
    places: dict[str, set[_Place]] = defaultdict(set)
    for event in events:
        if event.trigger:
            places[event.type].add((event.trigger.start, event.trigger.end, event.trigger.text))
    return places


def _count(gold: set[_Place], predicted: set[_Place]) -> tuple[int, int, int]:
    right = len(gold & predicted)
    missed, spare = gold - predicted, predicted - gold
    if missed and spare:
        # A trigger without offsets is matched by any one occurrence of its string.
        unplaced = {text for start, _, text in missed | spare if start is None}
        shared = Counter(text for *_, text in missed) & Counter(text for *_, text in spare)
        right += len(unplaced & shared.keys())
    return right, len(predicted), len(gold)
