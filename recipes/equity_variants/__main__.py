"""Write a seeded set of extra training documents in ChFinAnn's schema."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import typer

from recipes.equity_variants.variants import Variants
from spacy_eventx import formats

COUNTS = {
    Variants.joined: 600,
    Variants.events_removed: 700,
    Variants.announcement_as_news: 1000,
    Variants.fewfc_news: 1200,
    Variants.written_event_news: 2000,
    Variants.written_other_news: 1800,
    Variants.written_event_announcement: 600,
    Variants.written_other_announcement: 700,
    Variants.written_one_liner: 400,
    Variants.respelled: 300,
}


def main(train: Path, fewfc_train: Path, output: Path, seed: int = 0) -> None:
    """TRAIN is ChFinAnn's training split as event JSON Lines; FEWFC_TRAIN is in FewFC's own format."""
    rng = Random(seed)
    variants = Variants(list(formats.read(train, "eventx")), list(formats.read(fewfc_train, "fewfc")), rng)
    documents = []
    for make, count in COUNTS.items():
        made = [replace(make(variants), id=f"{make.__name__}-{number}") for number in range(count)]
        print(f"{make.__name__}: {count} documents, {sum(len(d.text) for d in made)} characters", file=sys.stderr)
        documents += made
    rng.shuffle(documents)
    formats.write(output, documents)


if __name__ == "__main__":
    typer.run(main)
