"""The record metric of Doc2EDAG (Zheng et al. 2019), extended to several values in a role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..events import Argument, Event
from .counts import Counts, EventPairs, by_label, total

# Role -> the text of each value -> the spellings that count as that value.
_Roles = dict[str, dict[str, set[str]]]


@dataclass(slots=True)
class RecordPair:
    """A predicted record and the gold record it is scored against. One of the two may be missing."""

    gold: Event | None
    predicted: Event | None
    matches: dict[str, dict[str, str]]  # role -> gold value's text -> the predicted text that found it

    def is_right(self, argument: Argument) -> bool:
        """Whether an argument of the predicted record is a true positive."""
        return argument.text in self.matches.get(argument.role, {}).values()

    def is_found(self, argument: Argument) -> bool:
        """Whether an argument of the gold record was predicted."""
        return argument.text in self.matches.get(argument.role, {})


def pair_records(gold: Sequence[Event], predicted: Sequence[Event]) -> list[RecordPair]:
    """Pair one document's records: a pair for each prediction, in the given order, then the gold left over."""
    gold_roles = [_roles(event) for event in gold]
    predicted_roles = [_roles(event) for event in predicted]
    unused: dict[str, list[int]] = defaultdict(list)
    for index, event in enumerate(gold):
        unused[event.type].append(index)

    pairs = [RecordPair(None, event, {}) for event in predicted]
    for index in sorted(range(len(predicted)), key=lambda index: -len(predicted_roles[index])):
        roles, candidates = predicted_roles[index], unused[predicted[index].type]
        if candidates:
            matches = {candidate: _match(gold_roles[candidate], roles) for candidate in candidates}
            best = max(candidates, key=lambda candidate: _agreement(gold_roles[candidate], roles, matches[candidate]))
            candidates.remove(best)
            pairs[index] = RecordPair(gold[best], predicted[index], matches[best])
    return pairs + [RecordPair(gold[index], None, {}) for indices in unused.values() for index in indices]


def score_records(pairs: EventPairs) -> dict[str, Any]:
    """Micro scores over role-value pairs; by type, by type and role, and for one- and many-record documents."""
    per_role: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    single, multi = Counts(), Counts()
    for gold, predicted in pairs:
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
    }


def _count(pair: RecordPair) -> Iterator[tuple[str, str, tuple[int, int, int]]]:
    if pair.predicted:
        for role, _ in {(argument.role, argument.text) for argument in pair.predicted.arguments}:
            yield pair.predicted.type, role, (0, 1, 0)
    if pair.gold:
        for role, text in {(argument.role, argument.text) for argument in pair.gold.arguments}:
            yield pair.gold.type, role, (text in pair.matches.get(role, ()), 0, 1)


def _roles(event: Event) -> _Roles:
    roles: _Roles = {}
    for argument in event.arguments:
        spellings = roles.setdefault(argument.role, {}).setdefault(argument.text, {argument.text})
        for mention in argument.mentions:
            spellings.add(mention.text)
    return roles


def _agreement(gold: _Roles, predicted: _Roles, matches: dict[str, dict[str, str]]) -> int:
    """Equal values plus roles that both leave empty, less the type's number of roles, which no choice changes."""
    return sum(map(len, matches.values())) - len(gold.keys() | predicted.keys())


def _match(gold: _Roles, predicted: _Roles) -> dict[str, dict[str, str]]:
    matches: dict[str, dict[str, str]] = {}
    for role, texts in predicted.items():
        if role in gold:
            matches[role] = {}
            for text in texts:
                _assign(text, gold[role], matches[role], set())
    return matches


def _assign(text: str, values: dict[str, set[str]], taken: dict[str, str], tried: set[str]) -> bool:
    """Give `text` a gold value of its own. Entities can share a spelling, so an earlier text may have to move."""
    for value, spellings in values.items():
        if text in spellings and value not in tried:
            tried.add(value)
            if value not in taken or _assign(taken[value], values, taken, tried):
                taken[value] = text
                return True
    return False
