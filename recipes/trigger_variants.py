"""Respell trigger corpora as people write. MAVEN's text is pre-tokenized; MaintIE's is lower-cased and masked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase

from recipes.grammar import Grammar
from recipes.recasting import Casts, recast
from recipes.running import run
from spacy_eventx import Document, formats
from spacy_eventx.training.editing import Edit, apply_edits, join

SENTENCES_IN_PARAGRAPH = 5
NOTES_IN_LIST = 10
WRITTEN_NOTES = 2000
# In MaintIE a leaking part is the Agent, and what it loses is the Patient.
LEAKS: Casts = {"Leak": {"UndesirableProcess": {"Patient": "Agent", "Fluid": "Patient"}}}

_TOKENIZED = re.compile(r"(?P<quote>`` ?| ?'')| (?=[,.;:!?%)\]]|n't\b|'(?:s|re|ve|ll|d|m)?(?: |$))|(?<=[(\[$]) ")
_MASK = re.compile(r"<(id|num|date)>")


def _respell(document: Document, pattern: str | re.Pattern[str], spell: Callable[[re.Match[str]], str]) -> Document:
    return apply_edits(document, (Edit(*found.span(), spell(found)) for found in re.finditer(pattern, document.text)))


def as_prose(document: Document) -> Document:
    attached = _respell(document, _TOKENIZED, lambda found: '"' if found["quote"] else "")
    return _respell(attached, "^[a-z]", lambda found: found[0].upper())


def in_capitals(document: Document) -> Document:
    return _respell(document, "[a-z]", lambda found: found[0].upper())


def unmasked(document: Document, rng: Random) -> Document:
    """Invent the equipment ids, numbers and dates that MaintIE hides."""
    values = {
        "id": lambda: "".join(rng.choices(ascii_uppercase, k=rng.randint(1, 3))) + str(rng.randint(1, 9999)),
        "num": lambda: str(rng.choice([1, 2, 3, 4, 6, 12, 24, 250, 500, 1000])),
        "date": lambda: f"{rng.randint(1, 28)}/{rng.randint(1, 12)}",
    }
    return _respell(document, _MASK, lambda found: values[found[1]]())


def in_groups(documents: Sequence[Document], size: int, separator: str) -> list[Document]:
    return [join(documents[start : start + size], separator) for start in range(0, len(documents), size)]


def prose_forms(documents: Sequence[Document], rng: Random) -> dict[str, list[Document]]:
    prose = list(map(as_prose, documents))
    return {"ordinary prose": prose, "paragraphs": in_groups(prose, SENTENCES_IN_PARAGRAPH, " ")}


def note_forms(documents: Sequence[Document], rng: Random) -> dict[str, list[Document]]:
    with_ids = [unmasked(document, rng) for document in documents]
    return {
        "capitals": list(map(in_capitals, documents)),
        "one note a line": in_groups(documents, NOTES_IN_LIST, "\n"),
        "ids and numbers filled in": with_ids,
        "all three": in_groups(list(map(in_capitals, with_ids)), NOTES_IN_LIST, "\n"),
    }


def written_notes(rng: Random) -> list[Document]:
    grammar = Grammar("maintenance")
    notes = (recast(grammar.write("note", rng), LEAKS) for _ in range(WRITTEN_NOTES))
    return [_respell(note, "(?<= ) +", lambda _: "") for note in notes]


def note_variants(documents: Sequence[Document], rng: Random) -> Iterator[Document]:
    """The notes in other forms, and model-written notes with a wider vocabulary."""
    yield from (in_capitals(document) for document in documents)
    yield from (unmasked(document, rng) for document in documents)
    mixed = [*written_notes(rng), *(unmasked(document, rng) for document in documents)]
    rng.shuffle(mixed)
    mixed = [rng.choice([in_capitals, as_prose, lambda same: same])(document) for document in mixed]
    yield from in_groups(mixed[::2], 2, "\n")
    yield from mixed[1::2]


def main(train: Path, output: Path, seed: int = 0) -> None:
    """Write the variants of MaintIE's TRAIN file to OUTPUT, as event JSON Lines."""
    formats.write(output, note_variants(list(formats.read(train)), Random(seed)))


if __name__ == "__main__":
    run(main)
