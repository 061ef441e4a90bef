"""The task of both record extractors."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar

import torch
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from torch import Tensor, nn

from ..bridge.features import FeatureSource
from ..bridge.task import Instance, Piece, Task
from ..events import Document, Event
from ..schema import Schema, extend
from ..scoring import score_records
from ..scoring.counts import EventPairs
from ..text.quantities import DATE
from ..text.sentences import extent_of
from ..text.tables import Table, find_tables
from ..text.units import Units
from .aliases import find_aliases
from .calibrating import fit_decoder
from .decoding import KEEP, RecordDecoder
from .habits import Habits
from .network.crf import tags_of
from .passages import Passage, ReadTables, joined_units, read_passages
from .placing import PlacedGold, place_gold, spread_over_layers
from .quantity_patterns import learn_patterns, unmarked_quantities
from .settings import RecordSettings
from .structures import Gold, Layout, Proposals, UnitRange, Window
from .tables.columns import ColumnLabels
from .tables.fitting import fit_table_reader
from .tables.hiding import visible_gold
from .tables.reader import TableReader
from .tables.rows import TableFindings
from .windows import window_slices

logger = logging.getLogger("spacy_eventx")
Settings = TypeVar("Settings", bound=RecordSettings)

_OF_LABELS = (
    *("tagger.", "entity_labels.", "context.virtual.", "type_classifier.queries", "type_classifier.output."),
    *("anchor_scorer.weight", "anchor_scorer.bias", "slot_encoder.event_type.", "slot_encoder.copy."),
    *("step.role.", "step.held", "step.output."),
)


class RecordTask(Task[Settings, Window, Proposals]):
    default_features = {
        "characters": {"unit": 8191, "bigram": 12289, "shape": 509},
        "tokens": {"unit": 16381, "prefix": 251, "suffix": 2039, "shape": 509},
    }
    default_thresholds = {KEEP: 0.5, "argument": 0.4}

    def __init__(self, settings: Settings):
        super().__init__(settings)
        self.layout = Layout()
        self.habits = Habits()
        self.tables: TableReader | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(event_type.name for event_type in self.layout.schema.types)

    def roles_by_type(self) -> dict[str, list[str]]:
        return {type.name: [role.name for role in type.roles] for type in self.layout.schema.types}

    def metric(self, pairs: EventPairs) -> dict[str, Any]:
        return score_records(pairs)

    def add_label(self, label: str, roles: Sequence[str] = ()) -> bool:
        return self.layout.schema.add(label, roles)

    def describe(self) -> dict[str, Any]:
        tables = self.tables and {"labels": asdict(self.tables.labels), "recovers": self.tables.tagger is not None}
        return super().describe() | {"layout": asdict(self.layout), "habits": asdict(self.habits), "tables": tables}

    def inherit(self, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
        """Of a detector, its BERT. Of another record extractor, all but what it knows of its own labels."""
        if self.word_pieces:
            return super().inherit(tensors)
        return {name: tensor for name, tensor in tensors.items() if not name.startswith(_OF_LABELS)}

    def companions(self) -> dict[str, nn.Module]:
        return {"table_reader": self.tables} if self.tables else {}

    def restore(self, description: Mapping[str, Any]) -> None:
        super().restore(description)
        self.layout = Layout(**description["layout"] | {"schema": Schema.from_dict(description["layout"]["schema"])})
        self.habits = Habits(**description["habits"])
        self.tables = None
        if tables := description["tables"]:
            with torch.random.fork_rng(devices=[]):
                self.tables = TableReader(ColumnLabels(**tables["labels"]), recovers=tables["recovers"])

    def fit(self, examples: Sequence[tuple[Doc, Document]], **options: Any) -> None:
        layout, is_trained = self.layout, options.get("is_trained")
        self.thresholds, self.calibration = dict(self.default_thresholds), None
        documents = [document for _, document in examples]
        layout.schema.learn(documents, options.get("categorical"))
        self.habits.learn(documents)
        if self.settings.tables:
            recovers = self.settings.units == "characters"
            self.tables = fit_table_reader(documents, layout.schema, self.habits, self.tables, recovers=recovers)
        texts = [document.text for document in documents]
        # Weights that have read whole documents still can.
        if not (self.tables or (is_trained and layout.extent == "document")):
            layout.extent = extent_of(texts, [self.read_units(doc, gold.text) for doc, gold in examples])
        placed = [self._place(self._passages(doc, gold.text, training=True), gold) for doc, gold in examples]
        all_units, golds = zip(*filter(None, placed), strict=True)
        for units, gold in zip(all_units, golds, strict=True):
            anchors = Counter(
                (record.type, units.identities[slice(*spans[0])].tobytes() if spans else None)
                for record, spans in zip(gold.records, gold.anchors, strict=True)
            )
            layout.copies = max([layout.copies, *anchors.values()])
            layout.tag_layers = max(layout.tag_layers, len(spread_over_layers(gold.mentions)))
            layout.longest_mention = max([layout.longest_mention, *(end - start for start, end in gold.mentions)])
        extend(layout.entity_labels, {label for gold in golds for label in gold.mentions.values() if label})
        if self.settings.tag_quantities:
            layout.quantity_patterns = learn_patterns(zip(all_units, (gold.mentions for gold in golds), strict=True))
        self.learn_from(list(zip(all_units, golds, strict=True)))
        if absent := [argument for gold in golds for argument in gold.absent]:
            shown = ", ".join(f"{argument.role} {argument.text!r}" for argument in absent[:3])
            logger.warning(
                f"{len(absent)} training values are not in their text, and count as missed: {shown}. "
                "`eventx check` lists them by line."
            )

    def learn_from(self, documents: Sequence[tuple[Units, PlacedGold]]) -> None:
        """A hook for what one architecture takes from the placed training labels."""

    def encode(self, doc: Doc, text: str, gold: Document | None) -> list[Piece[Window]]:
        passages = self._passages(doc, text, training=gold is not None)
        placed = None
        if gold is not None and (found := self._place(passages, gold)):
            units, placed = found
            others = unmarked_quantities(units, placed.mentions, self.layout.quantity_patterns)
            placed.mentions.update(dict.fromkeys(others))
        pieces: list[Piece[Window]] = []
        source, offset = None, 0
        for passage in passages:
            source = source.with_units(passage.units) if source else FeatureSource(doc, passage.units)
            parts = window_slices(passage.units, self.settings.window)
            windows = [self._window(passage.units[part]) for part in parts]
            for window, part in zip(windows, parts, strict=True):
                if placed is None:
                    window.passage = passage
                else:
                    window.gold = self._gold_within(placed, slice(offset + part.start, offset + part.stop))
            pieces += self.cut(source, text, parts, windows)
            offset += len(passage.units)
        return pieces

    def decode(
        self, instance: Instance[Window], outputs: Sequence[Proposals], thresholds: Mapping[str, float]
    ) -> list[Event]:
        return self._decoder(thresholds).decode(instance, outputs)

    def calibrate(self, predictions: Sequence[tuple[Instance, Sequence[Any]]], gold: Sequence[list[Event]]) -> None:
        fitted = fit_decoder(self._decoder(self.thresholds), predictions, gold)
        self.thresholds, self.calibration = dict(fitted.thresholds), fitted.calibration

    def _decoder(self, thresholds: Mapping[str, float]) -> RecordDecoder:
        return RecordDecoder(self.layout.schema, self.habits, thresholds, self.calibration, self.layout.copies)

    def _passages(self, doc: Doc, text: str, *, training: bool) -> list[Passage]:
        """In training only plain grids are hidden, so that the network learns to cope where none is recovered."""
        read_tables: ReadTables | None = None
        if self.tables:
            read_tables = (
                _plain_grids if training else partial(self.tables.read, schema=self.layout.schema, habits=self.habits)
            )
        stop = ord("。") if self.settings.units == "characters" else hash_string(".")
        return read_passages(text, self.read_units(doc, text), read_tables, stop, self.layout.extent)

    def _place(self, passages: list[Passage], gold: Document) -> tuple[Units, PlacedGold] | None:
        if not passages:
            return None
        units = joined_units(passages)
        hidden = [place for passage in passages for place in passage.hidden]
        return units, place_gold(visible_gold(gold, hidden), units, self.layout.schema)

    def _window(self, units: Units) -> Window:
        linked = self.settings.link_aliases and self.settings.units == "characters"
        aliases = find_aliases(units.forms) if linked else {}
        sentences = units.sentences - units.sentences[0]
        return Window(
            units.forms, units.identities, units.values, units.forms == DATE, sentences, units.clauses, aliases
        )

    def _gold_within(self, placed: PlacedGold, part: slice) -> Gold:
        """A window has the records whose anchors it holds, with those of their values that it holds."""

        def within(spans: Sequence[UnitRange]) -> list[UnitRange]:
            return [(a - part.start, b - part.start) for a, b in spans if part.start <= a and b <= part.stop]

        records = []
        for record, anchor in zip(placed.records, placed.anchors, strict=True):
            places = within(anchor)
            if places or (not anchor and part.start == 0):
                values = [
                    replace(value, spans=within(value.spans), respellings=within(value.respellings))
                    for value in record.values
                ]
                values = [value for value in values if value.spans or value.category is not None]
                records.append(replace(record, anchor=places[0] if places else None, values=values))
        labels = {label: index for index, label in enumerate(self.layout.entity_labels, 1)}
        mentions = {
            place: labels.get(label or "", 0) for span, label in placed.mentions.items() for place in within([span])
        }
        layers = spread_over_layers(mentions) + [[]] * self.layout.tag_layers
        return Gold(mentions, tags_of(layers[: self.layout.tag_layers], part.stop - part.start), records)


def _plain_grids(text: str) -> tuple[list[Table], TableFindings]:
    return find_tables(text), TableFindings()
