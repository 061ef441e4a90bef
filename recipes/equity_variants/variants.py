"""One method for each kind of extra document."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from recipes.equity_figures import Figures
from recipes.equity_variants.excerpts import EQUITY_WORDS, only_events, only_plans, without_events
from recipes.equity_variants.names import renamed, with_rare_names
from recipes.equity_variants.statements import Statements
from recipes.equity_variants.tables import table_announcement
from recipes.grammar import Grammar
from recipes.spellings import SPELLINGS, dates_without_year, respell
from spacy_eventx.events import Document
from spacy_eventx.training.editing import Edit, apply_edits, join

# FewFC's pledges and reductions are not always worded with one of EQUITY_WORDS.
_FEWFC_EQUITY_TYPES = {"质押", "减持"}
_PLANNED_TYPES = ("EquityOverweight", "EquityUnderweight", "EquityRepurchase")
_TRIES = 50


class Variants:
    def __init__(self, announcements: Sequence[Document], news: Sequence[Document], rng: Random) -> None:
        self.rng = rng
        self.grammar = with_rare_names(Grammar("equity"), announcements)
        self.statements = Statements(self.grammar, rng)
        self.announcements = announcements
        self.by_type: dict[str, list[Document]] = defaultdict(list)
        for document in announcements:
            if document.events:
                self.by_type[document.events[0].type].append(document)
        self.unrelated_news = [
            Document(text=sentence.text, events=[])
            for sentence in news
            if not EQUITY_WORDS.search(sentence.text)
            and _FEWFC_EQUITY_TYPES.isdisjoint(event.type for event in sentence.events or ())
        ]

    def joined(self) -> Document:
        """Announcements are parted before a model reads them, so these are news items, which are not."""
        makers = [
            self.announcement_as_news,
            self.announcement_as_news,
            self.written_event_news,
            self.written_other_news,
        ]
        return join([make() for make in self.rng.choices(makers, k=self.rng.choice([2, 2, 3]))])

    def events_removed(self) -> Document:
        remainder = without_events(self._original())
        line_starts = [match.end() for match in re.finditer("\n", remainder.text)]
        if not line_starts or self.rng.random() < 0.25:
            return remainder
        position = self.rng.choice(line_starts[:2])
        return apply_edits(remainder, [Edit(position, position, self._write("other_paragraphs").text + "\n")])

    def plan_alone(self) -> Document:
        for _ in range(_TRIES):
            original = self._original(
                self.rng.choice([type for type in sorted(self.by_type) if type in _PLANNED_TYPES])
            )
            if remainder := only_plans(original):
                return remainder
        return self.statements.plan_announcement()

    def announcement_as_news(self) -> Document:
        story = None
        while story is None:
            attribution = self._write("attribution").text
            story = only_events(self._original(), with_holdings=self.rng.random() < 0.6, attribution=attribution)
        if self.rng.random() < 0.8:
            story = respell(story, SPELLINGS["万 and 亿 units, rounded"], self.rng)
        if self.rng.random() < 0.5:
            story = respell(story, dates_without_year, self.rng)
        return self._on_news_page(story)

    def fewfc_news(self) -> Document:
        sentences = self.rng.sample(self.unrelated_news, self.rng.choice([1, 1, 2, 3, 4]))
        return self._on_news_page(join(sentences))

    def written_event_news(self) -> Document:
        return self._on_news_page(self._write("event_news"))

    def written_other_news(self) -> Document:
        return self._on_news_page(self._write("other_news"))

    def written_event_announcement(self) -> Document:
        return self._write("event_announcement")

    def written_other_announcement(self) -> Document:
        return self._write("other_announcement")

    def written_one_liner(self) -> Document:
        return self._write("one_liner")

    def respelled(self) -> Document:
        document = self._original()
        pages = self.rng.choice(["stray page numbers", "page numbers and headers"])
        chosen = {pages, *self.rng.sample(sorted(SPELLINGS), 3)}
        for name, spelling in SPELLINGS.items():
            if name in chosen:
                document = respell(document, spelling, self.rng)
        return document

    def with_other_names(self) -> Document:
        return renamed(self.rng.choice(self.announcements), self.grammar, self.rng)

    def with_tables(self) -> Document:
        return table_announcement(self.grammar, self.rng)

    def with_flattened_tables(self) -> Document:
        return table_announcement(self.grammar, self.rng, flattened=True)

    def bare_values(self) -> Document:
        """Names and numbers with no sentence around them, as in a stray cell or a column of a table."""
        values = [entity.text for entity in self._original().entities]
        numbers = [str(self.rng.randrange(10 ** self.rng.randint(1, 8))) for _ in range(self.rng.choice([1, 20]))]
        chosen = self.rng.choices(self.rng.choice([values or numbers, numbers]), k=self.rng.choice([1, 1, 3, 8, 60]))
        return Document(text=self.rng.choice(["\n", " ", "，"]).join(chosen), events=[])

    def _original(self, event_type: str | None = None) -> Document:
        """The shorter of two draws. Types are equally likely, which favours the rare ones."""
        documents = self.by_type[event_type or self.rng.choice(sorted(self.by_type))]
        return min(self.rng.choices(documents, k=2), key=lambda document: len(document.text))

    def _write(self, rule: str) -> Document:
        return self.grammar.write(rule, self.rng, Figures(self.rng))

    def _on_news_page(self, story: Document) -> Document:
        """Stories with and without events get the same surroundings, so that style never predicts the label."""
        before = [self._write("page_top")] * (self.rng.random() < 0.35)
        before += [self.rng.choice(self.unrelated_news)] * (self.rng.random() < 0.08)
        after = [self.rng.choice(self.unrelated_news)] * (self.rng.random() < 0.2)
        after += [self._write("page_bottom") for _ in range(self.rng.choice([0, 0, 1, 1, 2]))]
        return join([*before, story, *after])
