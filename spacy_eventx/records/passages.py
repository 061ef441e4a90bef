"""A text as passages that are read apart: each announcement in it, less the tables that are read by column."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ..events import Argument
from ..text.announcements import split_announcements
from ..text.searching import Place
from ..text.sentences import Extent, split_text
from ..text.tables import Table
from ..text.units import Units
from .readings import ContextReader
from .tables.hiding import hidden_places, without
from .tables.rows import TableFindings

ReadTables = Callable[[str], tuple[list[Table], TableFindings]]


@dataclass
class Passage:
    place: Place
    units: Units  # those that the network sees
    context: ContextReader
    hidden: list[Place] = field(default_factory=list)
    findings: TableFindings = field(default_factory=TableFindings)


def read_passages(text: str, units: Units, read_tables: ReadTables | None, stop: int, extent: Extent) -> list[Passage]:
    """`stop` is the form of a full stop among these units."""
    passages = []
    for place in split_announcements(text) if extent == "document" else split_text(text, units, extent):
        passage = Passage(place, units[slice(*units.starts.searchsorted(place))], ContextReader(text, place))
        if not len(passage.units):
            continue
        if read_tables:
            tables, findings = read_tables(text[slice(*place)])
            passage.hidden = hidden_places(tables, place[0])
            passage.findings = findings.mapped(partial(_in_whole_text, passage))
        passage.units = without(passage.units, passage.hidden, stop)
        passages.append(passage)
    return passages


def joined_units(passages: list[Passage]) -> Units:
    """For placing labels, which needs no sentences."""
    columns = zip(*(vars(passage.units).values() for passage in passages), strict=True)
    return Units(*map(np.concatenate, columns))


def _in_whole_text(passage: Passage, argument: Argument) -> Argument:
    if argument.start is None or argument.end is None:
        return argument
    offset = passage.place[0]
    return passage.context.read(replace(argument, start=argument.start + offset, end=argument.end + offset))
