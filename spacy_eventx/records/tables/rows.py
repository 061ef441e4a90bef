"""A section's rows as records, once the network has judged its columns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ...events import Argument
from ...schema import EventType, Role
from ...text.dates import read_known_date
from ...text.tables import Cell
from ...text.tables.kinds import Kind, values_in
from ...text.values import Reading
from ...text.visible_text import joined_text
from ..habits import Habits
from ..merging import DraftRecord, Vacancy
from .columns import NO_RECORD, ColumnLabels, Decisions
from .header_units import column_unit, with_unit
from .sections import Section, is_total

LEAST_ROLE = 0.5
LEAST_REQUIRED_ROLE = 0.1  # of a role that every record has, some column is more likely than not to hold it
LEAST_TYPE = 0.05
SUREST = 0.99  # of a row: the reader cannot tell when it was given a wrong grid

_NAME = re.compile(r"(?s).+?(?=\s*(?:先生|女士|[（(\[]?注\s*\d*[)）\]]?)?\Z)")
_LIST_ITEM = re.compile(r"[^、,，;；\s](?:[^、,，;；]*[^、,，;；\s])?")


@dataclass
class TableFindings:
    records: list[DraftRecord] = field(default_factory=list)
    # Rows that report nothing new, as cumulative holdings do, but have values that a record may lack.
    supplements: list[DraftRecord] = field(default_factory=list)
    totals: set[float] = field(default_factory=set)
    has_tables: bool = False

    def mapped(self, change: Callable[[Argument], Argument]) -> "TableFindings":
        """A copy with each value changed."""
        records = [record.mapped(change) for record in self.records]
        return replace(self, records=records, supplements=[record.mapped(change) for record in self.supplements])


class RowReader:
    def __init__(self, section: Section, decisions: Decisions, labels: ColumnLabels, habits: Habits):
        self._section, self._labels, self._habits = section, labels, habits
        self._roles, self._types, self._categories = (part.numpy() for part in decisions)
        self._columns: dict[str, list[tuple[Role, int, float, str]]] = {}
        self._vacancies: dict[str, dict[str, Vacancy]] = {}
        self._above: dict[int, Cell] = {}

    def read(self, types: list[EventType], findings: TableFindings) -> None:
        by_name = {event_type.name: event_type for event_type in types}
        for number, row in enumerate(self._section.rows):
            best = int(self._types[number, NO_RECORD + 1 :].argmax())
            event_type, score = by_name[self._labels.types[best]], min(float(self._types[number, 1 + best]), SUREST)
            if is_total(row):
                values = self._values(event_type, number).values()
                findings.totals |= {it.value for own in values for it in own if isinstance(it.value, int | float)}
                continue
            record = self._record(event_type, number, score)
            # A lone figure is more likely a piece of some other table.
            placed = sum(values[0].start is not None for values in record.values.values())
            is_whole = placed > 1 or self._section.table.shape != "flattened"
            if score >= LEAST_TYPE and is_whole and self._habits.has_key(event_type, record.values):
                findings.records.append(record)
            if score < LEAST_ROLE:
                findings.supplements += (it for other in types if (it := self._record(other, number, 0.0)).values)
            self._above |= {column: cell for column, cell in enumerate(row) if cell.text}

    def _record(self, event_type: EventType, number: int, score: float) -> DraftRecord:
        values = self._values(event_type, number)
        for role in event_type.roles if score else ():
            options = [
                (float(probability), value)
                for (name, value), probability in zip(self._labels.categories, self._categories[number], strict=False)
                if name == role.name and value in role.categories
            ]
            probability, value = max(options, default=(0.0, ""))
            if value and (probability >= LEAST_ROLE or self._habits.requires(event_type, role)):
                values[role.name] = [Argument(role=role.name, text=value, score=probability)]
        place, vacancies = {self._section.table.start}, self._vacancies[event_type.name]
        return DraftRecord(event_type.name, score, values, place, score, vacancies, is_row=True)

    def _values(self, event_type: EventType, number: int) -> dict[str, list[Argument]]:
        if event_type.name not in self._columns:
            self._columns[event_type.name] = list(self._choose_columns(event_type))
            self._vacancies[event_type.name] = dict(self._passed_over(event_type))
        values: dict[str, list[Argument]] = {}
        for role, column, probability, unit in self._columns[event_type.name]:
            cell = self._section.rows[number][column]
            # An empty cell under a name is often the lower part of a merged one.
            if not cell.text and self._habits.requires(event_type, role) and self._habits.is_name(role.name):
                cell = self._above.get(column, cell)
            is_open = role.repeats or role.name not in values
            if is_open and (found := list(self._arguments(role, cell, probability, unit))):
                values.setdefault(role.name, []).extend(found)
        return values

    def _choose_columns(self, event_type: EventType) -> Iterator[tuple[Role, int, float, str]]:
        """Each role's columns, the likeliest first. A later one serves where the first is empty."""
        for role in (role for role in event_type.roles if role.name in self._labels.roles):
            probabilities = self._roles[:, self._labels.roles.index(role.name)]
            for rank, column in enumerate(np.argsort(-probabilities, kind="stable").tolist()):
                is_needed = not rank and self._habits.requires(event_type, role)
                if probabilities[column] >= (LEAST_REQUIRED_ROLE if is_needed else LEAST_ROLE):
                    unit = column_unit(self._section, column, self._habits.units.get(role.name, ()))
                    yield role, column, float(probabilities[column]), unit

    def _passed_over(self, event_type: EventType) -> Iterator[tuple[str, Vacancy]]:
        """For each role, that none of the columns which were not chosen for it holds it."""
        for role in (role for role in event_type.roles if role.name in self._labels.roles):
            chosen = [column for own, column, *_ in self._columns[event_type.name] if own is role]
            others = np.delete(self._roles[:, self._labels.roles.index(role.name)], chosen)
            yield role.name, Vacancy(float(np.prod(1 - others)), role.repeats)

    def _arguments(self, role: Role, cell: Cell, score: float, unit: str) -> Iterator[Argument]:
        kinds = {kind for kind in Kind if self._habits.has(role.name, kind)}
        if Kind.DATE in kinds and Kind.NUMBER not in kinds and (date := read_known_date(cell.text)) and date.iso:
            yield Argument(
                role=role.name, text=cell.text, start=cell.start, end=cell.end, score=score, reading=Reading(date.iso)
            )
            return
        places = [place for place, kind in values_in(cell.text) if kind in kinds] if cell.kind.is_value else []
        if places and not role.repeats:
            places = [places[-1 if role.name in self._habits.range_ends else 0]]
        # A name may look like a quantity, as 3M does, but not like a date or a bare number.
        is_odd_name = cell.kind == Kind.NUMBER and len(kinds) == 1 and any(map(str.isalpha, cell.text))
        if not places and Kind.TEXT in kinds and (cell.kind == Kind.TEXT or is_odd_name):
            places = [found.span() for found in (_LIST_ITEM if role.repeats else _NAME).finditer(cell.text)]
            places = places if role.repeats else places[:1]
            # In a recovered grid, a single character is a splinter of the cell beside it.
            if self._section.table.shape == "flattened" and len(cell.text) == 1:
                return
        for start, end in places:
            text = cell.text[start:end]
            reading = (
                with_unit(joined_text(text, 0, len(text)), unit) if unit != "{}" and cell.kind == Kind.NUMBER else None
            )
            if not (
                reading
                and reading.unit == "%"
                and Kind.NUMBER in kinds
                and not self._habits.allows(role.name, Kind.PERCENT)
            ):
                yield Argument(
                    role=role.name,
                    text=text,
                    start=cell.start + start,
                    end=cell.start + end,
                    score=score,
                    reading=reading,
                )
