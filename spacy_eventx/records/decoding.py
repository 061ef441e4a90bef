"""From each window's proposals and each table's rows to events at offsets of the user's own text."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..bridge.task import Instance
from ..events import Event, Mention, in_reading_order
from ..schema import TRIGGER, Schema
from ..text.units import Units
from .chances import Calibration, Chances, arguments_of
from .filling import SlotFiller
from .habits import Habits
from .merging import DraftRecord, merge_windows
from .network.candidates import DOCUMENT
from .placing import MOST_SHARING
from .structures import Proposals, Window
from .tables.joining import join_records
from .tables.sameness import without_repeats

logger = logging.getLogger("spacy_eventx")

KEEP = "keep"  # the stored threshold: the least belief that a record exists

_DIGITS = 4  # of a score
_CROWDED = "%d %s records share %r, as many as ever did in training. If the text has more, they are missed."


@dataclass
class RecordDecoder:
    """By default a record is kept if it likely exists. With a threshold for "event", it is kept for its score."""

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
        """All that likely exist take part whatever their scores, as they may complete or explain the others."""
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
                findings.records = list(filter(self._is_kept, findings.records))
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

    def _is_kept(self, record: DraftRecord) -> bool:
        if record.belief >= self.thresholds[KEEP]:
            return True
        return self._least_score is not None and (self.event(record).score or 0.0) >= self._least_score

    def _window_records(self, proposals: Proposals, units: Units, text: str) -> Iterator[DraftRecord]:
        """Slots come most probable first."""
        filler = SlotFiller(proposals, units, text, self.schema, self.habits, self.thresholds["argument"])
        seen: set[tuple] = set()
        met_types: set[int] = set()
        on_anchor: Counter[tuple[int, int]] = Counter()
        columns = (proposals.types, proposals.anchors, proposals.record_probabilities)
        for slot, (type, anchor, of_anchor) in enumerate(zip(*(it.tolist() for it in columns), strict=True)):
            of_type, is_first = float(proposals.type_probabilities[type]), type not in met_types
            met_types.add(type)
            # If a type is present, so is its best record, even when two anchors share the credit for it.
            record = filler.fill(slot, of_type if is_first else min(of_type, of_anchor), of_type * of_anchor)
            content = frozenset(
                (it.role, it.text, it.role == TRIGGER and it.start) for own in record.values.values() for it in own
            )
            if (type, content) in seen or not (content or anchor == DOCUMENT) or not self._is_kept(record):
                continue
            seen.add((type, content))
            on_anchor[type, anchor] += 1
            if on_anchor[type, anchor] == self.copies > MOST_SHARING and anchor != DOCUMENT:
                logger.warning(_CROWDED, self.copies, record.type, filler.text_of(anchor))
            yield record
