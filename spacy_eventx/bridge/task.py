"""What an architecture must know: how Docs become arrays, and how its network's outputs become events."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from spacy.tokens import Doc
from torch import Tensor, nn

from ..encoder.batch import Subwords
from ..encoder.pretrained.word_pieces import WordPieces
from ..encoder.settings import EncoderSettings
from ..events import Document, Event
from ..scoring.counts import EventPairs
from ..text.units import Units, character_units, token_units
from .features import FeatureSource, check_features, feature_rows

PRETRAINED_PREFIX = "encoder.pretrained."  # of the pretrained encoder's tensors, in every network

Settings = TypeVar("Settings", bound=EncoderSettings)
Inputs = TypeVar("Inputs")  # what a network needs of a piece beside its features, gold included when training
Output = TypeVar("Output")  # what it predicts for a piece


@dataclass
class Piece(Generic[Inputs]):
    """A non-empty stretch of a Doc that the network reads on its own."""

    units: Units
    features: np.ndarray  # (units, features)
    tokens: np.ndarray | None  # each unit's token, when a tok2vec layer supplies vectors
    inputs: Inputs
    subwords: Subwords | None = None  # for a pretrained encoder


@dataclass
class Instance(Generic[Inputs]):
    doc: Doc
    text: str  # doc.text is rebuilt at every access
    pieces: list[Piece[Inputs]]


class Task(ABC, Generic[Settings, Inputs, Output]):
    """Settings, plus what was learned from the labels. Stored with the weights, so that they describe themselves.

    The network has two methods over a `UnitBatch` and its pieces' `inputs`: `loss` sums over the pieces,
    and `predict` returns one output for each. A network that also has `finish` gets the outputs of all batches there,
    and returns the final ones: its later layers can then group the pieces in their own way.
    """

    needs_parse: ClassVar[bool] = False
    default_features: ClassVar[dict[str, dict[str, int]]]  # for "characters" and for "tokens"
    default_thresholds: ClassVar[dict[str, float]]

    def __init__(self, settings: Settings):
        check_features(settings.features or ())
        self.settings = settings
        self.thresholds = dict(self.default_thresholds)
        self.calibration: Any = None  # plain data, in a form that is the task's own
        self.word_pieces: WordPieces | None = None

    @property
    @abstractmethod
    def labels(self) -> tuple[str, ...]: ...

    @abstractmethod
    def roles_by_type(self) -> dict[str, list[str]]: ...

    @abstractmethod
    def add_label(self, label: str, roles: Sequence[str] = ()) -> bool:
        """Add an event type, or roles of one, that `fit` may not meet. Returns whether anything was new."""

    @abstractmethod
    def metric(self, pairs: EventPairs) -> dict[str, Any]: ...

    @abstractmethod
    def fit(self, examples: Sequence[tuple[Doc, Document]], **options: Any) -> None:
        """Learn the labels. Those already known keep their places, so that stored weights still apply."""

    @abstractmethod
    def build_network(self) -> nn.Module: ...

    @abstractmethod
    def encode(self, doc: Doc, text: str, gold: Document | None) -> list[Piece[Inputs]]: ...

    @abstractmethod
    def decode(
        self, instance: Instance[Inputs], outputs: Sequence[Output], thresholds: Mapping[str, float]
    ) -> list[Event]: ...

    @abstractmethod
    def calibrate(
        self, predictions: Sequence[tuple[Instance[Inputs], Sequence[Output]]], gold: Sequence[list[Event]]
    ) -> None:
        """Fit `calibration` on held-out documents, so that scores are probabilities of being right."""

    def narrow(self, pieces: Sequence[Piece[Inputs]], thresholds: Mapping[str, float]) -> None:
        """Tell the pieces at which thresholds they will be decoded, so that the network can skip what cannot pass."""

    def inherit(self, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
        """Those tensors of a bundled model with other labels that this task's network starts from."""
        return {name: tensor for name, tensor in tensors.items() if name.startswith(PRETRAINED_PREFIX)}

    def start_labels(self, network: nn.Module) -> None:
        """Give a network that has just inherited its tensors a first idea of this task's labels."""

    def companions(self) -> dict[str, nn.Module]:
        """Small networks that `fit` has trained. They are stored with the weights, and stay on the CPU."""
        return {}

    def describe(self) -> dict[str, Any]:
        """Plain data from which `restore` rebuilds this task."""
        pieces = self.word_pieces
        return {
            "settings": asdict(self.settings),
            "thresholds": self.thresholds,
            "calibration": self.calibration,
            "word_pieces": pieces and {"vocabulary": pieces.vocabulary, "lower_case": pieces.lower_case},
        }

    def restore(self, description: Mapping[str, Any]) -> None:
        self.settings = type(self.settings)(**description["settings"])
        self.thresholds = dict(description["thresholds"])
        self.calibration = description["calibration"]
        self.word_pieces = description["word_pieces"] and WordPieces(**description["word_pieces"])

    def settle(self, doc: Doc, vector_width: int) -> None:
        """Fill in the settings that depend on the language and on the tok2vec layer."""
        units = self.settings.units
        if units == "auto":
            units = "tokens" if doc.vocab.writing_system.get("has_letters", True) else "characters"
        features = self.settings.features or self.default_features[units]
        self.settings = replace(self.settings, units=units, features=features, vector_width=vector_width)

    def read_units(self, doc: Doc, text: str) -> Units:
        if self.settings.units == "characters":
            return character_units(text, fold_script=self.settings.fold_script)
        return token_units(doc)

    def cut(
        self, source: FeatureSource, text: str, parts: Sequence[slice], inputs: Sequence[Inputs]
    ) -> list[Piece[Inputs]]:
        features = feature_rows(source, self.settings.features or {})
        pieces = []
        for part, extra in zip(parts, inputs, strict=True):
            units, tokens = source.units[part], source.tokens[part] if self.settings.vector_width else None
            pieces.append(Piece(units, features[part], tokens, extra))
            if self.word_pieces:
                places = map(slice, units.starts.tolist(), units.ends.tolist())
                pieces[-1].subwords = self.word_pieces.of_units(text[place] for place in places)
        return pieces
