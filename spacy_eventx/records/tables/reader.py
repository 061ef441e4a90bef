"""Finding a document's tables and reading records from them. It is small, and always runs on the CPU."""

from collections.abc import Sequence

import torch
from torch import nn

from ...schema import Schema
from ...text.tables import Table, blanked, find_tables, marked_tables, spaced_tables
from ...text.units import character_units
from ..habits import Habits
from .bags import bags_of
from .columns import ColumnLabels, ColumnNetwork, Decisions
from .recovery import recover_tables
from .rows import LEAST_ROLE, RowReader, TableFindings
from .sections import sections_of
from .tagger import CellTagger

LEAST_FIT = 0.8  # a recovered table that gives no record and fits worse than this is left to the network


class TableReader(nn.Module):
    def __init__(self, labels: ColumnLabels, *, recovers: bool):
        super().__init__()
        self.labels = labels
        self.columns = ColumnNetwork(labels)
        self.tagger = CellTagger() if recovers else None
        self.eval()

    def read(self, text: str, schema: Schema, habits: Habits) -> tuple[list[Table], TableFindings]:
        """The tables that the network need not see, and what they report. `text` is one document."""
        findings, read = TableFindings(), []
        for table, fit in self._find(text):
            known = len(findings.records)
            self._read_table(table, text, schema, habits, findings)
            if fit >= LEAST_FIT or any(record.belief >= LEAST_ROLE for record in findings.records[known:]):
                read.append(table)
        findings.has_tables = bool(read)
        return read, findings

    def _find(self, text: str) -> list[tuple[Table, float]]:
        if self.tagger is None:
            return [(table, 1.0) for table in find_tables(text)]
        tables = marked_tables(text)
        rest = blanked(text, tables)
        recovered = recover_tables(self.tagger, rest, character_units(rest)) if rest.strip() else []
        found = [(it.table, it.fit) for it in recovered if not _overlaps(it.table, tables)]
        if found:
            # Where gaps alone give a grid of the same extent and width, they show the cells' edges more surely.
            regular = {_outline(table): table for table in spaced_tables(text, tables)}
            found = [(regular.get(_outline(table), table), fit) for table, fit in found]
        tables += spaced_tables(text, [*tables, *(table for table, _ in found)])
        return sorted([*found, *((table, 1.0) for table in tables)], key=lambda entry: entry[0].start)

    @torch.inference_mode()
    def _read_table(self, table: Table, text: str, schema: Schema, habits: Habits, findings: TableFindings) -> None:
        for section in sections_of(table, text):
            roles, types, categories = self.columns([bags_of(section)])
            decisions = Decisions(roles.sigmoid(), types.softmax(1), categories.sigmoid())
            RowReader(section, decisions, self.labels, habits).read(schema.types, findings)


def _overlaps(table: Table, others: Sequence[Table]) -> bool:
    return any(other.start < table.end and table.start < other.end for other in others)


def _outline(table: Table) -> tuple[int, ...]:
    return table.start, table.end, max(map(len, table.rows), default=0)
