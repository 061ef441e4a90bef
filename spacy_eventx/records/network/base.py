"""The network that both record extractors extend: each supplies its own way to fill a slot's roles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import UnitBatch, like_sizes
from ...encoder.encoder import Encoder
from ..settings import RecordSettings
from ..structures import Gold, Layout, Proposals, UnitRange, Window
from .anchors import AnchorScorer, Slots, propose_slots
from .candidates import gather_candidates
from .context import Context, ContextEncoder, Pooled
from .crf import Lattice, MentionTagger
from .nodes import describe_nodes
from .slots import SlotEncoder, SlotView
from .targets import gold_slots, match_targets
from .type_classifier import TypeClassifier

PAIR_BUDGET = 2_000_000  # pairs of candidates that the slots of one pass attend over, which bounds memory
# Pairs of nodes in the windows of one pass, and how many more may be padding. A GPU wants few, large launches.
NODE_BUDGETS, GPU_NODE_BUDGETS = (30_000, 5_000), (2_000_000, 2_000_000)
LIKELY_TYPE = 0.1  # a type this probable gets at least one slot


class RecordNetwork(nn.Module, ABC):
    def __init__(self, settings: RecordSettings, layout: Layout, graph: nn.Module | None = None):
        super().__init__()
        self.settings: Any = settings
        self.layout = layout
        types = len(layout.schema.types)
        self.encoder = Encoder(settings)
        self.tagger = MentionTagger(settings.width, layout.tag_layers)
        self.entity_labels = nn.Linear(settings.width, 1 + len(layout.entity_labels)) if layout.entity_labels else None
        self.context = ContextEncoder(settings, len(layout.schema.categories), graph)
        self.type_classifier = TypeClassifier(settings.type_classifier, settings.width, types)
        self.anchor_scorer = AnchorScorer(settings.width, types, layout.copies)
        self.slot_encoder = SlotEncoder(settings, layout)

    @abstractmethod
    def view(self, context: Context, slots: Slots) -> SlotView: ...

    @abstractmethod
    def first_logits(self, view: SlotView) -> Tensor:
        """(slots, candidates, roles) logits when nothing is known of a record but its anchor."""

    @abstractmethod
    def further_loss(self, view: SlotView, logits: Tensor, targets: Tensor) -> Tensor: ...

    def fill(self, view: SlotView) -> Tensor:
        """(slots, candidates, roles) shares of probability."""
        return view.shares(view.odds(self.first_logits(view)))

    def loss(self, batch: UnitBatch, windows: Sequence[Window]) -> Tensor:
        golds = [window.gold for window in windows if window.gold]
        lattice, context = self._read(batch, windows, [gold.mentions for gold in golds])
        mention_loss = lattice.loss(np.concatenate([gold.tags for gold in golds]), batch)
        mention_loss = mention_loss + self._entity_label_loss(context, golds, batch)

        shape = (context.nodes.width, self.slot_encoder.roles.shape[1])
        slots, targets = gold_slots([g.records for g in golds], context.nodes.candidates, shape, self.layout.copies)
        type_loss = _presence_loss(self.type_classifier(context), (slots.windows, slots.types), batch)
        record_loss = _presence_loss(self.anchor_scorer(context), slots.index, batch)
        if len(slots):
            view = self.view(context, slots)
            logits = self.first_logits(view)
            odds = view.odds(logits)
            matched = match_targets(view, odds, batch.tensor(targets))
            record_loss = (
                record_loss + self.role_loss(view.losses(odds, matched)) + self.further_loss(view, logits, matched)
            )
        weights = self.settings
        return (
            weights.mention_weight * mention_loss
            + weights.type_weight * type_loss
            + weights.record_weight * record_loss
        )

    def role_loss(self, losses: Tensor) -> Tensor:
        """Their sum, as the generalised cross-entropy of Zhang and Sabuncu (2018)."""
        power = self.settings.noise_tolerance
        return (-(-power * losses).expm1() / power if power else losses).sum()

    def predict(self, batch: UnitBatch, windows: Sequence[Window]) -> list[Pooled]:
        return self._pool(batch, windows, [()] * len(windows))[1]

    def finish(self, pooled: Sequence[Pooled]) -> list[Proposals]:
        """Nodes are padded, and windows of like length can differ widely in their number. So they are grouped anew."""
        budgets = GPU_NODE_BUDGETS if self.tagger.weight.is_cuda else NODE_BUDGETS
        proposals: dict[int, Proposals] = {}
        for group in like_sizes([own.size**2 for own in pooled], *budgets):
            proposals.update(zip(group, self._propose(self._context([pooled[i] for i in group])), strict=True))
        return [proposals[index] for index in range(len(pooled))]

    def _propose(self, context: Context) -> list[Proposals]:
        types = self.type_classifier(context).sigmoid().cpu().numpy()
        anchors = self.anchor_scorer(context).sigmoid().cpu().numpy()
        slots = propose_slots(anchors, types >= LIKELY_TYPE)
        shares = np.zeros((0, context.nodes.width, 0), np.float32)
        if len(slots):
            groups = _groups(slots, context.nodes.width)
            shares = np.concatenate([self.fill(self.view(context, slots[it])).cpu().numpy() for it in groups])
        readings = []
        for window, candidates in enumerate(context.nodes.candidates):
            rows = slots.windows == window
            own = slots[rows]
            own_shares = shares[rows, : len(candidates)]
            readings.append(
                Proposals(candidates, types[window], own.types, own.anchors, anchors[own.index], own_shares)
            )
        return readings

    def _read(
        self, batch: UnitBatch, windows: Sequence[Window], known: Sequence[Iterable[UnitRange]]
    ) -> tuple[Lattice, Context]:
        lattice, pooled = self._pool(batch, windows, known)
        return lattice, self._context(pooled)

    def _pool(
        self, batch: UnitBatch, windows: Sequence[Window], known: Sequence[Iterable[UnitRange]]
    ) -> tuple[Lattice, list[Pooled]]:
        """Candidates are the tagger's spans and, in training, the `known` gold ones."""
        hidden = self.encoder(batch)
        lattice = self.tagger(hidden, batch)
        found = lattice.spans(self.layout.longest_mention, batch)
        candidates = [
            gather_candidates(window, [*spans, *more], len(self.layout.schema.categories))
            for window, spans, more in zip(windows, found, known, strict=True)
        ]
        return lattice, self.context.pool(hidden, windows, candidates, batch)

    def _context(self, pooled: Sequence[Pooled]) -> Context:
        nodes = describe_nodes(
            [own.window for own in pooled],
            [own.candidates for own in pooled],
            self.tagger.weight.device,
            arithmetic=self.settings.arithmetic,
            name_lists=self.settings.name_lists,
        )
        return self.context(pooled, nodes)

    def _entity_label_loss(self, context: Context, golds: Sequence[Gold], batch: UnitBatch) -> Tensor | float:
        """Labels of entities only help to shape the mention vectors: nothing reads them in prediction."""
        if self.entity_labels is None:
            return 0.0
        labels = [
            -1 if is_alias or not any(gold.mentions.values()) else gold.mentions.get((start, end), 0)
            for gold, candidates in zip(golds, context.nodes.candidates, strict=True)
            for (start, end), is_alias in zip(candidates.spans.tolist(), candidates.is_alias, strict=True)
            if start >= 0
        ]
        logits = self.entity_labels(context.local_vectors)
        return F.cross_entropy(logits, batch.tensor(np.array(labels, np.int64)), ignore_index=-1, reduction="sum")


def _groups(slots: Slots, candidates: int) -> list[slice]:
    """As many slots as fit in one pass. A window's stay together, unless they alone are more."""
    size = max(PAIR_BUDGET // candidates**2, 1)
    window_ends = np.flatnonzero(np.diff(slots.windows, append=-1)) + 1
    groups, start = [], 0
    while start < len(slots):
        fitting = window_ends[(window_ends > start) & (window_ends <= start + size)]
        groups.append(slice(start, start := int(fitting[-1]) if len(fitting) else start + size))
    return groups


def _presence_loss(logits: Tensor, present: tuple[np.ndarray, ...], batch: UnitBatch) -> Tensor:
    targets = np.zeros(logits.shape, np.float32)
    targets[present] = 1.0
    return F.binary_cross_entropy_with_logits(logits, batch.tensor(targets), reduction="sum")
