"""The pretrained encoder's linear layers, which take most of its time."""

import weakref
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..linear import FAST_TYPE, HAS_ONEDNN

MULTIPLIES_BYTES = HAS_ONEDNN and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")

_LARGEST_BYTE = 127
_PROBE_SIZE = 64
_LEAST_SCALE = 1e-12
_ROW_TAIL = 8  # bytes after each row of rounded inputs: its step and its least value


class Dense(nn.Linear):
    """On a CPU it predicts in 8-bit integers, and trains in `FAST_TYPE`, which its result then has."""

    def reset_parameters(self) -> None:
        """Random numbers would take longer than loading the weights that always replace them."""

    def forward(self, x: Tensor) -> Tensor:
        """x: (rows, width)."""
        if MULTIPLIES_BYTES and x.is_cpu and not torch.is_grad_enabled():
            return _product_in_bytes(x, _kept_bytes(self.weight), self.bias)
        dtype = FAST_TYPE if x.is_cpu else self.weight.dtype
        return F.linear(x.to(dtype), self.weight.to(dtype), self.bias.to(dtype))


class _Bytes(NamedTuple):
    """A matrix with a scale for each output."""

    packed: Tensor
    scales: Tensor
    zero_points: Tensor
    sums: Tensor  # of each output's weights, as they were rounded


# By a weight's id: its version, and its bytes. A module cannot hold them, as they cannot be copied or pickled.
_kept: dict[int, tuple[int, _Bytes]] = {}


def _kept_bytes(weight: Tensor) -> _Bytes:
    key, version = id(weight), 0 if weight.is_inference() else weight._version  # loaded within `inference_mode`
    if key not in _kept:
        weakref.finalize(weight, _kept.pop, key, None)
    if key not in _kept or _kept[key][0] != version:
        _kept[key] = version, _as_bytes(weight, _largest_weight())
    return _kept[key][1]


@cache
def _largest_weight() -> int:
    """Without VNNI instructions, oneDNN adds pairs of products in 16 bits. Weights must then give up a bit."""
    ones = torch.ones(_PROBE_SIZE, _PROBE_SIZE, dtype=torch.float32, device="cpu")
    sums = _product_in_bytes(ones.triu(), _as_bytes(ones, _LARGEST_BYTE), ones.new_zeros(_PROBE_SIZE))
    return _LARGEST_BYTE if sums[1, 0].round() == _PROBE_SIZE - 1 else _LARGEST_BYTE // 2


def _as_bytes(weight: Tensor, largest: int) -> _Bytes:
    scales = weight.abs().amax(1).clamp(min=_LEAST_SCALE) / largest
    rounded = (weight / scales[:, None]).round_()
    packed = torch.ops.onednn.qlinear_prepack(F.pad(rounded.to(torch.int8), (0, _ROW_TAIL)), None)
    return _Bytes(packed, scales, torch.zeros_like(scales, dtype=torch.long), rounded.sum(1) * scales)


def _product_in_bytes(x: Tensor, weight: _Bytes, bias: Tensor) -> Tensor:
    """Each row is rounded to 256 steps over its own range, so no other row changes its result."""
    rows = torch.ops.quantized.embedding_bag_byte_prepack.default(x)
    step, least = rows.narrow_copy(1, x.shape[1], _ROW_TAIL).view(torch.float32).split_with_sizes((1, 1), 1)
    y = torch.ops.onednn.qlinear_pointwise.default(rows, 1.0, 0, *weight[:3], None, 1.0, 0, x.dtype, "none", [], "")
    return torch.addcmul(bias, y, step, out=y).addcmul_(least, weight.sums)
