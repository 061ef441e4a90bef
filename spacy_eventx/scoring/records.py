"""The record metric of Doc2EDAG (Zheng et al. 2019), extended to several values in a role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..events import Argument, Event
from .counts import Counts, EventPair, EventPairs, by_label, total
from .partners import Matches, choose_partners


@dataclass(slots=True)
class RecordPair:
    """A predicted record and the gold record it is scored against. One of the two may be missing."""

    gold: Event | None
    predicted: Event | None
    matches: Matches

    def is_right(self, argument: Argument) -> bool:
        """Whether an argument of the predicted record is a true positive."""
        return argument.text in self.matches.get(argument.role, {}).values()

    def is_found(self, argument: Argument) -> bool:
        """Whether an argument of the gold record was predicted."""
        return argument.text in self.matches.get(argument.role, {})

    @property
    def is_whole(self) -> bool:
        """Whether the predicted record has every value of its gold record, and no other."""
        if self.gold is None or self.predicted is None:
            return False
        return all(map(self.is_right, self.predicted.arguments)) and all(map(self.is_found, self.gold.arguments))


def pair_records(gold: Sequence[Event], predicted: Sequence[Event]) -> list[RecordPair]:
    """Pair one document's records: a pair for each prediction, in the given order, then the gold left over."""
    pairs = [RecordPair(None, event, {}) for event in predicted]
    gold_by_type: dict[str, list[Event]] = {}
    for event in gold:
        gold_by_type.setdefault(event.type, []).append(event)
    for type, events in gold_by_type.items():
        own = [index for index, event in enumerate(predicted) if event.type == type]
        unused = dict(enumerate(events))
        for index, partner, matches in choose_partners(events, [predicted[index] for index in own]):
            pair = pairs[own[index]]
            pair.gold, pair.matches = unused.pop(partner), matches
        pairs += [RecordPair(event, None, {}) for event in unused.values()]
    return pairs


def score_records(pairs: EventPairs) -> dict[str, Any]:
    """Micro scores over role-value pairs; by type, by type and role, and for one- and many-record documents."""
    per_role: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    single, multi = Counts(), Counts()
    pairs = list(pairs)
    unscored = unlabelled_categories(pairs)
    for gold, predicted in without_roles(pairs, unscored):
        # Predictions on a document with no record count in the total, and in neither group.
        group = multi if len(gold) > 1 else single if gold else Counts()
        for pair in pair_records(gold, predicted):
            for type, role, counts in _count(pair):
                per_role[type][role].add(*counts)
                group.add(*counts)
    per_type = {type: total(roles.values()) for type, roles in per_role.items()}
    return total(per_type.values()).to_dict() | {
        "per_type": by_label(per_type),
        "per_role": {type: by_label(per_role[type]) for type in sorted(per_role)},
        "single": single.to_dict(),
        "multi": multi.to_dict(),
        "unscored_roles": sorted(unscored),
    }


def unlabelled_categories(pairs: Sequence[EventPair]) -> set[str]:
    """The categorical roles that a model predicts and the gold never has, as ChFinAnn never has `Action`."""
    labelled = {argument.role for gold, _ in pairs for event in gold for argument in event.arguments}
    predicted = (argument for _, events in pairs for event in events for argument in event.arguments)
    return {it.role for it in predicted if labelled and it.start is None and it.score is not None} - labelled


def as_scored(pairs: Sequence[EventPair]) -> Sequence[EventPair]:
    """Without the predicted arguments that the metric leaves out."""
    return without_roles(pairs, unlabelled_categories(pairs))


def without_roles(pairs: Sequence[EventPair], roles: set[str]) -> Sequence[EventPair]:
    def stripped(event: Event) -> Event:
        return replace(event, arguments=[argument for argument in event.arguments if argument.role not in roles])

    return [(gold, list(map(stripped, predicted))) for gold, predicted in pairs] if roles else pairs


def _count(pair: RecordPair) -> Iterator[tuple[str, str, tuple[int, int, int]]]:
    if pair.predicted:
        for role, _ in {(argument.role, argument.text) for argument in pair.predicted.arguments}:
            yield pair.predicted.type, role, (0, 1, 0)
    if pair.gold:
        for role, text in {(argument.role, argument.text) for argument in pair.gold.arguments}:
            yield pair.gold.type, role, (text in pair.matches.get(role, ()), 0, 1)
