"""The MC-TED network: encoder, graph channels, and spans with their types. Arguments and status are our additions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...bridge.model import batch_of
from ...bridge.task import Piece
from ...encoder.batch import UnitBatch, offsets_of
from ...encoder.encoder import Encoder
from ...encoder.layers import BLOCKED
from ...encoder.pretrained.bert import UnitStates
from .arguments import STATUSES, ArgumentReader, Rereading, Roles
from .channels import GraphChannels, chosen_graphs
from .inputs import UNKNOWN, ParsedPiece, ScoredArgument, ScoredTrigger
from .labels import DetectorLabels
from .schema_scoring import Directions, SchemaScorer
from .settings import MctedSettings
from .spans import SpanScorer, SpanTyper
from .windows import Windows
from .wording import WordingReader

EXAMPLE_PROBABILITY = 0.5  # at least, of a schema's example word

# About this many rows are read again at a time. That bounds memory, and on a CPU falls just short of a `padded_size`.
_REREAD_ROWS = {"cpu": 1_430, "cuda": 50_000}
_FIRST_ROLE_SIZE = 0.3
_FIRST_LIKENESS_WEIGHT = 0.5
_USUAL_LIKENESS = -3.0  # subtracting it keeps the logits that likeness is added to where they were


class Encoded(NamedTuple):
    batch: UnitBatch
    parse: ParsedPiece
    x: Tensor  # (units, width)
    sentences: Tensor  # (units,)
    states: UnitStates | None


class MctedNetwork(nn.Module):
    def __init__(self, settings: MctedSettings, labels: DetectorLabels):
        super().__init__()
        self.context, self.follows_schema = labels.context, labels.follows_schema
        self.encoder = Encoder(settings)
        self.channels = GraphChannels(settings) if chosen_graphs(settings) else None
        self.spans = SpanScorer(settings.width, labels.reach)
        self.types = SpanTyper(settings.width, len(labels.types))
        self.arguments: ArgumentReader | None = None
        if labels.rereads:
            self._add_arguments(settings, labels)
        self.prototypes: Tensor | None = None
        self.schema_scorer: SchemaScorer | None = None
        if shape := settings.pretrained_shape:
            self.wording = WordingReader(shape["width"], settings.argument_width)
            if labels.prototypes:
                size = len(labels.types), 1 + labels.prototypes, 2 * shape["width"]
                self.prototypes = nn.Parameter(torch.zeros(size), requires_grad=False)
                self.likeness_weights = nn.Parameter(torch.full((2,), _FIRST_LIKENESS_WEIGHT))
            if labels.follows_schema:
                self.schema_scorer = SchemaScorer(len(labels.types), labels.prototypes, settings.width, shape["width"])

    def _add_arguments(self, settings: MctedSettings, labels: DetectorLabels) -> None:
        width = settings.argument_width
        self.arguments = ArgumentReader(settings)
        self.conditions = nn.Parameter(torch.zeros(len(labels.types), width))
        self.role_vectors = nn.Parameter(_FIRST_ROLE_SIZE * torch.randn(len(labels.roles), width + 1))
        allowed = torch.zeros(len(labels.types), len(labels.roles), dtype=torch.bool)
        for row, roles in zip(allowed, labels.type_roles, strict=True):
            row[roles] = True
        self.allowed_roles: Tensor
        self.register_buffer("allowed_roles", allowed, persistent=False)
        self.unlearned_statuses = [index for index, status in enumerate(STATUSES) if status not in labels.statuses]

    def encode(self, batch: UnitBatch, pieces: Sequence[ParsedPiece]) -> Encoded:
        parse = ParsedPiece.join(pieces, batch.piece_offsets)
        x, states = self.encoder.read(batch)
        sentences = batch.tensor(np.repeat(np.arange(len(batch.sentence_lengths)), batch.sentence_lengths))
        return Encoded(batch, parse, self.channels(x, parse, batch) if self.channels else x, sentences, states)

    def read_phrases(self, piece: Piece[ParsedPiece], phrases: Iterable[tuple[int, int]]) -> Directions:
        """Of the unit that looks most like a trigger, between each phrase's first unit and its stop."""
        encoded = self.encode(batch_of([piece], self.spans.rivalry.device), [piece.inputs])
        logits = self._span_logits(encoded, None).amax(1)
        units = [first + int(logits[first:stop].argmax()) for first, stop in phrases]
        return Directions(*(view[units] for view in self._directions(encoded)))

    def loss(self, batch: UnitBatch, pieces: Sequence[ParsedPiece]) -> Tensor:
        encoded = self.encode(batch, pieces)
        gold = encoded.parse.triggers
        if self.follows_schema:
            loss = _binary_loss(self._worded_logits(encoded), *batch.tensor(gold.spans[:, ::2].T))
        else:
            likeness = self._likeness(encoded)
            loss = self.span_loss(encoded, gold.spans, likeness) + self.type_loss(encoded, gold.spans, likeness)
        if self.arguments and (gold.has_arguments.any() or (gold.statuses != UNKNOWN).any()):
            read, roles = self._reread(encoded, gold.spans)
            loss = loss + self.arguments.loss(read, gold, roles)
        return loss

    def span_loss(
        self, encoded: Encoded, triggers: np.ndarray, likeness: Tensor | None = None, counted: Tensor | None = None
    ) -> Tensor:
        """counted: (units, 1) weights, where not every trigger is labelled."""
        firsts, lasts, _ = encoded.batch.tensor(triggers.T)
        return _binary_loss(self._span_logits(encoded, likeness), firsts, lasts - firsts, counted)

    def type_loss(self, encoded: Encoded, triggers: np.ndarray, likeness: Tensor | None = None) -> Tensor:
        spans, span_of_trigger = np.unique(triggers[:, :2], axis=0, return_inverse=True)
        tensor = encoded.batch.tensor
        logits = self._type_logits(encoded, tensor(spans[:, 0]), tensor(spans[:, 1]), likeness)
        return _binary_loss(logits, tensor(span_of_trigger.ravel()), tensor(triggers[:, 2]))

    def predict(self, batch: UnitBatch, pieces: Sequence[ParsedPiece]) -> list[list[ScoredTrigger]]:
        encoded = self.encode(batch, pieces)
        if encoded.parse.only_given:
            spans = encoded.parse.triggers.spans
            probabilities = np.ones(len(spans))
        else:
            probabilities, spans = self._worded_triggers(encoded) if self.follows_schema else self._triggers(encoded)
        owners = batch.piece_offsets.searchsorted(spans[:, 0], "right") - 1
        offsets = batch.piece_offsets[owners]
        starts, stops = np.array([(piece.own.start, piece.own.stop) for piece in pieces])[owners].T + offsets
        kept = (starts <= spans[:, 0]) & (spans[:, 0] < stops)
        found: list[list[ScoredTrigger]] = [[] for _ in pieces]
        details = self._details(encoded, spans[kept], offsets[kept])
        columns = (it[kept].tolist() for it in (owners, offsets, probabilities, spans))
        for owner, offset, probability, (first, last, type), detail in zip(*columns, details, strict=True):
            found[owner].append(ScoredTrigger(probability, first - offset, last - offset, type, *detail))
        return found

    def _triggers(self, encoded: Encoded) -> tuple[np.ndarray, np.ndarray]:
        """Probabilities (triggers,), and (triggers, 3) each one's first unit, last unit and type."""
        likeness, least = self._likeness(encoded), encoded.parse.least_trigger
        of_span = self._span_logits(encoded, likeness).sigmoid().cpu().numpy()
        firsts, extras = (of_span >= least).nonzero()
        lasts, tensor = firsts + extras, encoded.batch.tensor
        of_type = self._type_logits(encoded, tensor(firsts), tensor(lasts), likeness).sigmoid().cpu().numpy()
        probabilities = of_span[firsts, extras, None] * of_type  # (spans, types)
        spans, types = (probabilities >= least).nonzero()
        triggers = np.array([firsts[spans], lasts[spans], types]).T
        return self._with_examples(probabilities[spans, types], triggers, encoded)

    def _with_examples(
        self, probabilities: np.ndarray, triggers: np.ndarray, encoded: Encoded
    ) -> tuple[np.ndarray, np.ndarray]:
        """Adds a schema's example words, unless the network is surer of such a trigger there."""
        examples = encoded.parse.triggers.spans
        if not len(examples):
            return probabilities, triggers
        firsts, lasts, types = examples.T[:, :, None]
        overlaps = (triggers[:, 0] <= lasts) & (firsts <= triggers[:, 1]) & (triggers[:, 2] == types)
        added = ~(overlaps & (probabilities >= EXAMPLE_PROBABILITY)).any(1)
        kept, of_added = ~overlaps[added].any(0), np.full(added.sum(), EXAMPLE_PROBABILITY)
        return np.concatenate([probabilities[kept], of_added]), np.concatenate([triggers[kept], examples[added]])

    def _worded_triggers(self, encoded: Encoded) -> tuple[np.ndarray, np.ndarray]:
        """As `_triggers`: the schema's example words, and other units that are like a type."""
        probabilities, examples = self._worded_logits(encoded).sigmoid().cpu().numpy(), encoded.parse.triggers.spans
        of_examples = probabilities[examples[:, 0], examples[:, 2]] * (1 - EXAMPLE_PROBABILITY) + EXAMPLE_PROBABILITY
        for first, last, _ in examples:
            probabilities[first : last + 1] = 0
        best = probabilities.max(1)
        units = np.flatnonzero(best >= encoded.parse.least_trigger)
        others = np.stack([units, units, probabilities[units].argmax(1)], 1)
        return np.concatenate([of_examples, best[units]]), np.concatenate([examples, others])

    def _details(
        self, encoded: Encoded, spans: np.ndarray, offsets: np.ndarray
    ) -> Iterator[tuple[int, list[ScoredArgument]]]:
        """Each trigger's status and arguments. `offsets` are where the triggers' pieces start."""
        if not self.arguments:
            yield from ((UNKNOWN, []) for _ in spans)
            return
        lengths, budget = encoded.batch.sentence_lengths, _REREAD_ROWS[encoded.x.device.type]
        rows = lengths.repeat(lengths)[spans[:, 0]] * (1 + sum(self.context))
        sizes = np.bincount(offsets_of(rows) // budget).tolist()
        for start, stop in pairwise([0, *accumulate(filter(None, sizes))]):
            read, roles = self._reread(encoded, spans[start:stop])
            probabilities, places = self.arguments.predict(read, roles)
            places[:, 1:3] -= offsets[start + places[:, :1]]
            arguments: list[list[ScoredArgument]] = [[] for _ in range(start, stop)]
            for probability, (owner, *place) in zip(probabilities.tolist(), places.tolist(), strict=True):
                arguments[owner].append(ScoredArgument(probability, *place))
            of_status = read.status_logits.cpu().numpy()
            of_status[:, self.unlearned_statuses] = BLOCKED
            yield from zip(of_status.argmax(1).tolist(), arguments, strict=True)

    def _reread(self, encoded: Encoded, triggers: np.ndarray) -> tuple[Rereading, Roles]:
        assert self.arguments
        types = encoded.batch.tensor(triggers[:, 2])
        windows = Windows(triggers, encoded.parse, encoded.batch, self.context)
        read = self.arguments(encoded.x, windows, self.conditions[types])
        return read, Roles(self.role_vectors, self.allowed_roles[types])

    def _likeness(self, encoded: Encoded) -> Tensor | None:
        if self.prototypes is None or encoded.states is None:
            return None
        return self.wording.likeness(encoded.states, self.prototypes)

    def _worded_logits(self, encoded: Encoded) -> Tensor:
        """(units, types)"""
        assert self.schema_scorer and self.prototypes is not None
        return self.schema_scorer(self._directions(encoded), self.prototypes, encoded.parse)

    def _directions(self, encoded: Encoded) -> Directions:
        assert encoded.states
        return Directions(F.normalize(encoded.x), *self.wording.directions(encoded.states).chunk(2, 1))

    def _span_logits(self, encoded: Encoded, likeness: Tensor | None) -> Tensor:
        prior = None if likeness is None else self.likeness_weights[0] * (likeness.amax(1) - _USUAL_LIKENESS)
        return self.spans(encoded.x, encoded.sentences, encoded.batch, prior)

    def _type_logits(self, encoded: Encoded, firsts: Tensor, lasts: Tensor, likeness: Tensor | None) -> Tensor:
        logits = self.types(encoded.x, encoded.sentences, firsts, lasts, encoded.batch)
        if likeness is None:
            return logits
        return logits + self.likeness_weights[1] * (torch.maximum(likeness[firsts], likeness[lasts]) - _USUAL_LIKENESS)


def _binary_loss(logits: Tensor, rows: Tensor, columns: Tensor, weights: Tensor | None = None) -> Tensor:
    """The cells at `rows` and `columns` are true, and all others false."""
    targets = torch.zeros_like(logits)
    targets[rows, columns] = 1
    return F.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
