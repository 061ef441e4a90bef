"""How many extra training documents of each kind the equity models get."""

from dataclasses import replace
from random import Random

from recipes.equity_variants.variants import Variants
from spacy_eventx import Document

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
    Variants.bare_values: 400,
}


def make_variants(chfinann: list[Document], fewfc: list[Document], rng: Random) -> list[Document]:
    """From the two corpora's training splits. Each id starts with the document's kind."""
    variants = Variants(chfinann, fewfc, rng)
    documents = [
        replace(make(variants), id=f"{make.__name__}-{number}")
        for make, count in COUNTS.items()
        for number in range(count)
    ]
    rng.shuffle(documents)
    return documents
