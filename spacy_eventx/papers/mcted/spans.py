"""Scores spans as triggers, then types the likely ones: typing every span would cost as much as the encoder."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import UnitBatch
from ...encoder.layers import BLOCKED, Dropout, small_embedding

SPAN_WIDTH = 32
_PRIOR = -4.0  # an untrained network proposes almost nothing
_FIRST_RIVALRY = 0.5  # halfway between independent spans and a softmax
_TYPICAL_MAXIMUM = 2.0  # of a normalised value over a sentence; subtracting it centres the pooled vector
_SUREST = 15.0  # keeps sums of odds within single precision


def with_rivals(logits: Tensor, allowed: Tensor, rivalry: Tensor) -> Tensor:
    """Each logit falls with the odds of the others in its row: not at all at a rivalry of 0, as in a softmax at 1."""
    odds = logits.clamp(max=_SUREST).exp() * allowed
    return (logits - rivalry * (odds.sum(1, keepdim=True) - odds).relu().log1p()).masked_fill(~allowed, BLOCKED)


class SpanScorer(nn.Module):
    def __init__(self, width: int, longest: int):
        super().__init__()
        self.ends = nn.Sequential(Dropout(), nn.Linear(width, 2 * SPAN_WIDTH))
        self.lengths = small_embedding(longest, SPAN_WIDTH)
        self.output = nn.Linear(SPAN_WIDTH, 1)
        nn.init.constant_(self.output.bias, _PRIOR)
        self.rivalry = nn.Parameter(torch.full((1,), _FIRST_RIVALRY))

    def forward(self, x: Tensor, sentences: Tensor, batch: UnitBatch, prior: Tensor | None = None) -> Tensor:
        """x: (units, width); sentences, prior: (units,). Returns logits (units, longest), by first unit and length.

        A span's logit falls with the odds of its rivals in the sentence. At a learned `rivalry` of 0 spans are
        independent; at 1 this is a softmax, which suits corpora that mark one trigger a sentence.
        """
        longest = self.lengths.num_embeddings
        firsts, lasts = self.ends(x).chunk(2, dim=1)
        lasts = F.pad(lasts, (0, 0, 0, longest - 1)).unfold(0, longest, 1).mT  # (units, longest, width)
        logits = self.output((firsts[:, None] + self.lengths.weight).add_(lasts).relu_()).squeeze(2)
        if prior is not None:  # a span has that of its likelier end
            logits = logits + torch.maximum(prior[:, None], F.pad(prior, (0, longest - 1)).unfold(0, longest, 1))
        room = batch.sentence_lengths.cumsum().repeat(batch.sentence_lengths) - np.arange(len(x))
        outside = batch.tensor(np.arange(longest) >= room[:, None])
        odds = logits.clamp(max=_SUREST).exp().masked_fill(outside, 0)
        totals = odds.new_zeros(len(batch.sentence_lengths)).index_add(0, sentences, odds.sum(1))
        rivals = (totals[sentences, None] - odds).relu().log1p()
        return (logits - self.rivalry * rivals).masked_fill(outside, BLOCKED)


class SpanTyper(nn.Module):
    """One logit for each type, so that a span may have several."""

    def __init__(self, width: int, types: int):
        super().__init__()
        classifier = nn.Linear(width, types)
        nn.init.constant_(classifier.bias, -math.log(types))
        self.output = nn.Sequential(Dropout(), classifier)
        self.of_sentence = nn.Sequential(Dropout(), nn.Linear(width, width))

    def forward(self, x: Tensor, sentences: Tensor, firsts: Tensor, lasts: Tensor, batch: UnitBatch) -> Tensor:
        """x: (units, width); firsts, lasts: (spans,). Returns (spans, types)."""
        pooled = torch.segment_reduce(x, "max", lengths=batch.tensor(batch.sentence_lengths))
        context = self.of_sentence(pooled - _TYPICAL_MAXIMUM)  # (sentences, width)
        return self.output(x[firsts] + x[lasts] + context[sentences[firsts]])
