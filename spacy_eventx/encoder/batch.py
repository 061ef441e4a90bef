"""Pieces of text packed into one sequence, so that the encoder pads nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor


@dataclass
class Subwords:
    """What a pretrained encoder reads of some units."""

    ids: np.ndarray  # (word pieces,)
    counts: np.ndarray  # (units,) at least 1

    @staticmethod
    def join(parts: Sequence["Subwords"]) -> "Subwords":
        return Subwords(np.concatenate([part.ids for part in parts]), np.concatenate([part.counts for part in parts]))


@dataclass
class UnitBatch:
    features: Tensor  # (units, features) hash-table rows
    piece_lengths: np.ndarray  # (pieces,)
    sentence_lengths: np.ndarray  # (sentences,) over all pieces, in order
    vectors: Tensor | None = None  # (units, vector_width) from a tok2vec or transformer
    subwords: Subwords | None = None

    @property
    def device(self) -> torch.device:
        return self.features.device

    @cached_property
    def piece_offsets(self) -> np.ndarray:
        return offsets_of(self.piece_lengths)

    def tensor(self, array: np.ndarray) -> Tensor:
        return to_tensor(array, self.device)


def to_tensor(array: np.ndarray, device: torch.device) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array)).to(device, non_blocking=True)


def like_sizes(sizes: Sequence[int], budget: float, padding: float) -> list[list[int]]:
    """Indices in groups that fill about `budget`, and fall short of their largest by at most `padding` in all."""
    groups: list[list[int]] = []
    total = 0
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if not groups or total >= budget or len(groups[-1]) * sizes[index] - total > padding:
            groups.append([])
            total = 0
        groups[-1].append(index)
        total += sizes[index]
    return groups


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    """Where each run starts when runs of these lengths follow each other."""
    return lengths.cumsum() - lengths


def positions_in(lengths: np.ndarray) -> np.ndarray:
    """0, 1, 2... within each run."""
    return np.arange(lengths.sum()) - offsets_of(lengths).repeat(lengths)


def pad_stack(arrays: Sequence[np.ndarray], fill: float = 0) -> np.ndarray:
    """Stack arrays, padding every axis to the largest."""
    if len(arrays) == 1:
        return arrays[0][None]
    padded = np.full((len(arrays), *np.max([array.shape for array in arrays], axis=0)), fill, arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded
