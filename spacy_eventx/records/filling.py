"""A window's slots as records: which values each role takes, and where they stand in the text."""

from collections import defaultdict

import numpy as np

from ..events import Argument
from ..schema import EventType, Role, Schema
from ..text.searching import holds
from ..text.tables.kinds import kind_of
from ..text.units import Units
from .habits import Habits
from .merging import DraftRecord, Vacancy
from .network.candidates import DOCUMENT
from .structures import Proposals

_LEAST_PROBABILITY = 1e-6
_EASING_FOR_REQUIRED = 0.3  # times the threshold, for a name that a record hardly ever lacks


class SlotFiller:
    def __init__(self, proposals: Proposals, units: Units, text: str, schema: Schema, habits: Habits, least: float):
        """`least` is the least probability of a value."""
        self._proposals, self._text, self._schema, self._habits, self._least = proposals, text, schema, habits, least
        candidates = proposals.candidates
        spans = candidates.spans.clip(min=0)
        self._starts, self._ends = units.starts[spans[:, 0]].tolist(), units.ends[spans[:, 1] - 1].tolist()
        self._members = (candidates.entities == np.arange(len(candidates))[:, None]).astype(np.float32)
        self._is_alias = candidates.is_alias.tolist()
        self._nodes: dict[int, list[int]] = defaultdict(list)  # by entity
        for node, entity in enumerate(candidates.entities.tolist()):
            self._nodes[entity].append(node)

    def fill(self, slot: int, belief: float, exists: float) -> DraftRecord:
        event_type = self._schema.types[self._proposals.types[slot]]
        roles, shares = event_type.roles, self._proposals.shares[slot].T
        probabilities = shares[: len(roles)] @ self._members.T  # (roles, entities)
        passing = probabilities >= np.array([self._least_for(event_type, role) for role in roles])[:, None]
        found: list[list[Argument]] = [[] for _ in roles]
        for column, entity in np.argwhere(passing).tolist():
            if value := self._value(roles[column], entity, float(probabilities[column, entity]), shares[column]):
                found[column].append(value)
        values, vacancies = {}, {}
        for role, own, row, total in zip(roles, found, probabilities, probabilities.sum(1).tolist(), strict=True):
            if own := self._chosen(role, own):
                values[role.name] = own
            # Entities compete for a role, unless it repeats.
            vacancy = float(np.prod(1 - np.sort(row)[::-1][len(own) :])) if role.repeats else 1 - total
            vacancies[role.name] = Vacancy(max(vacancy, 0.0), role.repeats)
        anchor = int(self._proposals.anchors[slot])
        starts = set() if anchor == DOCUMENT else {self._starts[node] for node in self._nodes[anchor]}
        return DraftRecord(event_type.name, belief, values, starts, exists, vacancies)

    def text_of(self, node: int) -> str:
        return self._text[self._starts[node] : self._ends[node]]

    def _least_for(self, event_type: EventType, role: Role) -> float:
        least = self._least
        if self._habits.requires(event_type, role):
            least *= 0 if role.categories else _EASING_FOR_REQUIRED if self._habits.is_name(role.name) else 1
        return max(least, _LEAST_PROBABILITY)

    def _value(self, role: Role, entity: int, probability: float, shares: np.ndarray) -> Argument | None:
        if role.categories:
            return Argument(role=role.name, text=self._schema.categories[entity - 1], score=probability)
        # A mention that a line break or a page number interrupts is the last choice to show.
        nodes = (node for node in self._nodes[entity] if not self._is_alias[node])
        node = max(nodes, key=lambda node: ("\n" not in self.text_of(node), shares[node]))
        if not self._habits.allows(role.name, kind_of(text := self.text_of(node))):
            return None
        return Argument(role=role.name, text=text, start=self._starts[node], end=self._ends[node], score=probability)

    def _chosen(self, role: Role, values: list[Argument]) -> list[Argument]:
        if role.repeats:
            return _one_name_each(values) if role.name in self._habits.respelled else values
        return [max(values, key=lambda value: value.score or 0.0)] if values else []


def _one_name_each(values: list[Argument]) -> list[Argument]:
    """Of a name and a longer one that holds it, the likelier."""
    kept: list[Argument] = []
    for value in sorted(values, key=lambda value: -(value.score or 0.0)):
        if not any(holds(value.text, other.text) or holds(other.text, value.text) for other in kept):
            kept.append(value)
    return kept
