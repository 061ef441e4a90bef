"""GENIA 2013 (Kim et al. 2013) as one document a sentence, and one event a trigger."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from spacy_eventx import Document, Event, Mention, formats

# The labels of its test set are not public, so "devel" stands in for that, and settings are chosen on "train".
_FOLDERS = {"train": "train/", "dev": "train/", "test": "devel/"}
_SENTENCE = re.compile(r"\S.*?(?:\.(?= [A-Z])|$)", re.MULTILINE)

_Span = TypeVar("_Span", bound=Mention)


def read_genia(folder: Path, split: str) -> Iterator[Document]:
    for article in formats.read(folder / "standoff.tar.gz", "brat"):
        if str(article.id).startswith(_FOLDERS[split]):
            for sentence in _SENTENCE.finditer(article.text):
                yield Document(text=sentence[0], events=_events(article, *sentence.span()))


def _events(article: Document, start: int, end: int) -> list[Event]:
    """Arguments in other sentences are left out."""

    def inside(span: _Span | None) -> list[_Span]:
        if span is None or span.start is None or span.end is None or not start <= span.start < span.end <= end:
            return []
        return [replace(span, start=span.start - start, end=span.end - start)]

    merged: dict[tuple[str, int | None], Event] = {}
    for event in article.events or ():
        for trigger in inside(event.trigger):
            arguments = merged.setdefault(
                (event.type, trigger.start), Event(type=event.type, trigger=trigger)
            ).arguments
            own = [it for argument in event.arguments for it in inside(replace(argument, mentions=()))]
            arguments += [it for it in own if it not in arguments]
    return [*merged.values()]
