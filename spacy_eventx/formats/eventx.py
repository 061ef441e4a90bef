"""Event JSON Lines, the interchange format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from ..errors import EventxError
from ..events import Document, Entity, Event, Mention
from .json_values import check_layout, read_values


class _Mention(BaseModel):
    text: str = Field(min_length=1)
    start: int | None = None
    end: int | None = None


class _Entity(_Mention):
    label: str | None = None


class _Argument(_Mention):
    role: str = Field(min_length=1)
    score: float | None = None
    mentions: list[_Mention] | None = None


class _Event(BaseModel):
    type: str = Field(min_length=1)
    trigger: _Mention | None = None
    arguments: list[_Argument] | None = None
    score: float | None = None
    source: str | None = None


class _Line(BaseModel):
    id: str | int | None = None
    text: str
    events: list[_Event] | None = None
    entities: list[_Entity] | None = None


def read_eventx(path: Path) -> Iterator[Document]:
    for origin, value in read_values(path):
        yield parse_document(value, origin)


def parse_document(value: Any, origin: str) -> Document:
    """Check one line's layout and offsets, and make it a document."""
    line = check_layout(_Line, value, origin).model_dump()
    document = Document(
        id=line["id"],
        text=line["text"],
        events=None if line["events"] is None else [Event.from_dict(event) for event in line["events"]],
        entities=[Entity.from_dict(entity) for entity in line["entities"] or ()],
        extra={key: item for key, item in value.items() if key not in line},
        origin=origin,
    )
    for mention in _all_mentions(document):
        _check_offsets(mention, document)
    return document


def _all_mentions(document: Document) -> Iterator[Mention]:
    yield from document.entities
    for event in document.events or ():
        yield from event.mentions
        for argument in event.arguments:
            yield from argument.mentions


def _check_offsets(mention: Mention, document: Document) -> None:
    start, end, text = mention.start, mention.end, document.text
    if start is None and end is None:
        return
    if start is None or end is None:
        raise EventxError(f'{document.origin}: {mention.text!r} needs both "start" and "end", or neither.')
    if not 0 <= start < end <= len(text):
        cause = f"are not a span of the text, which has {len(text)} characters"
    elif text[start:end] != mention.text:
        cause = f"cover {text[start:end][:80]!r}"
    else:
        return
    raise EventxError(
        f"{document.origin}: the offsets {start}-{end} of {mention.text!r} {cause}. "
        "Offsets count characters from 0, end exclusive, and may be left out."
    )
