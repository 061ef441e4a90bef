"""Keeping tables that have been read from the network, whose cost grows with the square of what it sees."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...events import Argument, Document, Event, Mention
from ...text.searching import Place, occurrences
from ...text.tables import Table
from ...text.tables.kinds import Kind, kind_of
from ...text.units import Units, number_sentences

_LONGEST_GAP = 15  # characters between two cells
_PROSE_CELL = re.compile(r"(?s)(?=.{40}).*?(?:。|[a-z]\. )")


def hidden_places(tables: Sequence[Table], offset: int = 0) -> list[Place]:
    """Each table, less any cell that holds whole sentences, and less the prose that interrupts a flattened one."""
    places = []
    for table in tables:
        cells = sorted({(it.start, it.end, it.text) for row in [*table.header, *table.rows] for it in row if it.text})
        start = position = table.start
        for cell_start, cell_end, text in cells:
            if _PROSE_CELL.match(text):
                places.append((start, cell_start))
                start = cell_end
            elif table.shape == "flattened" and cell_start - position > _LONGEST_GAP:
                places.append((start, position))
                start = cell_start
            position = cell_end
        places.append((start, table.end))
    return [(offset + start, offset + end) for start, end in places if start < end]


def without(units: Units, places: Sequence[Place], stop: int) -> Units:
    """One unit of the form `stop` stays for each place, and ends a sentence. Sentences count from 0."""
    units = units.copy()
    kept, opens = np.ones(len(units), bool), np.diff(units.sentences, prepend=-1) != 0
    for place in places:
        first, end = units.covering(*place)
        if first < end:
            kept[first + 1 : end], opens[end : end + 1] = False, True
            units.forms[first] = units.identities[first] = stop
            units.shapes[first], units.values[first] = 0, np.nan
            units.ends[first] = units.starts[first]
    units = units[kept] if places else units
    units.sentences = number_sentences(opens[kept])
    return units


def visible_gold(document: Document, places: Sequence[Place]) -> Document:
    """The labels that the prose alone bears out. Records that then say the same are one."""
    if not places:
        return document
    starts = [start for start, _ in places]

    def is_visible(start: int, end: int) -> bool:
        index = bisect_right(starts, end - 1) - 1
        return index < 0 or places[index][1] <= start

    def visible(mention: Mention, *, search: bool) -> list[Mention]:
        if mention.start is not None and mention.end is not None and is_visible(mention.start, mention.end):
            return [mention]
        found = occurrences(mention.text, document.text) if search or mention.start is None else []
        return [Mention(text=mention.text, start=start, end=end) for start, end in found if is_visible(start, end)]

    def argument_in_prose(argument: Argument) -> Argument | None:
        if argument.start is None and argument.text not in document.text:
            return argument
        # A name is the same name anywhere, while a date or a number may recur by chance.
        is_name = kind_of(argument.text) == Kind.TEXT
        mentions = [it for mention in (argument, *argument.mentions) for it in visible(mention, search=is_name)]
        if not mentions:
            return None
        first, *others = mentions
        return replace(argument, text=first.text, start=first.start, end=first.end, mentions=tuple(others))

    events: dict[tuple, Event] = {}
    for event in document.events or ():
        arguments = [it for argument in event.arguments if (it := argument_in_prose(argument))]
        trigger = next(iter(visible(event.trigger, search=False)), None) if event.trigger else None
        if trigger or any(argument.start is not None for argument in arguments):
            key = (event.type, trigger, *((argument.role, argument.text) for argument in arguments))
            events.setdefault(key, replace(event, trigger=trigger, arguments=arguments))
    entities = [entity for entity in document.entities if visible(entity, search=False)]
    return replace(document, events=list(events.values()), entities=entities)
