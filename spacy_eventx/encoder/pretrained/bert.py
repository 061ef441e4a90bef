"""BERT (Devlin et al. 2019) over many short runs at once."""

from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..batch import Subwords, offsets_of, positions_in
from ..layers import Dropout
from ..settings import PretrainedShape
from .dense import Dense
from .runs import RunGroups

LONGEST_RUN = 254  # word pieces; a longer sentence is read in equal parts
POSITIONS = LONGEST_RUN + 2

_MOST_DROPOUT = 0.1  # what it was pretrained with
_TILE = 256  # rows whose widened states stay in a CPU's cache


class UnitStates(NamedTuple):
    """Means over each unit's word pieces, both (units, width)."""

    in_context: Tensor
    alone: Tensor  # the embeddings, which training never changes


class Bert(nn.Module):
    def __init__(self, shape: PretrainedShape, frozen_depth: int = 0):
        super().__init__()
        self.marks = shape["opening"], shape["closing"]
        self.words = nn.Embedding.from_pretrained(torch.empty(shape["vocabulary"], shape["width"]))
        self.positions = nn.Embedding.from_pretrained(torch.empty(POSITIONS, shape["width"]))
        self.norm = nn.LayerNorm(shape["width"], shape["epsilon"]).requires_grad_(False)
        self.layers = nn.ModuleList(_Layer(shape) for _ in range(shape["depth"]))
        self.layers[:frozen_depth].requires_grad_(False)
        self.dropout = Dropout(most=_MOST_DROPOUT)

    def forward(self, subwords: Subwords, sentence_lengths: np.ndarray, depth: int | None = None) -> UnitStates:
        """Reads each sentence on its own. `sentence_lengths` count units; `depth` stops after that many layers."""
        device = self.words.weight.device
        runs = _split_runs(np.add.reduceat(subwords.counts, offsets_of(sentence_lengths)))
        groups = RunGroups(runs + 2, device)
        rows = (groups.starts + 1).repeat(runs) + positions_in(runs)  # (pieces,)
        ids = np.where(groups.positions == 0, *self.marks)
        ids[rows] = subwords.ids
        words, positions, pieces, starts = (
            torch.from_numpy(array).to(device) for array in (ids, groups.positions, rows, offsets_of(subwords.counts))
        )
        words = self.words(words)
        x = self.dropout(self.norm(words + self.positions(positions)))
        for layer in islice(self.layers, depth):
            x = layer(x, groups)
        return UnitStates(F.embedding_bag(pieces, x, starts), F.embedding_bag(pieces, words, starts))


class _Layer(nn.Module):
    def __init__(self, shape: PretrainedShape):
        super().__init__()
        width = shape["width"]
        self.heads = shape["heads"]
        self.project, self.merge = Dense(width, 3 * width), Dense(width, width)
        self.widen, self.narrow = Dense(width, shape["inner_width"]), Dense(shape["inner_width"], width)
        self.attention_norm, self.output_norm = (nn.LayerNorm(width, shape["epsilon"]) for _ in range(2))
        self.dropout = Dropout(most=_MOST_DROPOUT)

    def forward(self, x: Tensor, groups: RunGroups) -> Tensor:
        """x: (rows, width)."""
        projected = groups.split(self.project(x).view(groups.size, 3, self.heads, -1))
        attended = groups.join(list(map(self._attend, projected, groups.biases)))
        x = self.attention_norm(self.dropout(self.merge(attended)) + x)
        if x.is_cpu and not self.training and groups.size > _TILE:
            return torch.cat(list(map(self._feed_forward, x.split(_TILE))))
        return self._feed_forward(x)

    def _feed_forward(self, x: Tensor) -> Tensor:
        return self.output_norm(self.dropout(self.narrow(F.gelu(self.widen(x)))) + x)

    def _attend(self, projected: Tensor, bias: Tensor) -> Tensor:
        """(runs, length, 3, heads, size) to (runs, length, heads, size)."""
        if self.training and projected.is_cpu:  # the fused kernel's backward pass is slow in bfloat16
            query, key, value = projected.permute(2, 0, 3, 1, 4)
            weights = ((query * query.shape[-1] ** -0.5) @ key.mT + bias.to(query.dtype)).softmax(-1)
            return (weights @ value).transpose(1, 2)
        query, key, value = projected.float().permute(2, 0, 3, 1, 4)
        return F.scaled_dot_product_attention(query, key, value, attn_mask=bias).transpose(1, 2)


def _split_runs(lengths: np.ndarray) -> np.ndarray:
    parts = -(-lengths // LONGEST_RUN)
    return (lengths.repeat(parts) + positions_in(parts)) // parts.repeat(parts)
