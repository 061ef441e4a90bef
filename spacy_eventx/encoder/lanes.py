"""Sentences laid end to end in rows of equal length, so that dense layers waste almost nothing on padding."""

import heapq
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from .batch import positions_in
from .layers import BLOCKED

_PAIRS_A_CELL = 400  # attention over this many pairs of cells costs what the dense layers do for one cell

_Layout = tuple[int, int, list[tuple[int, int]]]  # lanes, their length, and each run's column and lane


class Lanes:
    """Places runs of the given lengths, `gap` empty cells apart, in lanes at most twice as long as the longest."""

    def __init__(self, lengths: np.ndarray, device: torch.device, gap: int = 0):
        self._lengths, sizes = lengths, [length + gap for length in lengths.tolist()]
        self.is_full = min(sizes) == max(sizes)  # each run is a lane, as when one sentence is read
        if self.is_full:
            self.count, length, cells = len(sizes), sizes[0], np.arange(len(sizes) * (sizes[0] - gap))
        else:
            self.count, length, places = _tightest(sizes)
            columns, lanes = np.array(places).T
            cells = (lanes * (length - gap) + columns).repeat(lengths) + positions_in(lengths)
        self.length = length - gap
        self.cells = torch.from_numpy(cells).to(device)  # (rows,)

    def spread(self, x: Tensor, fill: float = 0) -> Tensor:
        """(rows, ...) to (lanes, length, ...), perhaps as a view."""
        if not self.is_full:
            x = x.new_full((self.count * self.length, *x.shape[1:]), fill).index_copy_(0, self.cells, x)
        return x.view(self.count, self.length, *x.shape[1:])

    def gather(self, x: Tensor) -> Tensor:
        """(lanes, length, ...) to (rows, ...), perhaps as a view."""
        return x.flatten(0, 1) if self.is_full else x.flatten(0, 1).index_select(0, self.cells)

    @cached_property
    def runs(self) -> Tensor:
        """(lanes, length) the run in each cell, or -1."""
        runs = np.arange(len(self._lengths)).repeat(self._lengths)
        return self.spread(torch.from_numpy(runs).to(self.cells.device), fill=-1)

    @cached_property
    def same_run(self) -> Tensor:
        """(lanes, length, length)"""
        return self.runs.unsqueeze(2) == self.runs.unsqueeze(1)

    def attention_bias(self) -> Tensor:
        """(lanes, 1, length, length), which keeps attention within each run."""
        return torch.where(self.same_run, 0.0, BLOCKED).unsqueeze(1)


def _tightest(sizes: list[int]) -> _Layout:
    """Runs of mixed lengths fill the fewest lanes well, and runs of like lengths do best alone or in pairs."""
    longest_first = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)
    counts = {len(sizes), (len(sizes) + 1) // 2, sum(sizes) // max(sizes)}
    layouts = (_fill(sizes, longest_first, count) for count in sorted(counts, reverse=True))
    return min(layouts, key=lambda layout: layout[0] * layout[1] * (_PAIRS_A_CELL + layout[1]))


def _fill(sizes: list[int], order: list[int], count: int) -> _Layout:
    fills = [(0, lane) for lane in range(count)]
    places = [(0, 0)] * len(sizes)
    for run in order:
        fill, lane = places[run] = fills[0]
        heapq.heapreplace(fills, (fill + sizes[run], lane))
    return count, max(fills)[0], places
