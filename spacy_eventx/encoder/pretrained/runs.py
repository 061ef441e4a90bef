"""Lays runs of word pieces out in rows, so that attention reads those of like length together."""

from collections import Counter

import numpy as np
import torch
from torch import Tensor

from ..batch import offsets_of, positions_in
from ..layers import BLOCKED

_LENGTH_STEP = 4
_ROWS_A_STEP = 32  # oneDNN keeps a kernel for each number of rows, so that of several runs is rounded up


class RunGroups:
    """A run's padding depends on its own length alone, so its result is the same to the last bit in any batch."""

    def __init__(self, lengths: np.ndarray, device: torch.device):
        padded = -(-lengths // _LENGTH_STEP) * _LENGTH_STEP
        order = padded.argsort(kind="stable")
        self.starts = np.empty_like(padded)  # (runs,) rows
        self.starts[order] = offsets_of(padded[order])
        self._shapes = [(count, length) for length, count in Counter(padded[order].tolist()).items()]
        self._sizes = [count * length for count, length in self._shapes]
        self._sizes.append(-sum(self._sizes) % _ROWS_A_STEP if len(lengths) > 1 else 0)
        self.size = sum(self._sizes)
        places = positions_in(lengths)
        rows = self.starts.repeat(lengths) + places
        self.positions = np.zeros(self.size, np.int64)  # of each row in its run
        self.positions[rows] = places
        bias = np.full(self.size, BLOCKED, np.float32)
        bias[rows] = 0
        self.biases = [it[:, None, None] for it in self.split(torch.from_numpy(bias).to(device))]

    def split(self, x: Tensor) -> list[Tensor]:
        """(rows, ...) to a (runs, length, ...) for each group."""
        groups = x.split_with_sizes(self._sizes)
        return [group.view(*shape, *x.shape[1:]) for group, shape in zip(groups, self._shapes, strict=False)]

    def join(self, groups: list[Tensor]) -> Tensor:
        """(runs, length, ...) for each group, to (rows, all the rest)."""
        rows = [group.reshape(size, -1) for group, size in zip(groups, self._sizes, strict=False)]
        if self._sizes[-1]:
            rows.append(rows[0].new_zeros(self._sizes[-1], rows[0].shape[1]))
        return torch.cat(rows) if len(rows) > 1 else rows[0]
