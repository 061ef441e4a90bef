"""Finding labels in their text, and telling the user about those that do not fit."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..events import Argument, Document, Entity, Mention

logger = logging.getLogger(__name__)

EMPTY = "empty values, left out"

_EXAMPLES = 3


class Report:
    """What a reader could not place or keep: a count and the first examples of each kind."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, example: str, origin: str) -> None:
        self.counts[kind] += 1
        if self.counts[kind] <= _EXAMPLES:
            self.examples[kind].append(f"{example[:60]!r} ({origin})")

    def log(self, path: Path) -> None:
        for kind, count in self.counts.items():
            logger.warning("%s: %s: %d. First: %s", path, kind, count, "; ".join(self.examples[kind]))


@dataclass
class Placer:
    """Makes the mentions of one text. A label that does not fit is kept without offsets, and reported."""

    text: str
    origin: str
    report: Report

    def place(self, value: str, start: int | None = None) -> Mention:
        if not value:
            self.report.add(EMPTY, value, self.origin)
        elif start is not None and start >= 0 and self.text.startswith(value, start):
            return Mention(text=value, start=start, end=start + len(value))
        elif value not in self.text:
            self.report.add("values that are not in their text, kept without offsets", value, self.origin)
        elif start is not None:
            self.report.add("values that are not at their offsets, kept without them", value, self.origin)
        return Mention(text=value)

    def place_tokens(self, value: str, tokens: Sequence[tuple[int, int]], start: int, end: int) -> Mention:
        """Place a label that is given as a range of tokens, whose character offsets are `tokens`."""
        if not 0 <= start < end <= len(tokens) or tokens[start][0] == tokens[end - 1][1]:
            return self.place(value, -1)
        first, last = tokens[start][0], tokens[end - 1][1]
        if _letters(self.text[first:last]) != _letters(value):
            self.report.add("values that differ from their tokens, which were kept instead", value, self.origin)
        return Mention(text=self.text[first:last], start=first, end=last)


def as_argument(role: str, mentions: Sequence[Mention]) -> Argument:
    first, *others = mentions
    return Argument(role=role, text=first.text, start=first.start, end=first.end, mentions=tuple(others))


def as_entity(mention: Mention, label: str | None) -> Entity:
    return Entity(text=mention.text, start=mention.start, end=mention.end, label=label)


def without_empty_values(document: Document) -> Document:
    def filled(argument: Argument) -> list[Mention]:
        return [mention for mention in (argument, *argument.mentions) if mention.text]

    events = document.events and [
        replace(
            event,
            trigger=event.trigger if event.trigger and event.trigger.text else None,
            arguments=[as_argument(each.role, filled(each)) for each in event.arguments if filled(each)],
        )
        for event in document.events
    ]
    return replace(document, events=events, entities=[entity for entity in document.entities if entity.text])


def align_tokens(text: str, tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The text and each token's offsets in it. Where the tokens do not spell the text, they become the text."""
    offsets, end = [], 0
    for token in map(str.strip, tokens):
        start = end
        while text[start : start + 1].isspace():
            start += 1
        # Treebank tokenizers respell double quotes.
        if token in ("``", "''") and text.startswith('"', start):
            token = '"'
        if not text.startswith(token, start):
            return align_tokens(" ".join(tokens), tokens)
        end = start + len(token)
        offsets.append((start, end))
    return text, offsets


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()
