"""A linear layer that multiplies through oneDNN on a CPU. PyTorch's default, MKL, is half as fast on AMD."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

LEAST_ROWS = 192  # for fewer, padding and the call cost more than they save
_SIZES_AN_OCTAVE = 4  # oneDNN compiles and keeps a kernel for each shape, so rows are padded to one of a few sizes

HAS_ONEDNN = torch.backends.mkldnn.is_available()
# Where bfloat16 is only emulated, it is slower than single precision.
FAST_TYPE = torch.bfloat16 if HAS_ONEDNN and torch.cpu._is_avx512_bf16_supported() else torch.float32


class Linear(nn.Linear):
    """Training multiplies in `FAST_TYPE`. Prediction stays in single precision, so that the batch does not matter."""

    def forward(self, x: Tensor) -> Tensor:
        rows = x.shape[:-1].numel()
        if not (HAS_ONEDNN and x.is_cpu and x.dtype == torch.float32 and rows >= LEAST_ROWS):
            return F.linear(x, self.weight, self.bias)
        flat = x.reshape(rows, -1)
        if torch.is_grad_enabled():
            y = _TrainedProduct.apply(flat, self.weight, self.bias)
        else:
            y = padded_product(flat, self.weight, self.bias)
        return y.view(*x.shape[:-1], -1)


class _TrainedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        padded, weight = _padded(x, FAST_TYPE), weight.to(FAST_TYPE)
        ctx.save_for_backward(padded, weight)
        y = product(padded, weight)[: len(x)]
        return y.to(torch.float32, copy=True) if bias is None else y + bias

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:  # type: ignore[override]
        x, weight = ctx.saved_tensors
        padded = _padded(gradient, FAST_TYPE)
        of_input = product(padded, weight.T.contiguous())[: len(gradient)]
        return of_input.float(), (padded.T @ x).float(), gradient.sum(0) if ctx.needs_input_grad[2] else None


def padded_size(rows: int, sizes_an_octave: int = _SIZES_AN_OCTAVE) -> int:
    step = max((1 << rows.bit_length() - 1) // sizes_an_octave, 1)
    return -(-rows // step) * step


def padded_product(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`product` for any number of rows."""
    rows = x.shape[0]
    return product(x if rows == padded_size(rows) else _padded(x, x.dtype), weight, bias)[:rows]


def product(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear` through oneDNN, with no gradient. The number of rows should be a `padded_size`."""
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


def _padded(x: Tensor, dtype: torch.dtype) -> Tensor:
    rows, width = x.shape
    padded = x.new_empty(padded_size(rows), width, dtype=dtype)
    padded[:rows], padded[rows:] = x, 0
    return padded
