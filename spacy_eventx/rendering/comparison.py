"""One source's predictions set against gold: a verdict for each value, as the metrics count it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..events import Argument, Event, Mention
from ..scoring import RecordPair, pair_records, pair_triggers, score_status


class Verdict(StrEnum):
    """Every false positive and false negative is of exactly one kind."""

    UNSCORED = ""
    RIGHT = "right"
    WRONG_BOUNDARY = "wrong boundary"
    WRONG_ROLE = "wrong role"
    WRONG_RECORD = "in the wrong record"
    WRONG_VALUE = "wrong value"
    EXTRA_VALUE = "extra value"
    FALSE_RECORD = "in a false record"
    MISSED_VALUE = "missed value"
    MISSED_RECORD = "in a missed record"
    WRONG_TYPE = "wrong trigger type"
    WRONG_TRIGGER_BOUNDARY = "wrong trigger boundary"
    FALSE_TRIGGER = "false trigger"
    MISSED_TRIGGER = "missed trigger"
    WRONG_STATUS = "wrong status"


MISSES = (Verdict.MISSED_VALUE, Verdict.MISSED_RECORD, Verdict.MISSED_TRIGGER)


@dataclass
class JudgedPair:
    """Verdicts are in the order of each event's `mentions`."""

    pair: RecordPair
    predicted: list[Verdict]
    gold: list[Verdict]


def pair_events(gold: Sequence[Event], predicted: Sequence[Event], metrics: Collection[str]) -> list[RecordPair]:
    """As the record metric pairs them, but by their triggers wherever that changes no count."""
    if "triggers" not in metrics:
        return pair_records(gold, predicted)
    pairs = _sharing_values(gold, predicted) if "records" in metrics else []
    for shared in pair_triggers(*_unpaired(gold, predicted, pairs)):
        pairs += [RecordPair(*events, {}) for events in zip(shared.gold, shared.predicted, strict=False)]
    missed, false = _unpaired(gold, predicted, pairs)
    return pairs + [RecordPair(None, it, {}) for it in false] + [RecordPair(it, None, {}) for it in missed]


def _sharing_values(gold: Sequence[Event], predicted: Sequence[Event]) -> list[RecordPair]:
    """Events of one sentence often have the same arguments, and then only their triggers tell them apart."""
    by_values = pair_records(gold, predicted)
    by_trigger = [
        pair
        for shared in pair_triggers(gold, predicted)
        for pair in pair_records(shared.gold, shared.predicted)
        if pair.gold and pair.predicted
    ]
    by_trigger += pair_records(*_unpaired(gold, predicted, by_trigger))
    pairs = by_trigger if _count_matches(by_trigger) == _count_matches(by_values) else by_values
    return [pair for pair in pairs if any(pair.matches.values())]


def _unpaired(
    gold: Sequence[Event], predicted: Sequence[Event], pairs: Sequence[RecordPair]
) -> tuple[list[Event], list[Event]]:
    paired = {id(event) for pair in pairs for event in (pair.gold, pair.predicted)}
    return [it for it in gold if id(it) not in paired], [it for it in predicted if id(it) not in paired]


def _count_matches(pairs: Sequence[RecordPair]) -> int:
    return sum(len(values) for pair in pairs for values in pair.matches.values())


