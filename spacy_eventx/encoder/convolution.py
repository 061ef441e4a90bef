"""The default context encoder: gated, dilated depthwise convolutions over packed pieces."""

from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .batch import UnitBatch
from .layers import Dropout
from .linear import FAST_TYPE, HAS_ONEDNN, Linear, padded_size, product

DILATIONS = (2, 4, 8, 16, 3, 6)
GAP = max(DILATIONS)  # empty rows between pieces, so that none sees its neighbour
_SIZES_AN_OCTAVE = 8  # more than a linear layer has, as these rows cost the most


class ConvolutionContext(nn.Module):
    def __init__(self, width: int, depth: int):
        super().__init__()
        self.blocks = nn.ModuleList(_Block(width, DILATIONS[i % len(DILATIONS)]) for i in range(depth))

    def forward(self, x: Tensor, batch: UnitBatch) -> Tensor:
        gaps = GAP * np.arange(1, len(batch.piece_lengths) + 1)
        rows = batch.tensor(np.arange(len(x)) + np.repeat(gaps, batch.piece_lengths))
        is_fused = HAS_ONEDNN and x.is_cpu and not torch.is_grad_enabled()
        size = len(x) + int(gaps[-1])
        x = x.new_zeros(padded_size(size, _SIZES_AN_OCTAVE) if is_fused else size, x.shape[1]).index_copy_(0, rows, x)
        present = x.new_zeros(len(x), 1).index_fill_(0, rows, 1.0)
        for block in self.blocks:
            x = (cast(_Block, block).predict_in_place if is_fused else block)(x, present)
        return x.index_select(0, rows)


class _Block(nn.Module):
    spread: Tensor  # (taps, kernel width)

    def __init__(self, width: int, dilation: int):
        super().__init__()
        self.distances = (1, dilation)
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.taps = nn.Parameter(torch.randn(1 + 2 * len(self.distances), width) * 0.4)
        places = [dilation, *(dilation + side * distance for distance in self.distances for side in (1, -1))]
        self.register_buffer("spread", torch.eye(2 * dilation + 1)[places], persistent=False)
        self.gate = Linear(width, 2 * width)
        self.dropout = Dropout()

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        mixed = _Depthwise.apply(self.norm(x) * present, self.taps, self.distances)
        return x + self.dropout(F.glu(self.gate(mixed)))

    def predict_in_place(self, x: Tensor, present: Tensor) -> Tensor:
        """`forward` through oneDNN, in `FAST_TYPE`. Every row is rounded alike, whatever else is in the batch."""
        # Each step's input is freed before the next, or the allocator gives memory back and must fault it in again.
        y = self._convolved(self._normed(x, present))
        y = product(y, self.gate.weight.to(FAST_TYPE), self.gate.bias)
        y = F.glu(y)
        return x.add_(y)

    def _normed(self, x: Tensor, present: Tensor) -> Tensor:
        """`self.norm` and the mask, in half the time. It centres `x` itself, which only norms read."""
        x -= x.mean(1, keepdim=True)
        norms = torch.linalg.vector_norm(x, dim=1, keepdim=True)
        scales = torch.addcmul(norms.new_tensor(self.norm.eps), norms, norms, value=1 / x.shape[1]).rsqrt_()
        return (x * scales.mul_(present)).to(FAST_TYPE)

    def _convolved(self, x: Tensor) -> Tensor:
        """The taps are spread over one wide kernel. The rows are an image with its channels last, and not copied."""
        if torch.get_num_threads() > 1:  # oneDNN's kernel has been seen to hang there
            return _mix(x.float(), self.taps.to(FAST_TYPE).float(), _shifts(self.distances)).to(FAST_TYPE)
        width, reach = x.shape[1], max(self.distances)
        kernel = (self.taps.T @ self.spread).to(FAST_TYPE).view(width, 1, 1, -1)
        return F.conv2d(x.view(1, 1, -1, width).permute(0, 3, 1, 2), kernel, padding=(0, reach), groups=width)[
            0, :, 0
        ].T


class _Depthwise(torch.autograd.Function):
    """A depthwise convolution as shifted multiply-adds. On a CPU, `conv1d` takes several times as long."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, taps: Tensor, distances: tuple[int, ...]) -> Tensor:
        ctx.save_for_backward(x, taps)
        ctx.shifts = _shifts(distances)
        return _mix(x, taps, ctx.shifts)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:  # type: ignore[override]
        x, taps = ctx.saved_tensors
        tap_gradients = [(gradient[target] * x[source]).sum(0) for target, source in ctx.shifts]
        return _mix(gradient, taps, [shift[::-1] for shift in ctx.shifts]), torch.stack(tap_gradients), None


def _shifts(distances: tuple[int, ...]) -> list[tuple[slice, slice]]:
    shifts = [(slice(None), slice(None))]
    for distance in distances:
        early, late = slice(None, -distance), slice(distance, None)
        shifts += [(early, late), (late, early)]
    return shifts


def _mix(x: Tensor, taps: Tensor, shifts: list[tuple[slice, slice]]) -> Tensor:
    mixed = x * taps[0]
    for tap, (target, source) in zip(taps[1:], shifts[1:], strict=True):
        mixed[target].addcmul_(x[source], tap)
    return mixed
