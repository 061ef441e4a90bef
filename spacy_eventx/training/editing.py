"""Change a document's text and carry its annotations along."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..events import Argument, Document, Event, Mention
from ..text.searching import Place

AnyMention = TypeVar("AnyMention", bound=Mention)


class Edit(NamedTuple):
    """Put `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str = ""

    def breaks(self, place: Place) -> bool:
        """Whether the edit takes text from both inside and outside the place."""
        start, end = place
        return self.start < end and self.end > start and (self.start < start or self.end > end)

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


def apply_edits(document: Document, edits: Iterable[Edit]) -> Document:
    """Apply edits that do not overlap.

    An edit inside a mention respells it, and an insertion at its edge stays outside. A mention that is deleted or
    broken is dropped, and so is an argument that loses every mention.
    """
    ordered = sorted(edits, key=lambda edit: edit[:2])
    pieces, position = [], 0
    for edit in ordered:
        if edit.start < position:
            raise ValueError(f"{edit} overlaps the edit before it")
        pieces += [document.text[position : edit.start], edit.text]
        position = edit.end
    text = "".join(pieces) + document.text[position:]

    def move(place: Place) -> Place | None:
        if any(edit.breaks(place) for edit in ordered):
            return None
        start = place[0] + sum(edit.growth for edit in ordered if edit.end <= place[0])
        end = place[1] + sum(edit.growth for edit in ordered if edit.start < place[1])
        return (start, end) if start < end else None

    return _relocate(document, text, move)


def keep_only(document: Document, kept: Iterable[Place]) -> Document:
    """Delete all text outside the given places."""
    deletions, position = [], 0
    for start, end in sorted(kept):
        if start > position:
            deletions.append(Edit(position, start))
        position = max(position, end)
    return apply_edits(document, [*deletions, Edit(position, len(document.text))])


def join(documents: Sequence[Document], separator: str = "\n") -> Document:
    """One document with the text, events and entities of all."""
    texts = [document.text for document in documents]
    shifted = [
        apply_edits(document, [Edit(0, 0, separator.join([*texts[:index], ""]))])
        for index, document in enumerate(documents)
    ]
    return Document(
        text=separator.join(texts),
        events=[event for document in shifted for event in document.events or ()],
        entities=[entity for document in shifted for entity in document.entities],
    )


def places(mentions: Iterable[Mention]) -> list[Place]:
    """The offsets of those mentions that have any."""
    return [(m.start, m.end) for m in mentions if m.start is not None and m.end is not None]


def _relocate(document: Document, text: str, move: Callable[[Place], Place | None]) -> Document:
    def moved(mention: AnyMention) -> AnyMention | None:
        if mention.start is None or mention.end is None:
            return mention
        place = move((mention.start, mention.end))
        return replace(mention, start=place[0], end=place[1], text=text[slice(*place)]) if place else None

    def moved_argument(argument: Argument) -> Argument | None:
        main = Mention(text=argument.text, start=argument.start, end=argument.end)
        survivors = list(filter(None, map(moved, (main, *argument.mentions))))
        if not survivors:
            return None
        first, *others = survivors
        return replace(argument, text=first.text, start=first.start, end=first.end, mentions=tuple(others))

    def moved_event(event: Event) -> Event:
        arguments = list(filter(None, map(moved_argument, event.arguments)))
        return replace(event, trigger=moved(event.trigger) if event.trigger else None, arguments=arguments)

    events = None if document.events is None else [moved_event(event) for event in document.events]
    return replace(document, text=text, events=events, entities=list(filter(None, map(moved, document.entities))))
