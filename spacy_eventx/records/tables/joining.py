"""One document's records from its tables and from its prose, so that a fact stated in both is one record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from ...schema import EventType, Schema
from ..habits import Habits
from ..merging import DraftRecord
from .rows import TableFindings
from .sameness import Meaning, days_of, is_sum, meaning_of, plain, same_figure, same_name

SURE_CATEGORY = SURE_ROW = 0.9
RECALLED = timedelta(30)  # prose about an act this much older than the news only recalls it
LONGEST_SUMMARY = 30  # rows of a table that sums up another
FORM_PARTS = 3  # the first parts of a form name what its figures are about


def join_records(
    findings: TableFindings, prose: Sequence[DraftRecord], schema: Schema, habits: Habits, today: date | None
) -> list[DraftRecord]:
    """`today` is the day on which the document was written."""
    joined = []
    for event_type in schema.types:
        rows, told, supplements = (
            [record for record in records if record.type == event_type.name]
            for records in (findings.records, prose, findings.supplements)
        )
        joiner = _Joiner(event_type, habits, findings.totals)
        for table in sorted(_by_table(rows).values(), key=len, reverse=True):
            joiner.add_table(table)
        # Prose that only introduces a table is no record of its own.
        own = [it for it in told if not joiner.absorb(it) and habits.has_key(event_type, it.values)]
        own = [it for it in own if not (today and joiner.is_history(it, supplements, today))]
        joiner.complete([*joiner.rows, *own], supplements)
        joined += [*joiner.rows, *own]
    return joined


class _Joiner:
    """For the records of one type. A record's *subject* is who acts, and its *figure* the value of its key role."""

    def __init__(self, event_type: EventType, habits: Habits, totals: set[float]):
        self.rows: list[DraftRecord] = []
        self._habits, self._totals, self._key = habits, totals, habits.key(event_type)
        self._categories = [role.name for role in event_type.roles if role.categories]
        self._names = [role.name for role in event_type.roles if habits.is_name(role.name) and not role.categories]
        filled = habits.filled.get(event_type.name, {})
        self._subject = sorted(self._names, key=lambda role: -filled.get(role, 0))[:1]
        self._required = {role.name for role in event_type.roles if habits.requires(event_type, role)}
        self._by_figure: dict[Meaning | None, list[DraftRecord]] = defaultdict(list)

    def add_table(self, table: list[DraftRecord]) -> None:
        """Its rows, less those that repeat or sum up the rows of longer tables."""
        new = []
        for row in table:
            twins = (it for it in self._by_figure[self._figure(row)] if self._agree(it, row, row.values))
            if twin := next(twins, None):
                _lend(row, twin, row.values)
            elif len(table) > LONGEST_SUMMARY or not self._is_summary(row):
                new.append(row)
        self.rows += new
        for row in new:
            self._by_figure[self._figure(row)].append(row)

    def absorb(self, record: DraftRecord) -> bool:
        """Whether a record from prose says only what the rows do. If so, it lends them the roles that they lack."""
        if not self.rows:
            return False
        own, alike = self._like(record), self._like(record, self._categories)
        figure = self._figure(record)
        twins = [row for row in alike if same_figure(self._figure(row), figure)]
        is_summary = figure is None or self._is_total(record, alike, own)
        if not (twins or is_summary or self._repeats(record, own, same_act=bool(alike))):
            return False
        for row in twins or (alike if is_summary and len(alike) == 1 else ()):
            _lend(record, row, record.values)
        names = self._names if is_summary else self._subject
        shared = record.values.keys() - days_of(record).keys() - {self._key}
        for row in own:
            _lend(
                record,
                row,
                (role for role in record.values if role in names or (role in shared and self._habits.is_shared(role))),
            )
        return True

    def is_history(self, record: DraftRecord, supplements: list[DraftRecord], today: date) -> bool:
        """Whether prose tells of an old act that a table lists too, as one of those that are no news."""
        days = set(days_of(record).values())
        if not days or max(days) + RECALLED >= today:
            return False
        listed = (row for row in supplements if days == set(days_of(row).values()))
        return any(self._agree(row, record, [*self._subject, self._key or ""]) for row in listed)

    def complete(self, records: list[DraftRecord], supplements: list[DraftRecord]) -> None:
        """With names and dates from another part of the same form, and figures from a row about the same subject."""
        by_table, by_name = _by_table(supplements), {}
        for supplement in reversed(supplements):
            if self._figures_of(supplement) and (name := self._subject_of(supplement)):
                by_name[name] = supplement
        for record in records:
            for part in by_table.get(min(record.anchor_starts, default=-1), [])[:FORM_PARTS]:
                if self._agree(record, part, self._subject):
                    _lend(part, record, (role for role in part.values if role != self._key))
            if found := by_name.get(self._subject_of(record)):
                _lend(found, record, self._figures_of(found))

    def _is_summary(self, row: DraftRecord) -> bool:
        """A sum of its subject's rows, or a doubtful row that lacks the dates which they have, as a holding does."""
        alike = self._like(row, self._categories)
        lacks_dates = not days_of(row) and any(self._required & days_of(other).keys() for other in alike)
        return (lacks_dates and row.belief < SURE_ROW) or self._sums_up(row, alike)

    def _is_total(self, record: DraftRecord, *groups: list[DraftRecord]) -> bool:
        is_listed = len(self.rows) > 1 and any(same_figure(total, self._figure(record)) for total in self._totals)
        return is_listed or any(self._sums_up(record, rows) for rows in (*groups, self.rows))

    def _repeats(self, record: DraftRecord, rows: list[DraftRecord], *, same_act: bool) -> bool:
        """Prose adds to a subject's rows only an act that it dates after theirs, or surely another kind of act."""
        told, listed = days_of(record), [days for days in map(days_of, rows) if days]
        if not rows:
            return not told and bool(self._by_figure[self._figure(record)])
        if same_act:
            return not told or any(told[role] <= day for days in listed for role, day in days.items() if role in told)
        if not told and self._required - record.values.keys():
            return True
        categories = (record.values[role][0] for role in self._categories if role in record.values)
        is_sure = bool(told) and all((category.score or 0) >= SURE_CATEGORY for category in categories)
        if not is_sure and any(same_figure(self._figure(row), self._figure(record)) for row in rows):
            return True
        return bool(told and listed) and max(told.values()) + RECALLED < min(max(days.values()) for days in listed)

    def _sums_up(self, record: DraftRecord, rows: list[DraftRecord]) -> bool:
        return is_sum(self._figure(record), map(self._figure, rows))

    def _like(self, record: DraftRecord, roles: Sequence[str] = ()) -> list[DraftRecord]:
        """The rows that have its subject, and its values in `roles`."""
        return [row for row in self.rows if self._agree(row, record, [*self._subject, *roles])]

    def _agree(self, left: DraftRecord, right: DraftRecord, roles: Iterable[str]) -> bool:
        """A role that one of them lacks is no difference."""
        for role in (role for role in roles if role in left.values and role in right.values):
            one, other = left.values[role][0], right.values[role][0]
            if not (same_name(one, other) if role in self._names else meaning_of(one) == meaning_of(other)):
                return False
        return True

    def _figure(self, record: DraftRecord) -> Meaning | None:
        values = record.values.get(self._key or "")
        return meaning_of(values[0]) if values else None

    def _figures_of(self, record: DraftRecord) -> list[str]:
        """Its roles that hold numbers, other than the key."""
        roles = (role for role, values in record.values.items() if isinstance(values[0].value, int | float))
        return [role for role in roles if role != self._key]

    def _subject_of(self, record: DraftRecord) -> str:
        return next((plain(record.values[role][0]) for role in self._subject if role in record.values), "")


def _by_table(rows: Iterable[DraftRecord]) -> dict[int, list[DraftRecord]]:
    tables = defaultdict(list)
    for row in rows:
        tables[min(row.anchor_starts)].append(row)
    return tables


def _lend(source: DraftRecord, target: DraftRecord, roles: Iterable[str]) -> None:
    for role in roles:
        target.values.setdefault(role, source.values[role])
