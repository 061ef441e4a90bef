"""From each window's proposals and each table's rows to events at offsets of the user's own text."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from ..bridge.task import Instance
from ..events import Argument, Event, Mention, in_reading_order
from ..schema import TRIGGER, EventType, Role, Schema
from ..text.searching import holds
from ..text.tables.kinds import kind_of
from ..text.units import Units
from .chances import Calibration, Chances, arguments_of, worth_evidence
from .habits import Habits
from .merging import DraftRecord, Vacancy, merge_windows
from .network.candidates import DOCUMENT
from .placing import MOST_SHARING
from .structures import Proposals, Window
from .tables.joining import join_records
from .tables.sameness import without_repeats

logger = logging.getLogger("spacy_eventx")

KEEP = "keep"  # the stored threshold: the least worth of a record

_DIGITS = 4  # of a score
_LEAST_PROBABILITY = 1e-6
_EASING_FOR_REQUIRED = 0.3  # times the threshold, for a name that a record hardly ever lacks
_CROWDED = "%d %s records share %r, as many as ever did in training. If the text has more, they are missed."


@dataclass
class RecordDecoder:
    """By default a record is kept for its worth. With a threshold for "event", it is kept for its score."""

    schema: Schema
    habits: Habits
    thresholds: Mapping[str, float]
    calibration: Calibration | None
    copies: int  # the most records that the network can hang on one anchor

    def __post_init__(self) -> None:
        self._chances = Chances(self.calibration)
        self._least_score = self.thresholds.get("event")

    def decode(self, instance: Instance[Window], outputs: Sequence[Proposals]) -> list[Event]:
        events = map(self.event, self.drafts(instance, outputs))
        # In the order that users get, since the metric that tunes the thresholds depends on it.
        return in_reading_order(event for event in events if (event.score or 0.0) >= (self._least_score or 0.0))

    def drafts(self, instance: Instance[Window], outputs: Sequence[Proposals]) -> list[DraftRecord]:
        """All that are worth keeping take part whatever their scores, as they may complete or explain the others."""
        records = []
        for _, group in groupby(zip(instance.pieces, outputs, strict=True), lambda pair: id(pair[0].inputs.passage)):
            pieces, proposals = zip(*group, strict=True)
            passage = pieces[0].inputs.passage
            windows = [
                list(self._window_records(own, piece.units, instance.text))
                for piece, own in zip(pieces, proposals, strict=True)
            ]
            extents = [(int(piece.units.starts[0]), int(piece.units.ends[-1])) for piece in pieces]
            own = [record.mapped(passage.context.read) for record in merge_windows(windows, extents)]
            own = without_repeats(own)
            if passage.findings.has_tables:
                findings = passage.findings.mapped(lambda argument: argument)
                findings.records = [
                    row for row in findings.records if row.belief >= self.thresholds[KEEP] or self._is_asked_for(row)
                ]
                own = join_records(findings, own, self.schema, self.habits, passage.context.today)
            records += own
        return records

    def event(self, record: DraftRecord) -> Event:
        values = arguments_of(record)
        scores = self._chances.of_values(record, values)
        triggers = [Mention(text=it.text, start=it.start, end=it.end) for it in record.values.get(TRIGGER, ())]
        return Event(
            type=record.type,
            trigger=triggers[0] if triggers else None,
            arguments=[replace(it, score=round(score, _DIGITS)) for it, score in zip(values, scores, strict=True)],
            score=round(self._chances.of_record(record, scores), _DIGITS),
        )

    def _is_asked_for(self, record: DraftRecord) -> bool:
        return self._least_score is not None and (self.event(record).score or 0.0) >= self._least_score

    def _window_records(self, proposals: Proposals, units: Units, text: str) -> Iterator[DraftRecord]:
        """Slots come most probable first."""
        mentions = _Mentions(proposals, units, text)
        seen: set[tuple] = set()
        told: dict[int, set[tuple]] = defaultdict(set)  # by type: the values of the records that are worth keeping
        on_anchor: Counter[tuple[int, int]] = Counter()
        for slot, type_index in enumerate(proposals.types.tolist()):
            record, anchor = self._filled(proposals, slot, mentions), proposals.anchors[slot]
            content = {(v.role, v.text, v.role == TRIGGER and v.start) for r in record.values.values() for v in r}
            if (key := (type_index, frozenset(content))) in seen or not (content or anchor == DOCUMENT):
                continue
            record.evidence = worth_evidence(
                float(proposals.type_probabilities[type_index]),
                float(proposals.record_probabilities[slot]),
                is_first=_is_first(proposals, slot),
                new_values=len(content - told[type_index]),
            )
            if self._chances.worth(record.belief, record.evidence) >= self.thresholds[KEEP]:
                told[type_index] |= content
            elif not self._is_asked_for(record):
                continue
            seen.add(key)
            on_anchor[type_index, anchor] += 1
            if on_anchor[type_index, anchor] == self.copies > MOST_SHARING and anchor != DOCUMENT:
                logger.warning(
                    _CROWDED, self.copies, record.type, text[mentions.starts[anchor] : mentions.ends[anchor]]
                )
            yield record

    def _filled(self, proposals: Proposals, slot: int, mentions: "_Mentions") -> DraftRecord:
        type_index, anchor, shares = proposals.types[slot], proposals.anchors[slot], proposals.shares[slot]
        event_type, probabilities = self.schema.types[type_index], mentions.members @ shares
        values, vacancies = {}, {}
        for column, (role, total) in enumerate(zip(event_type.roles, probabilities.sum(0).tolist(), strict=False)):
            if found := self._values(event_type, role, probabilities[:, column], shares[:, column], mentions):
                values[role.name] = found
            # Entities compete for a role, unless it repeats.
            others = np.sort(probabilities[:, column])[::-1][len(found) :] if role.repeats else None
            vacancy = 1 - total if others is None else float(np.prod(1 - others))
            vacancies[role.name] = Vacancy(max(vacancy, 0.0), role.repeats)
        of_type, of_anchor = (
            float(proposals.type_probabilities[type_index]),
            float(proposals.record_probabilities[slot]),
        )
        # If a type is present, so is its best record, even when two anchors share the credit for it.
        belief = of_type if _is_first(proposals, slot) else min(of_type, of_anchor)
        starts = set() if anchor == DOCUMENT else {*mentions.starts[mentions.members[anchor]]}
        return DraftRecord(event_type.name, belief, values, starts, of_type * of_anchor, vacancies)

    def _values(
        self, event_type: EventType, role: Role, probabilities: np.ndarray, shares: np.ndarray, mentions: "_Mentions"
    ) -> list[Argument]:
        least = self.thresholds["argument"]
        if self.habits.requires(event_type, role):
            least *= 0 if role.categories else _EASING_FOR_REQUIRED if self.habits.is_name(role.name) else 1
        values = []
        for entity in np.flatnonzero(probabilities >= max(least, _LEAST_PROBABILITY)).tolist():
            score = float(probabilities[entity])
            if role.categories:
                values.append(Argument(role=role.name, text=self.schema.categories[entity - 1], score=score))
                continue
            start, end = mentions.best_place(entity, shares)
            if self.habits.allows(role.name, kind_of(text := mentions.text[start:end])):
                values.append(Argument(role=role.name, text=text, start=start, end=end, score=score))
        if role.repeats and role.name in self.habits.respelled:
            return _one_name_each(values)
        return values if role.repeats or not values else [max(values, key=lambda value: value.score or 0.0)]


def _is_first(proposals: Proposals, slot: int) -> bool:
    """Whether it is the likeliest of its type."""
    return proposals.types[slot] not in proposals.types[:slot]


def _one_name_each(values: list[Argument]) -> list[Argument]:
    """Of a name and a longer one that holds it, the likelier."""
    kept: list[Argument] = []
    for value in sorted(values, key=lambda value: -(value.score or 0.0)):
        if not any(holds(value.text, other.text) or holds(other.text, value.text) for other in kept):
            kept.append(value)
    return kept


class _Mentions:
    """Where a window's entities stand in the text."""

    def __init__(self, proposals: Proposals, units: Units, text: str):
        candidates = proposals.candidates
        spans = candidates.spans.clip(min=0)
        self.text = text
        self.starts, self.ends = units.starts[spans[:, 0]], units.ends[spans[:, 1] - 1]
        self.members = candidates.entities == np.arange(len(candidates))[:, None]  # (entities, nodes)
        self._is_alias = candidates.is_alias

    def best_place(self, entity: int, shares: np.ndarray) -> tuple[int, int]:
        """A mention that a line break or a page number interrupts is the last choice to show."""
        nodes = np.flatnonzero(self.members[entity] & ~self._is_alias).tolist()
        node = max(nodes, key=lambda n: ("\n" not in self.text[self.starts[n] : self.ends[n]], shares[n]))
        return int(self.starts[node]), int(self.ends[node])
