"""`Doc._.events`, and the passage between a Doc and a Document.

A Doc stores plain data with character offsets. Spans or dataclasses would break `to_bytes`, DocBin and
`n_process`, and go stale after retokenizing.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, Span

from .errors import EventxError
from .events import Document, Entity, Event, in_reading_order

# These keys and their layout are a stored format: see docs/formats.md before changing them.
EVENTS_KEY = "eventx.events"
ENTITIES_KEY = "eventx.entities"
LINE_KEY = "eventx.line"

Docs = Doc | Document | Iterable[Doc | Document]


def get_events(doc: Doc) -> list[Event]:
    return [Event.from_dict(data, doc) for data in doc.user_data.get(EVENTS_KEY, ())]


def set_events(doc: Doc, events: Iterable[Event | Mapping[str, Any]]) -> None:
    """Store events, given as `Event`s or in their dict form, after checking their offsets."""
    parsed = [event if isinstance(event, Event) else Event.from_dict(event) for event in events]
    text = doc.text if parsed else ""
    for mention in (mention for event in parsed for mention in event.mentions):
        if mention.start is not None and text[mention.start : mention.end] != mention.text:
            raise EventxError(
                f"Offsets {mention.start}-{mention.end} cover {text[mention.start : mention.end]!r}, "
                f"not {mention.text!r}. They count characters of doc.text, end exclusive."
            )
    store_events(doc, (event.to_dict() for event in in_reading_order(parsed)))


def store_events(doc: Doc, events: Iterable[dict[str, Any]]) -> None:
    doc.user_data[EVENTS_KEY] = list(events)


def replace_events(doc: Doc, source: str, events: Iterable[Event]) -> None:
    """Swap the events of one component for new ones, and leave all others."""
    kept = [event for event in get_events(doc) if event.source != source]
    store_events(doc, (event.to_dict() for event in in_reading_order([*kept, *events])))


def labelled_spans(doc: Doc, events: Iterable[Event]) -> list[Span]:
    """Each trigger under its type and each argument under its role, once: what displaCy and its like can show."""
    places = dict.fromkeys(
        (mention.start, mention.end, getattr(mention, "role", event.type))
        for event in events
        for mention in event.mentions
        if mention.start is not None and mention.end is not None
    )
    return [span for place in places if (span := doc.char_span(*place, alignment_mode="expand")) is not None]


def is_annotated(doc: Doc) -> bool:
    """Tell "no events" from "nobody looked"."""
    return EVENTS_KEY in doc.user_data


def annotate(doc: Doc, document: Document) -> Doc:
    """Put a document's labels, id and other keys on the Doc of the same text."""
    if document.events is not None:
        # File order is kept, because the record metric breaks ties by it.
        store_events(doc, (event.to_dict() for event in document.events))
    if document.entities:
        doc.user_data[ENTITIES_KEY] = [entity.to_dict() for entity in document.entities]
    doc.user_data[LINE_KEY] = {"id": document.id, "extra": document.extra}
    return doc


def to_document(doc: Doc, origin: str = "") -> Document:
    """The inverse of `annotate`. The result holds no reference to the Doc."""
    line = doc.user_data.get(LINE_KEY, {})
    return Document(
        text=doc.text,
        events=[Event.from_dict(data) for data in doc.user_data[EVENTS_KEY]] if is_annotated(doc) else None,
        entities=[Entity.from_dict(data) for data in doc.user_data.get(ENTITIES_KEY, ())],
        id=line.get("id"),
        extra=dict(line.get("extra", {})),
        origin=origin,
    )


def as_documents(docs: Docs) -> Iterator[Document]:
    """One or many, from a pipeline or from a file."""
    for number, doc in enumerate([docs] if isinstance(docs, Doc | Document) else docs, 1):
        if not isinstance(doc, Doc | Document):
            raise EventxError(f"Expected a Doc or a Document, not {type(doc).__name__}. Run the pipeline on it first.")
        document = to_document(doc) if isinstance(doc, Doc) else doc
        yield document if document.origin else replace(document, origin=f"document {number}")


Doc.set_extension("events", getter=get_events, setter=set_events, force=True)
