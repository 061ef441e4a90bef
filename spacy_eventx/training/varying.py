"""Variations on labelled documents. From few documents, a network would otherwise learn their names by heart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ..events import Document, Event, Mention
from ..text.searching import splits_word
from ..text.tables.kinds import Kind, kind_of
from .editing import AnyMention, Edit, apply_edits, join, places

SWAPPED_NAMES = 0.6
DROPPED_SENTENCES = 0.12  # of those with no labelled value
JOINED_DOCUMENTS = 0.2
FEWEST_NAMES = 20  # a role with fewer has fixed words, which say what kind of event it is
MOST_EVENTS = 100  # more stand in a table, which is read by column, and would be slow to edit

# Only where a line has no cells, as a table's rows are unreadable without the others.
_PROSE_LINE = re.compile(r"^[^|<\t\n]+$", re.MULTILINE)
_SENTENCE = re.compile(r".+?(?:[。；]|\. +|\.$)")


class Varier:
    def __init__(self, documents: Sequence[Document]):
        self._documents = documents = [it for it in documents if len(_events(it)) <= MOST_EVENTS]
        self._longest = max((len(document.text) for document in documents), default=0)
        self._most_events = max((len(_events(document)) for document in documents), default=0)
        names = defaultdict(set)
        for argument in (it for document in documents for event in _events(document) for it in event.arguments):
            if _is_name(argument.text):
                names[argument.role].add(argument.text)
        self._names = {role: sorted(own) for role, own in names.items() if len(own) >= FEWEST_NAMES}

    def vary(self, document: Document, rng: Random) -> Document:
        """It has other names and, at times, fewer sentences or a second document. None outgrows the real ones."""
        if len(_events(document)) > MOST_EVENTS:
            return document
        varied = self._renamed(document, rng)
        if rng.random() < JOINED_DOCUMENTS:
            joined = join([varied, self._renamed(rng.choice(self._documents), rng)])
            if len(joined.text) <= self._longest and len(_events(joined)) <= self._most_events:
                return joined
        return _thinned(varied, rng)

    def _renamed(self, document: Document, rng: Random) -> Document:
        """A name gives way, wherever the text has it, to one that fills its role in another document."""
        labelled = {mention.text for mention in _mentions(document)}
        roles = {it.text: it.role for event in _events(document) for it in event.arguments}
        new: dict[str, str] = {}
        for name, role in roles.items():
            if role in self._names and _is_name(name) and rng.random() < SWAPPED_NAMES:
                other = rng.choice(self._names[role])
                holds_a_label = any(label in name for label in labelled - {name})
                if not (holds_a_label or other in document.text or other in new.values()):
                    new[name] = other
        if not new:
            return document
        pattern = re.compile("|".join(map(re.escape, new)))

        def swap(found: re.Match[str]) -> str:
            is_whole = not any(splits_word(found.string, edge) for edge in found.span())
            return new[found[0]] if is_whole else found[0]

        def respelled(mention: AnyMention) -> AnyMention:
            return replace(mention, text=pattern.sub(swap, mention.text)) if mention.start is None else mention

        def with_names(event: Event) -> Event:
            arguments = [replace(respelled(it), mentions=tuple(map(respelled, it.mentions))) for it in event.arguments]
            return replace(event, arguments=arguments)

        edits = [Edit(*found.span(), swap(found)) for found in pattern.finditer(document.text)]
        edited = apply_edits(document, edits)
        events, entities = list(map(with_names, _events(edited))), list(map(respelled, edited.entities))
        return _if_whole(replace(edited, events=events, entities=entities), document)


def _thinned(document: Document, rng: Random) -> Document:
    """Nothing shows which sentence states an event that has no value in the text, so then all stay."""
    if not all(any(it.text in document.text for it in event.arguments) for event in _events(document)):
        return document
    labelled = places(_mentions(document))
    unplaced = {mention.text for mention in _mentions(document) if mention.start is None}
    lines = _PROSE_LINE.finditer(document.text)
    deletions = [
        Edit(*sentence.span())
        for line in lines
        for sentence in _SENTENCE.finditer(document.text, *line.span())
        if rng.random() < DROPPED_SENTENCES
        and not any(start < sentence.end() and end > sentence.start() for start, end in labelled)
        and not any(value in sentence[0] for value in unplaced)
    ]
    return _if_whole(apply_edits(document, deletions), document)


def _if_whole(varied: Document, original: Document) -> Document:
    """The original, where an edit has cut through a label or left no text."""

    def found(document: Document) -> list[bool]:
        return [mention.text in document.text for mention in _mentions(document)]

    return varied if varied.text.strip() and found(varied) == found(original) else original


def _is_name(text: str) -> bool:
    return len(text) > 1 and not any(map(str.isdigit, text)) and kind_of(text) == Kind.TEXT


def _events(document: Document) -> Sequence[Event]:
    return document.events or ()


def _mentions(document: Document) -> Iterator[Mention]:
    for event in _events(document):
        if event.trigger:
            yield event.trigger
        for argument in event.arguments:
            yield from (argument, *argument.mentions)
