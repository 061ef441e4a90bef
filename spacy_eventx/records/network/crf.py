"""The mention tagger: linear-chain CRFs over Outside, Begin and Inside, one for each layer of overlap.

All windows form one chain, whose partition function is a product of 3 x 3 matrices. Multiplying them in pairs takes
a logarithmic number of steps, and going back down the same steps gives the marginals.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ...encoder.batch import UnitBatch, offsets_of
from ..structures import UnitRange

OUTSIDE, BEGIN, INSIDE = range(3)
LEAST_PROBABILITY = 0.08  # recall matters here: the decoder can refuse a mention, but cannot add one
LIKELY = 0.5  # every span this probable is a mention
MOST_MENTIONS = 512  # in a window, less likely spans only fill up to this many: a half-trained tagger finds thousands
_FORBIDDEN = -60.0  # a log potential
_OUTSIDE_PRIOR = 4.0


@dataclass
class Lattice:
    scores: Tensor  # (layers, units, previous tag, tag) log potentials
    marginals: Tensor  # the same shape
    log_partition: Tensor

    def loss(self, tags: np.ndarray, batch: UnitBatch) -> Tensor:
        """The negative log likelihood of `tags` (units, layers)."""
        previous = np.concatenate([np.full_like(tags[:1], OUTSIDE), tags[:-1]])
        gold = self.scores.flatten(2).gather(2, batch.tensor((3 * previous + tags).T).long()[..., None]).sum()
        # This has the gradient of the log partition function, with no second pass through the product.
        expected = (self.scores * self.marginals).sum()
        return self.log_partition + expected - expected.detach() - gold

    def spans(self, longest: int, batch: UnitBatch) -> list[list[UnitRange]]:
        """Each window's likely spans, by their exact probability under the CRF. They may overlap."""
        found = [_span_probabilities(layer, longest) for layer in self.marginals.cpu().numpy()]
        spans, probabilities = (np.concatenate(parts) for parts in zip(*found, strict=True))
        owners = batch.piece_offsets.searchsorted(spans[:, 0], "right") - 1
        order = np.lexsort((-probabilities, owners))
        ordered = list(map(tuple, (spans - batch.piece_offsets[owners, None])[order].tolist()))
        windows = len(batch.piece_lengths)
        counts, likely = (np.bincount(own, minlength=windows) for own in (owners, owners[probabilities >= LIKELY]))
        kept = np.minimum(counts, np.maximum(likely, MOST_MENTIONS))
        return [ordered[first : first + count] for first, count in zip(offsets_of(counts), kept, strict=True)]


class MentionTagger(nn.Module):
    def __init__(self, width: int, layers: int):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(layers, 3, 3, width) * 0.01)
        self.transitions = nn.Parameter(torch.tensor([_OUTSIDE_PRIOR, 0.0, 0.0]).repeat(layers, 3, 1))

    def forward(self, hidden: Tensor, batch: UnitBatch) -> Lattice:
        scores = (hidden @ self.weight.flatten(0, 2).T).unflatten(1, (-1, 3, 3)).float() + self.transitions
        allowed = np.ones((len(hidden), 1, 3, 3), bool)
        allowed[:, :, OUTSIDE, INSIDE] = allowed[batch.piece_offsets, :, :, INSIDE] = False
        # A window starts afresh: every way into it scores as if from Outside.
        firsts = batch.tensor(batch.piece_offsets)
        scores = scores.index_copy(0, firsts, scores[firsts, :, :1].expand(-1, -1, 3, -1))
        scores = scores.masked_fill(~batch.tensor(allowed), _FORBIDDEN).transpose(0, 1)
        scores = scores - scores.detach().amax((2, 3), keepdim=True)
        return Lattice(scores, *_forward_backward(scores.detach()))


def tags_of(layers: list[list[UnitRange]], length: int) -> np.ndarray:
    tags = np.full((length, len(layers)), OUTSIDE, np.int8)
    for layer, spans in enumerate(layers):
        for start, end in spans:
            tags[start:end, layer] = INSIDE
            tags[start, layer] = BEGIN
    return tags


def _forward_backward(scores: Tensor) -> tuple[Tensor, Tensor]:
    """The marginals and the log partition function."""
    layers, length = scores.shape[:2]
    padding = (1 << (length - 1).bit_length()) - length
    identity = torch.eye(3, dtype=torch.double, device=scores.device)
    potentials = torch.cat([scores.double().exp(), identity.expand(layers, padding, 3, 3)], 1)
    product, levels = potentials.flatten(0, 1), []
    while len(product) > layers:
        left, right = product[0::2], product[1::2]
        product = torch.bmm(left, right)
        scale = product.sum((1, 2), keepdim=True)
        product /= scale
        levels.append((left, right, scale))
    totals = product[:, OUTSIDE].sum(1)[:, None, None]
    gradient = (identity[:, OUTSIDE, None] / totals).expand(-1, -1, 3)
    for left, right, scale in reversed(levels):
        gradient = gradient / scale
        gradient = torch.stack([torch.bmm(gradient, right.mT), torch.bmm(left.mT, gradient)], 1).flatten(0, 1)
    marginals = (gradient.view_as(potentials) * potentials)[:, :length]
    return marginals.float(), torch.cat([totals, *(scale for *_, scale in levels)]).log().sum().float()


def _span_probabilities(marginals: np.ndarray, longest: int) -> tuple[np.ndarray, np.ndarray]:
    """Given the text, tags are a Markov chain: a span's probability is that of beginning, going on and stopping."""
    begins = marginals[:, OUTSIDE, BEGIN] + marginals[:, BEGIN, BEGIN] + marginals[:, INSIDE, BEGIN]
    goes_on = np.zeros((len(marginals) + longest, 3), marginals.dtype)  # (units, previous tag)
    totals = marginals[:, :, OUTSIDE] + marginals[:, :, BEGIN] + marginals[:, :, INSIDE]
    goes_on[: len(marginals)] = marginals[:, :, INSIDE] / np.maximum(totals, 1e-12)
    starts = np.flatnonzero(begins >= LEAST_PROBABILITY)
    previous = np.array([BEGIN] + [INSIDE] * (longest - 1))
    steps = goes_on[starts[:, None] + np.arange(1, longest + 1), previous]
    reached = np.cumprod(np.concatenate([begins[starts, None], steps[:, :-1]], 1), 1)
    probabilities = reached * (1 - steps)
    rows, lengths = np.nonzero(probabilities >= LEAST_PROBABILITY)
    return np.stack([starts[rows], starts[rows] + lengths + 1], 1), probabilities[rows, lengths]
