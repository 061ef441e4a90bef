"""ChFinAnn, in Doc2EDAG's layout: one JSON array of [id, document] pairs."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from pydantic import BaseModel

from ..errors import EventxError
from ..events import Argument, Document, Entity, Event, Mention
from .files import open_text
from .json_values import check_layout, parse


class _Announcement(BaseModel):
    sentences: list[str]
    ann_mspan2dranges: dict[str, list[tuple[int, int, int]]] = {}
    ann_mspan2guess_field: dict[str, str] = {}
    recguid_eventname_eventdict_list: list[tuple[int | str, str, dict[str, str | None]]] | None = None


def read_chfinann(path: Path) -> Iterator[Document]:
    with open_text(path) as stream:
        pairs = parse(stream.read(), path)
    for number, pair in enumerate(pairs, 1):
        origin = f"{path}, document {number}"
        if not (isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], str | int)):
            raise EventxError(f"{origin}: expected an [id, document] pair, as in Doc2EDAG's files.")
        yield _convert(pair[0], check_layout(_Announcement, pair[1], origin), origin)


def _convert(id: str | int, announcement: _Announcement, origin: str) -> Document:
    text = "\n".join(announcement.sentences)
    starts = [0, *accumulate(len(sentence) + 1 for sentence in announcement.sentences)]
    places = {
        value: [
            Mention(text=value, start=starts[sentence] + start, end=starts[sentence] + end)
            for sentence, start, end in sorted(ranges)
        ]
        for value, ranges in announcement.ann_mspan2dranges.items()
    }
    entities = [
        Entity(text=value, start=place.start, end=place.end, label=announcement.ann_mspan2guess_field.get(value))
        for value in places
        for place in places[value]
    ]
    events = None
    if announcement.recguid_eventname_eventdict_list is not None:
        events = [
            Event(type=type, arguments=[_argument(role, value, places) for role, value in roles.items() if value])
            for _, type, roles in announcement.recguid_eventname_eventdict_list
        ]
    entities.sort(key=lambda entity: (entity.start, entity.end))
    return Document(id=id, text=text, events=events, entities=entities, origin=origin)


def _argument(role: str, value: str, places: dict[str, list[Mention]]) -> Argument:
    first, *others = places.get(value) or [Mention(text=value)]
    return Argument(role=role, text=value, start=first.start, end=first.end, mentions=tuple(others))
