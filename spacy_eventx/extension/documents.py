"""The passage between a Doc and a Document."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.tokens import Doc

from ..errors import EventxError
from ..events import Document, Entity, Event
from ..text import tokenizing  # as a module, since its own import of spaCy may be what imports this one
from .dating import DATE_NAME, date_of_line, get_date, set_date
from .storage import LINE_KEY, is_annotated, store_entities, store_events, stored_entities, stored_events

Docs = Doc | Document | Iterable[Doc | Document]


def annotate(doc: Doc, document: Document) -> Doc:
    """Put a document's labels, id and other keys on the Doc of the same text."""
    if document.events is not None:
        # File order is kept, because the record metric breaks ties by it.
        store_events(doc, (event.to_dict() for event in document.events))
    if document.entities:
        store_entities(doc, (entity.to_dict() for entity in document.entities))
    doc.user_data[LINE_KEY] = {"id": document.id, "extra": document.extra}
    if day := date_of_line(document):
        set_date(doc, day)
    return doc


def to_document(doc: Doc, origin: str = "") -> Document:
    """The inverse of `annotate`. The result holds no reference to the Doc."""
    line = doc.user_data.get(LINE_KEY, {})
    document = Document(
        text=tokenizing.text_of(doc),
        events=[Event.from_dict(data) for data in stored_events(doc)] if is_annotated(doc) else None,
        entities=[Entity.from_dict(data) for data in stored_entities(doc)],
        id=line.get("id"),
        extra=dict(line.get("extra", {})),
        origin=origin,
    )
    if (day := get_date(doc)) and day != str(date_of_line(document)):
        document.extra[DATE_NAME] = day
    return document


def as_documents(docs: Docs) -> Iterator[Document]:
    """One or many, from a pipeline or from a file."""
    for number, doc in enumerate([docs] if isinstance(docs, Doc | Document) else docs, 1):
        if not isinstance(doc, Doc | Document):
            raise EventxError(f"Expected a Doc or a Document, not {type(doc).__name__}. Run the pipeline on it first.")
        document = to_document(doc) if isinstance(doc, Doc) else doc
        yield document if document.origin else replace(document, origin=f"document {number}")
