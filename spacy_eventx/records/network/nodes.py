"""The nodes of a batch of windows, padded: first each window's candidates, then its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ...encoder.batch import pad_stack, to_tensor
from ..structures import Candidates, Window
from .arithmetic import add_name_lists, do_arithmetic
from .lists import list_places

PADDING, VIRTUAL, MENTION, ALIAS, SENTENCE = range(5)
LONGEST_QUANTITY = 3  # units


@dataclass
class Nodes:
    """Each tensor is (windows, nodes) unless stated."""

    candidates: Sequence[Candidates]
    width: int  # the columns before this one are candidates
    kind: Tensor
    start: Tensor
    sentence: Tensor
    clause: Tensor
    entity: Tensor  # -1 for sentences and padding
    measure: Tensor  # equal, and not 0, for quantities that can be compared: two dates, two share counts
    rank: Tensor  # orders the values of quantities
    traits: Tensor | None = None  # (windows, candidates, 5) with `arithmetic`
    comparisons: Tensor | None = None  # (windows, nodes, nodes) likewise

    @cached_property
    def present(self) -> Tensor:
        return self.kind != PADDING

    @cached_property
    def is_mention(self) -> Tensor:
        return (self.kind == MENTION) | (self.kind == ALIAS)

    @cached_property
    def same_entity(self) -> Tensor:
        """(windows, candidates, candidates)"""
        entity = self.entity[:, : self.width]
        return (entity[:, :, None] == entity[:, None, :]) & (entity >= 0)[:, :, None]


def describe_nodes(
    windows: Sequence[Window],
    candidates: Sequence[Candidates],
    device: torch.device,
    *,
    arithmetic: bool,
    name_lists: bool,
) -> Nodes:
    columns, quantities = zip(*map(_candidate_columns, windows, candidates), strict=True)
    first, second = pad_stack(columns), pad_stack([_sentence_columns(window) for window in windows])
    table = to_tensor(np.concatenate([first, second], 2), device)
    kind, start, sentence, clause, entity, measure, rank = table.unbind(1)
    nodes = Nodes(candidates, first.shape[2], kind, start, sentence, clause, entity - 1, measure, rank)
    if arithmetic:
        traits, comparisons = zip(*(do_arithmetic(*own) for own in quantities), strict=True)
        for window, own, (_, measures, _, sentences), *results in zip(
            windows if name_lists else (), candidates, quantities, traits, comparisons, strict=False
        ):
            mentions = own.spans[:, 0] >= 0
            places, lengths = np.ones((2, len(own)), np.int64)
            places[mentions], lengths[mentions] = list_places(window, own.spans[mentions], measures[mentions])
            add_name_lists(results[0], results[1], places, lengths, measures, sentences)
        nodes.traits = to_tensor(pad_stack(traits), device)
        nodes.comparisons = F.pad(to_tensor(pad_stack(comparisons), device), (0, second.shape[2]) * 2)
    return nodes


def _candidate_columns(window: Window, candidates: Candidates) -> tuple[np.ndarray, tuple[np.ndarray, ...]]:
    """The columns of `Nodes`, and the arguments of `do_arithmetic`."""
    starts, ends = candidates.spans.T
    kinds = np.where(starts < 0, VIRTUAL, np.where(candidates.is_alias, ALIAS, MENTION))
    measures, values = np.zeros(len(starts), np.int64), np.zeros(len(starts))
    known: dict[bytes, int] = {}
    for node in np.flatnonzero((kinds == MENTION) & (ends - starts <= LONGEST_QUANTITY)).tolist():
        inside = slice(starts[node], ends[node])
        numbers = [value for value in window.values[inside].tolist() if value == value]
        if numbers:
            measures[node] = known.setdefault(window.forms[inside].tobytes(), len(known) + 1)
            values[node] = numbers[0]
    sentences, ranks = window.sentences[starts.clip(min=0)], np.sort(values).searchsorted(values)
    columns = np.stack([kinds, starts, sentences, window.clauses[starts], candidates.entities + 1, measures, ranks])
    return columns, (values, measures, window.is_date[starts], sentences)


def _sentence_columns(window: Window) -> np.ndarray:
    columns = np.zeros((7, window.sentences[-1] + 1), np.int64)
    columns[0], columns[2] = SENTENCE, np.arange(columns.shape[1])
    return columns
