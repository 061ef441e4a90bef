"""The task of `mcted_detector`: typed triggers in parsed sentences, with their arguments and status."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain, starmap
from typing import Any

from spacy.tokens import Doc
from torch import Tensor, nn

from ...bridge.calibration import calibrated, fit_calibration, uncalibrated
from ...bridge.features import FeatureSource
from ...bridge.task import Instance, Piece, Task
from ...bundled import ENGLISH_MODEL
from ...errors import EventxError
from ...events import Document, Event
from ...extension.dating import register_date, with_dates
from ...formats.worded_schema import WordedSchema, WordedType
from ...scoring import score_detection, score_triggers
from ...scoring.counts import EventPairs
from ...text.sentences import are_notes
from .decoding import EventDecoder
from .examples import ExampleFinder, doubted_forms, form_of
from .gold import as_triggers, learn_labels, place_events
from .inputs import LEAST_PROBABILITY, ParsedPiece, ScoredTrigger, Triggers
from .labels import DetectorLabels
from .network import MctedNetwork
from .sentences import split_pieces, split_sentences
from .settings import MctedSettings
from .syntax import parse_pieces
from .usages import usages_of
from .wording import phrases_of

SCHEMA_THRESHOLDS = {"event": 0.2, "argument": 0.25}  # chosen on schemas that the model has not seen

_FEW_EVENTS = 200
_ARGUMENT_THRESHOLD_OF_FEW = 0.2  # a network that knows its few labels by heart is too unsure of new texts
_EXAMPLES_FROM_DATA = 12  # a type's most frequent triggers, which stand for it as a schema's example words do
_ENCODED_EXAMPLES = 24  # of a schema's type; all are matched, but more would add little to its meaning
# Tensors with a row for each label.
_OF_LABELS = ("types.output.", "conditions", "role_vectors", "prototypes", "schema_scorer.")
_ROUNDING = 1e-3  # a score is rounded before it meets its threshold


class TriggerTask(Task[MctedSettings, ParsedPiece, list[ScoredTrigger]]):
    needs_parse = True
    default_thresholds = {"event": 0.4, "argument": 0.4}
    default_features = {
        "tokens": {"unit": 12000, "stem": 6000, "short_stem": 3000, "ending": 1500, "shape": 200},
        "characters": {"unit": 4000, "bigram": 8000, "word": 6000, "word_boundary": 16, "shape": 200, "repetition": 64},
    }

    def __init__(self, settings: MctedSettings):
        super().__init__(settings)
        register_date()
        self._configured_line_breaks = settings.line_breaks  # it suits the new texts, not a starting model's
        self.known = DetectorLabels()
        self._finder: ExampleFinder | None = None
        self._kin_finder: ExampleFinder | None = None
        self._examples: dict[str, list[str]] = {}  # of each type, between `fit` and `start_labels`

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.known.types)

    def roles_by_type(self) -> dict[str, list[str]]:
        return self.known.roles_by_type()

    def metric(self, pairs: EventPairs) -> dict[str, Any]:
        return score_detection(pairs, predicts_arguments=bool(self.known.roles))

    def add_label(self, label: str, roles: Sequence[str] = ()) -> bool:
        if self.known.follows_schema:
            raise EventxError("This mcted_detector follows a schema. Add the type or role to that schema instead.")
        return self.known.add(label, roles)

    def choose_line_breaks(self, documents: Sequence[Document]) -> None:
        """Decide from the training texts whether a line break ends a sentence."""
        line_breaks = self._configured_line_breaks
        if line_breaks == "auto":
            line_breaks = "split" if are_notes([document.text for document in documents]) else "join"
        self.settings = replace(self.settings, line_breaks=line_breaks)

    def fit(self, examples: Sequence[tuple[Doc, Document]], **options: Any) -> None:
        documents = [document for _, document in examples]
        self.choose_line_breaks(documents)
        sources = [self.source(doc, document.text) for doc, document in examples]
        placed = [place_events(document, source.units) for document, source in zip(documents, sources, strict=True)]
        if not any(gold.events for gold in placed):
            raise EventxError(
                "mcted_detector has nothing to learn: no training event has a trigger in its text. "
                "For events without triggers, train iatrf_decoder or ter_mcee_extractor."
            )
        self.known.reads_words = False
        learn_labels(self.known, placed)
        if self.known.schema:
            finder = ExampleFinder(self.known.schema)
            self.known.doubted_examples = doubted_forms(finder, zip(sources, placed, strict=True))
        triggers: dict[str, Counter[str]] = defaultdict(Counter)
        for event in (event for document in documents for event in document.events or ()):
            triggers[event.type].update([event.trigger.text.lower()] if event.trigger else [])
        self._examples = {type: [*dict(seen.most_common(_EXAMPLES_FROM_DATA))] for type, seen in triggers.items()}
        self.thresholds, self.calibration = dict(self.default_thresholds), None
        if self.settings.pretrained_encoder == ENGLISH_MODEL and sum(len(gold.events) for gold in placed) < _FEW_EVENTS:
            self.thresholds["argument"] = _ARGUMENT_THRESHOLD_OF_FEW

    def start_from_words(self, schema: WordedSchema) -> None:
        """Before `fit`, which then adds what the labels show to what the schema says."""
        if self.settings.pretrained_encoder != ENGLISH_MODEL or self.known.types:
            raise EventxError(
                f"Training from a schema starts from {ENGLISH_MODEL}, and from no other model or encoder."
            )
        self.known.take(schema)
        self.known.prototypes += max(len(_phrases(name, type)) for name, type in schema.items())

    def follow(self, schema: WordedSchema) -> None:
        """Take the schema's types and roles in place of the learned ones. The network must then be built anew."""
        labels = replace(self.known, overlapping=False, nested=True)
        labels.take(schema)
        labels.prototypes = max(len(_phrases(name, type)) for name, type in schema.items())
        self.known, self.thresholds, self.calibration = labels, dict(SCHEMA_THRESHOLDS), None

    def inherit(self, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
        self.known.prototypes = self.known.prototypes or 1 + _EXAMPLES_FROM_DATA
        return {name: tensor for name, tensor in tensors.items() if not name.startswith(_OF_LABELS)}

    def start_labels(self, network: nn.Module) -> None:
        assert isinstance(network, MctedNetwork)
        bert, pieces, labels = network.encoder.pretrained, self.word_pieces, self.known
        if not (bert and pieces and network.prototypes is not None):
            return
        worded = {name: self._worded(name) for name in labels.types}
        types = [_phrases(name, type) for name, type in worded.items()]
        described = [role for type in (labels.schema or {}).values() for role in type["roles"].items()]
        roles = [*starmap(phrases_of, described), *map(phrases_of, labels.roles[len(described) :])]
        network.prototypes.copy_(network.wording.prototypes(bert, pieces, types, labels.prototypes))
        if network.arguments:
            network.conditions.copy_(network.wording.condition)
        if roles:
            network.role_vectors.copy_(network.wording.role_vectors(bert, pieces, roles))

        if network.schema_scorer:
            for index, (name, type) in enumerate(worded.items()):
                doc, places = usages_of(name, type)
                piece = self._as_one_piece(doc)
                phrases = network.read_phrases(piece, starmap(piece.units.covering, chain(*places)))
                network.schema_scorer.remember(index, phrases, [*map(len, places)])

    def _worded(self, name: str) -> WordedType:
        """What the schema says of a type, if anything, with the training data's triggers as further examples."""
        type = (self.known.schema or {}).get(name) or WordedType(description=None, triggers=[], roles={})
        return type | {"triggers": [*dict.fromkeys([*type["triggers"], *self._examples.get(name, ())])]}

    def _as_one_piece(self, doc: Doc) -> Piece[ParsedPiece]:
        source = self.source(doc, doc.text)
        whole = slice(0, len(source.units))
        return self.cut(source, doc.text, [whole], parse_pieces(source, [(whole, whole)], Triggers()))[0]

    def build_network(self) -> MctedNetwork:
        schema = self.known.schema
        self._finder = ExampleFinder(schema) if schema else None
        self._kin_finder = ExampleFinder(schema, with_kin=True) if schema and self.known.follows_schema else None
        return MctedNetwork(self.settings, self.known)

    def encode(self, doc: Doc, text: str, gold: Document | None) -> list[Piece]:
        source = self.source(doc, text)
        if not len(source.units):
            return []
        if gold:
            triggers = as_triggers(place_events(gold, source.units), self.known)
        elif self._finder:
            found, doubted = self._finder.find(source), self.known.doubted_examples
            triggers = Triggers.bare(found[[form_of(source, first, last) not in doubted for first, last, _ in found]])
        else:
            triggers = Triggers()
        return self.pieces_with(triggers, source, text)

    def encode_given(self, doc: Doc, text: str, events: Sequence[Event]) -> list[Piece]:
        """Pieces in which the network only fills the events' triggers. Those of unknown types are left out."""
        source = self.source(doc, text)
        if not len(source.units):
            return []
        bare = [Event(type=event.type, trigger=event.trigger) for event in events if event.type in self.known.types]
        spans = place_events(Document(text=text, events=bare), source.units).events
        pieces = self.pieces_with(Triggers.bare(self.known.spans_of(spans)), source, text)
        for piece in pieces:
            piece.inputs.only_given = True
        return pieces

    def pieces_with(self, triggers: Triggers, source: FeatureSource, text: str) -> list[Piece]:
        parts = split_pieces(source.units, self.known.context)
        parsed = parse_pieces(source, parts, triggers)
        if self._kin_finder:
            kin = Triggers.bare(self._kin_finder.find(source))
            for piece, (part, _) in zip(parsed, parts, strict=True):
                piece.kin = kin.within(part)
        return self.cut(source, text, [part for part, _ in parts], parsed)

    def narrow(self, pieces: Sequence[Piece[ParsedPiece]], thresholds: Mapping[str, float]) -> None:
        least = max(uncalibrated(thresholds["event"] - _ROUNDING, self.calibration), LEAST_PROBABILITY)
        for piece in pieces:
            piece.inputs.least_trigger = least

    def decode(
        self, instance: Instance, outputs: Sequence[list[ScoredTrigger]], thresholds: Mapping[str, float]
    ) -> list[Event]:
        decoder = EventDecoder(self.known, self.default_thresholds | dict(thresholds), self.calibration)
        events = (
            event
            for piece, candidates in zip(instance.pieces, outputs, strict=True)
            for event in decoder.decode(instance.text, piece.units, candidates)
        )
        return with_dates(instance.doc, instance.text, events)

    def calibrate(self, predictions: Sequence[tuple[Instance, Sequence[Any]]], gold: Sequence[list[Event]]) -> None:
        """The threshold applies to scores, so it moves with them and the same events pass."""
        threshold = uncalibrated(self.thresholds["event"], self.calibration)
        self.calibration = None
        self.calibration = fit_calibration(
            [
                ([event.score or 0.0], bool(score_triggers([(gold_events, [event])])["tp"]))
                for gold_events, prediction in zip(gold, predictions, strict=True)
                for event in self.decode(*prediction, {"event": 0.0})
            ]
        )
        self.thresholds["event"] = calibrated([threshold], self.calibration)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"labels": asdict(self.known)}

    def restore(self, description: Mapping[str, Any]) -> None:
        super().restore(description)
        self.known = DetectorLabels(**description["labels"])

    def source(self, doc: Doc, text: str) -> FeatureSource:
        source = FeatureSource(doc, self.read_units(doc, text))
        if len(source.units):
            source.units.sentences = split_sentences(
                doc,
                text,
                source.units,
                tokens=source.tokens if self.settings.units == "tokens" else None,
                at_lines=self.settings.line_breaks == "split",
            )
        return source


def _phrases(name: str, type: WordedType) -> list[str]:
    return phrases_of(name, type["description"], type["triggers"][:_ENCODED_EXAMPLES])
