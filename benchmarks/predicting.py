"""Predictions from raw text, beside their gold."""

from collections.abc import Iterable, Sequence

from spacy.language import Language

from spacy_eventx import Document, Event

Pair = tuple[Sequence[Event], Sequence[Event]]


def predict(nlp: Language, documents: Iterable[Document]) -> list[Pair]:
    """Each document's gold events, and those predicted from its text alone."""
    texts = ((document.text, document.events or []) for document in documents)
    return [(gold, doc._.events) for doc, gold in nlp.pipe(texts, as_tuples=True)]
