"""From scored spans to events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...bridge.calibration import calibrated
from ...events import Argument, Event, Mention
from ...text.units import Units
from .arguments import STATUSES
from .inputs import ScoredArgument, ScoredTrigger
from .labels import DetectorLabels

_SCORE_DIGITS = 4


class EventDecoder:
    def __init__(self, labels: DetectorLabels, thresholds: Mapping[str, float], calibration: Sequence[float] | None):
        self._labels, self._thresholds, self._calibration = labels, thresholds, calibration

    def decode(self, text: str, units: Units, candidates: Sequence[ScoredTrigger]) -> Iterator[Event]:
        taken: set[int] = set()
        for trigger in sorted(candidates, reverse=True):
            score = round(calibrated([trigger.probability], self._calibration), _SCORE_DIGITS)
            if score < self._thresholds["event"]:
                return
            if self._labels.overlapping or taken.isdisjoint(_covered(trigger)):
                taken.update(_covered(trigger))
                yield Event(
                    type=self._labels.types[trigger.type],
                    trigger=Mention(**_place(text, units, trigger)),
                    arguments=[self._argument(text, units, it) for it in self._chosen_arguments(trigger)],
                    status=STATUSES[trigger.status] if self._labels.statuses else None,
                    score=score,
                )

    def _chosen_arguments(self, trigger: ScoredTrigger) -> list[ScoredArgument]:
        chosen: list[ScoredArgument] = []
        for argument in sorted(trigger.arguments, reverse=True):
            if argument.probability < self._thresholds["argument"]:
                break
            if not any(self._clash(argument, other) for other in chosen):
                chosen.append(argument)
        return sorted(chosen, key=lambda argument: (argument.first, -argument.last, argument.role))

    def _clash(self, one: ScoredArgument, other: ScoredArgument) -> bool:
        if one.last < other.first or other.last < one.first:
            return False
        # In a schema one argument may hold another, but no labels have shown that two roles can share a span.
        is_shared = self._labels.follows_schema and _covered(one) == _covered(other)
        return one.role == other.role or is_shared or not self._labels.nested

    def _argument(self, text: str, units: Units, argument: ScoredArgument) -> Argument:
        score = round(argument.probability, _SCORE_DIGITS)
        return Argument(role=self._labels.roles[argument.role], score=score, **_place(text, units, argument))


def _covered(span: ScoredTrigger | ScoredArgument) -> range:
    return range(span.first, span.last + 1)


def _place(text: str, units: Units, span: ScoredTrigger | ScoredArgument) -> dict[str, Any]:
    start, end = int(units.starts[span.first]), int(units.ends[span.last])
    return {"text": text[start:end], "start": start, "end": end}
