"""Extra training sentences for FewFC, which rarely repeats an event or uses a trigger word in another sense."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from recipes.grammar import Grammar
from recipes.recasting import Casts, recast
from spacy_eventx import Document
from spacy_eventx.training.editing import Edit, apply_edits, join

WRITTEN = {
    "same_type": 400,
    "mixed_types": 150,
    "referring_back": 170,
    "look_alike": 520,
    "look_alike_and_event": 190,
    "plain_news": 170,
}
JOINED = 200
LONGEST_JOINED_SENTENCE = 58  # characters
SAME_WORD_SHARE = 0.7
JOINTS = (",", ",", ",", ";", ",另外,", ",与此同时,", ",而")

_AS_WRITTEN = {role: role for role in ("date", "money", "number", "proportion", "collateral")}
# FewFC gives a trade in shares two events on one trigger.
SHARE_TRADES: Casts = {
    "StakePurchase": {
        "投资": {"buyer": "sub", "company": "obj", "money": "money", "date": "date"},
        "股份股权转让": {"buyer": "obj-org", "company": "target-company", **_AS_WRITTEN},
    },
    "StakeCut": {
        "减持": {
            "firm": "sub",
            "person": "sub",
            "company": "obj",
            "title": "title",
            "proportion": "share-org",
            "date": "date",
        },
        "股份股权转让": {"firm": "sub-org", "person": "sub-per", "company": "target-company", **_AS_WRITTEN},
    },
}


def finance_variants(train: Sequence[Document], rng: Random) -> Iterator[Document]:
    """Model-written sentences, then short training sentences joined in pairs."""
    grammar = Grammar("finance")
    for rule, count in WRITTEN.items():
        for _ in range(count):
            yield recast(grammar.write(rule, rng), SHARE_TRADES)
    yield from joined_sentences(train, rng)


def joined_sentences(train: Sequence[Document], rng: Random) -> Iterator[Document]:
    """Every type leads equally often, however rare it is."""
    by_type: dict[str, list[Document]] = defaultdict(list)
    for document in filter(_is_joinable, train):
        for event_type in dict.fromkeys(event.type for event in document.events or ()):
            by_type[event_type].append(document)
    groups = list(by_type.values())
    for _ in range(JOINED if groups else 0):
        group = rng.choice(groups)
        first = rng.choice(group)
        if rng.random() < SAME_WORD_SHARE:
            partners = [other for other in group if _trigger_words(other) & _trigger_words(first)]
        else:
            partners = rng.choice(groups)
        # With a shared argument, the second sentence may tell of the same event.
        partners = [other for other in partners if not _argument_texts(other) & _argument_texts(first)]
        if partners:
            clause = apply_edits(first, [Edit(len(first.text) - 1, len(first.text))])
            yield join([clause, rng.choice(partners)], rng.choice(JOINTS))


def _is_joinable(document: Document) -> bool:
    is_short_sentence = len(document.text) <= LONGEST_JOINED_SENTENCE and document.text.endswith("。")
    return is_short_sentence and bool(_argument_texts(document))


def _trigger_words(document: Document) -> set[str]:
    return {event.trigger.text for event in document.events or () if event.trigger}


def _argument_texts(document: Document) -> set[str]:
    return {argument.text for event in document.events or () for argument in event.arguments}