class Comparison:
    """`metrics` are those that `eventx score` gives the source. Values are judged as by "records"."""

    def __init__(self, gold: Sequence[Event], predicted: Sequence[Event], metrics: Mapping[str, Any]) -> None:
        self._unscored = metrics.get("records", {}).get("unscored_roles", ())
        self.errors: Counter[Verdict] = Counter()
        self._scores_arguments = "records" in metrics
        self._gold_values = {(event.type, each.role, each.text) for event in gold for each in event.arguments}
        self._trigger_verdicts = self._judge_triggers(gold, predicted) if "triggers" in metrics else {}
        self.pairs = [self._judge(pair) for pair in pair_events(gold, predicted, metrics)]
        if "status" in metrics and (wrong := score_status([(gold, predicted)])["fn"]):
            self.errors[Verdict.WRONG_STATUS] = wrong
        del self.errors[Verdict.RIGHT], self.errors[Verdict.UNSCORED]

    def _judge_triggers(self, gold: Sequence[Event], predicted: Sequence[Event]) -> dict[int, Verdict]:
        verdicts: dict[int, Verdict] = {}
        near = _TriggerIndex(gold).near
        for pair in pair_triggers(gold, predicted):
            if pair.predicted:
                verdict = Verdict.RIGHT if pair.gold else _trigger_error(pair.predicted[0], near(pair.predicted[0]))
            else:
                verdict = Verdict.MISSED_TRIGGER
            self.errors[verdict] += 1
            verdicts |= {id(event): verdict for event in (*pair.gold, *pair.predicted)}
        return verdicts

    def _judge(self, pair: RecordPair) -> JudgedPair:
        judged = JudgedPair(pair, [], [])
        sides = [(pair.predicted, judged.predicted, self._of_predicted), (pair.gold, judged.gold, self._of_gold)]
        for event, verdicts, judge in sides:
            if event is None:
                continue
            if event.trigger:
                verdicts.append(self._trigger_verdicts.get(id(event), Verdict.UNSCORED))
            by_value = {  # a value that a record repeats counts once
                (each.role, each.text): judge(each, pair)
                if self._scores_arguments and each.role not in self._unscored
                else Verdict.UNSCORED
                for each in event.arguments
            }
            self.errors.update(by_value.values())
            verdicts += [by_value[each.role, each.text] for each in event.arguments]
        return judged

    def _of_gold(self, argument: Argument, pair: RecordPair) -> Verdict:
        if pair.predicted is None:
            return Verdict.MISSED_RECORD
        return Verdict.RIGHT if pair.is_found(argument) else Verdict.MISSED_VALUE

    def _of_predicted(self, argument: Argument, pair: RecordPair) -> Verdict:
        if pair.gold is None:
            return Verdict.FALSE_RECORD
        if pair.is_right(argument):
            return Verdict.RIGHT
        missed = [each for each in pair.gold.arguments if not pair.is_found(each)]
        rivals = [each for each in missed if each.role == argument.role]
        if any(each.text == argument.text and each.role != argument.role for each in missed):
            return Verdict.WRONG_ROLE
        if (pair.gold.type, argument.role, argument.text) in self._gold_values:
            return Verdict.WRONG_RECORD
        if any(_overlap(argument, each) for each in rivals):
            return Verdict.WRONG_BOUNDARY
        return Verdict.WRONG_VALUE if rivals else Verdict.EXTRA_VALUE


class _TriggerIndex:
    """So that a long document's false triggers are not each set against all of its gold."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._by_offset: dict[int | None, list[Event]] = defaultdict(list)
        for event in events:
            for offset in _trigger_offsets(event) or [None]:
                self._by_offset[offset].append(event)

    def near(self, event: Event) -> Sequence[Event]:
        """At least those whose triggers overlap this one's."""
        if not (offsets := _trigger_offsets(event)):
            return self._events
        return [other for offset in (*offsets, None) for other in self._by_offset.get(offset, ())]


def _trigger_offsets(event: Event) -> range:
    trigger = event.trigger
    return range(trigger.start, trigger.end) if trigger and trigger.start is not None and trigger.end else range(0)


def _trigger_error(event: Event, gold: Sequence[Event]) -> Verdict:
    assert event.trigger
    near = [(other.type, other.trigger) for other in gold if other.trigger and _overlap(event.trigger, other.trigger)]
    if any(type != event.type and trigger.text == event.trigger.text for type, trigger in near):
        return Verdict.WRONG_TYPE
    if any(type == event.type and trigger.text != event.trigger.text for type, trigger in near):
        return Verdict.WRONG_TRIGGER_BOUNDARY
    return Verdict.FALSE_TRIGGER


def _overlap(one: Mention, other: Mention) -> bool:
    if one.start is None or one.end is None or other.start is None or other.end is None:
        return one.text in other.text or other.text in one.text
    return one.start < other.end and other.start < one.end
