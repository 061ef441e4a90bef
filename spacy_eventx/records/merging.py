"""Joining the records of overlapping windows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..events import Argument


class Vacancy(NamedTuple):
    """That a role has no value in truth or, if it repeats, none beside those found."""

    probability: float
    repeats: bool


@dataclass
class DraftRecord:
    """Its probabilities, and those in its values' `score`, are not calibrated."""

    type: str
    belief: float  # that there is such a record
    values: dict[str, list[Argument]]  # by role
    anchor_starts: set[int]  # where its anchor is mentioned; for a table's row, where the table begins
    exists: float = 1.0  # that there is one of this type on this very anchor
    vacancies: dict[str, Vacancy] = field(default_factory=dict)  # by role
    is_row: bool = False

    def mapped(self, change: Callable[[Argument], Argument]) -> "DraftRecord":
        return replace(self, values={role: list(map(change, values)) for role, values in self.values.items()})


def merge_windows(windows: Sequence[list[DraftRecord]], extents: Sequence[tuple[int, int]]) -> list[DraftRecord]:
    """`extents` are the windows' character ranges. Only neighbours are compared, so that cost stays linear."""
    # Each window answers for the text up to the middle of its overlaps.
    borders = [0, *((left[1] + right[0]) // 2 for left, right in zip(extents, extents[1:], strict=False)), 1 << 62]
    merged: list[DraftRecord] = []
    previous: list[DraftRecord] = []
    for index, records in enumerate(windows):
        current = []
        for record in records:
            starts = [value.start for values in record.values.values() for value in values if value.start is not None]
            if starts and not any(borders[index] <= start < borders[index + 1] for start in starts):
                continue
            twins = [other for other in previous if _same_event(other, record)]
            if twins:
                twin = max(twins, key=lambda other: len(_contents(other) & _contents(record)))
                previous = [other for other in previous if other is not twin]
                _absorb(twin, record)
                current.append(twin)
            else:
                merged.append(record)
                current.append(record)
        previous = current
    return merged


def _contents(record: DraftRecord) -> set[tuple[str, str]]:
    return {(role, value.text) for role, values in record.values.items() for value in values}


def _same_event(left: DraftRecord, right: DraftRecord) -> bool:
    """They hang on the same mention, or one says nothing that the other does not."""
    nested = _contents(left) <= _contents(right) or _contents(right) <= _contents(left)
    return left.type == right.type and (nested or bool(left.anchor_starts & right.anchor_starts))


def _absorb(record: DraftRecord, other: DraftRecord) -> None:
    """Each role keeps the values of the window that was surer of it."""
    record.belief, record.exists = max(record.belief, other.belief), max(record.exists, other.exists)
    record.anchor_starts |= other.anchor_starts
    for role, values in other.values.items():
        rivals = (record.values.get(role, []), values)
        record.values[role] = max(rivals, key=lambda rival: max((value.score or 0 for value in rival), default=0))
