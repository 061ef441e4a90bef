"""Small layers that several networks use."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .linear import Linear

HEADS = 4
BLOCKED = -1e4  # a logit that softmax and sigmoid turn into 0, and that half precision can hold


class Dropout(nn.Module):
    """Dropout whose rows draw from a small bank of masks: fresh random numbers cost a CPU as much as the layers.

    The rate is `training.dropout`, which the shim sets before each step, up to `most`.
    """

    BANK = 256

    def __init__(self, most: float = 1.0) -> None:
        super().__init__()
        self.rate, self.most = 0.0, most

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return x
        rate = min(self.rate, self.most)
        if x.is_cuda:
            return F.dropout(x, rate)
        bank = F.dropout(x.new_ones(self.BANK, x.shape[-1]), rate)
        return x * F.embedding(torch.randint(self.BANK, x.shape[:-1]), bank)


class Gelu(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return gelu(x)


def gelu(x: Tensor) -> Tensor:
    """Transposed, it bypasses oneDNN, which compiles a kernel for each new shape and is no faster afterwards."""
    return F.gelu(x.mT).mT


class AttentionLayer(nn.Module):
    """A pre-norm Transformer layer whose attention takes an additive bias."""

    def __init__(self, width: int):
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(width), Linear(width, 3 * width))
        self.merge = nn.Sequential(Linear(width, width), Dropout())
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), Linear(width, 2 * width), Gelu(), Linear(2 * width, width), Dropout()
        )

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        """x: (batch, nodes, width); bias broadcasts to (batch, heads, nodes, nodes)."""
        query, key, value = self.project(x).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # The fused kernel takes half as long again, and saves little memory where each pair has its own bias.
        if x.is_cpu and not torch.is_grad_enabled() and bias.shape[-2] > 1:
            attended = torch.add(bias, query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1) @ value
        else:
            attended = F.scaled_dot_product_attention(query, key, value, attn_mask=bias)
        x = x + self.merge(attended.transpose(1, 2).flatten(2))
        return x + self.feed_forward(x)


def padding_bias(present: Tensor) -> Tensor:
    """(batch, nodes) booleans to an attention bias that hides the absent nodes."""
    return torch.where(present, 0.0, BLOCKED)[:, None, None, :]


def small_embedding(rows: int, width: int) -> nn.Embedding:
    """An embedding that starts quiet, so that rows which training never reaches add little noise."""
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding
