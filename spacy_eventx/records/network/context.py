"""A vector for each node, made aware of the whole window."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import UnitBatch, offsets_of, positions_in, to_tensor
from ...encoder.layers import AttentionLayer, Dropout, small_embedding
from ...encoder.linear import Linear
from ..settings import RecordSettings
from ..structures import Candidates, Window
from .arithmetic import TRAITS
from .nodes import SENTENCE, Nodes
from .relations import RelationBias, relate

SENTENCE_POSITIONS = 48
OCCURRENCES = 5
TRAIT_SCALE = 2  # louder than other embeddings, which Adam would take long to outgrow


@dataclass
class Pooled:
    """All that the later layers need of one window's units."""

    window: Window
    candidates: Candidates
    mentions: Tensor  # (mentions, width)
    sentences: Tensor  # (sentences, width)

    @property
    def size(self) -> int:
        return len(self.candidates) + self.sentences.shape[0]


@dataclass
class Context:
    nodes: Nodes
    vectors: Tensor  # (windows, nodes, width)
    relations: Tensor  # (windows, nodes, nodes)
    same_entity: Tensor  # (windows, candidates, candidates) of 0.0 and 1.0
    is_first: Tensor  # (windows, candidates) whether a node is the one that stands for its entity
    local_vectors: Tensor  # (mentions, width) before they saw each other


class ContextEncoder(nn.Module):
    def __init__(self, settings: RecordSettings, categories: int, graph: nn.Module | None):
        super().__init__()
        width = settings.width
        self.virtual = nn.Embedding(1 + categories, width)  # loud, as nothing else tells categories apart
        self.mention = Linear(4 * width, width)
        self.sentence = Linear(width, width)
        self.kind = small_embedding(SENTENCE + 1, width)
        self.position = small_embedding(SENTENCE_POSITIONS, width)
        self.occurrence = small_embedding(2 * OCCURRENCES, width)
        self.traits = small_embedding(TRAITS, width) if settings.arithmetic else None
        self.dropout = Dropout()
        self.graph = graph
        self.bias = RelationBias(settings.context_depth, settings.arithmetic)
        self.layers = nn.ModuleList(AttentionLayer(width) for _ in range(settings.context_depth))
        self.entity = Linear(width, width, bias=False)
        self.norm = nn.LayerNorm(width)

    def pool(
        self, hidden: Tensor, windows: Sequence[Window], candidates: Sequence[Candidates], batch: UnitBatch
    ) -> list[Pooled]:
        spans = [own.spans[self.virtual.num_embeddings :] for own in candidates]
        mentions = self._mentions(hidden, spans, batch).split([len(own) for own in spans])
        sentences = self.sentence(_greatest(hidden, batch)).split([int(it.sentences[-1]) + 1 for it in windows])
        return list(map(Pooled, windows, candidates, mentions, sentences))

    def forward(self, pooled: Sequence[Pooled], nodes: Nodes) -> Context:
        local_vectors = torch.cat([own.mentions for own in pooled])
        x = self.kind(nodes.kind) + self.position(nodes.sentence.clamp(max=SENTENCE_POSITIONS - 1))
        x = self._with_pooled(x, pooled, local_vectors, nodes)
        same_entity = nodes.same_entity.float()
        so_far, in_all = same_entity.tril().sum(2).long(), same_entity.sum(2).long()
        counts = self.occurrence(so_far.clamp(max=OCCURRENCES - 1))
        counts = counts + self.occurrence(OCCURRENCES + in_all.clamp(max=OCCURRENCES - 1))
        if self.traits is not None:
            counts = counts + TRAIT_SCALE * self.traits(nodes.traits).sum(2)
        x = self.dropout(x + _widen(counts, x) + _widen(self.virtual.weight, x))

        if self.graph is not None:
            x = x + self.graph(x, nodes)
        relations = relate(nodes)
        for layer, bias in zip(self.layers, self.bias(relations, nodes, x.shape[1]), strict=True):
            x = layer(x, bias)
        pooled = same_entity @ x[:, : nodes.width] / in_all.clamp(min=1)[..., None]
        x = self.norm(x + _widen(self.entity(pooled), x))
        return Context(nodes, x, relations, same_entity, so_far == 1, local_vectors)

    def _with_pooled(self, x: Tensor, pooled: Sequence[Pooled], mentions: Tensor, nodes: Nodes) -> Tensor:
        counts = np.array([own.mentions.shape[0] for own in pooled] + [own.sentences.shape[0] for own in pooled])
        firsts = np.add.outer([self.virtual.num_embeddings, nodes.width], x.shape[1] * np.arange(len(pooled)))
        rows = to_tensor(firsts.ravel().repeat(counts) + positions_in(counts), x.device)
        vectors = torch.cat([mentions, *(own.sentences for own in pooled)])
        return x.flatten(0, 1).index_add(0, rows, vectors).view_as(x)

    def _mentions(self, hidden: Tensor, spans: list[np.ndarray], batch: UnitBatch) -> Tensor:
        """The mean of a mention's units, and the units at and before its edges."""
        offsets = np.repeat(batch.piece_offsets, [len(part) for part in spans])
        starts, ends = np.concatenate(spans).T + offsets
        inside = batch.tensor(np.repeat(starts, ends - starts) + positions_in(ends - starts))
        means = F.embedding_bag(inside, hidden, batch.tensor(offsets_of(ends - starts)), mode="mean")
        edges = F.embedding(batch.tensor(np.stack([np.maximum(starts - 1, offsets), starts, ends - 1], 1)), hidden)
        return self.mention(torch.cat([means, edges.flatten(1)], 1))


def _greatest(hidden: Tensor, batch: UnitBatch) -> Tensor:
    """The maximum over each sentence. The bag is the faster way in training, and the slower one in prediction."""
    lengths = batch.sentence_lengths
    if torch.is_grad_enabled():
        units = torch.arange(len(hidden), device=hidden.device)
        return F.embedding_bag(units, hidden, batch.tensor(offsets_of(lengths)), mode="max")
    owners = batch.tensor(np.arange(len(lengths)).repeat(lengths))[:, None].expand_as(hidden)
    return hidden.new_full((len(lengths), hidden.shape[1]), -torch.inf).scatter_reduce_(0, owners, hidden, "amax")


def _widen(leading: Tensor, x: Tensor) -> Tensor:
    """Pad vectors of the leading nodes with zeros for the rest."""
    return F.pad(leading, (0, 0, 0, x.shape[1] - leading.shape[-2]))
