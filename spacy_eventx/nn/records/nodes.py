"""The nodes of a batch of windows, padded: first each window's candidates, then its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from ..batch import UnitBatch, pad_stack
from .structures import Candidates, Window

PADDING, VIRTUAL, MENTION, ALIAS, SENTENCE = range(5)
LONGEST_QUANTITY = 3  # units


@dataclass
class Nodes:
    """Each tensor is (windows, nodes)."""

    candidates: Sequence[Candidates]
    width: int  # the columns before this one are candidates
    kind: Tensor
    start: Tensor
    sentence: Tensor
    clause: Tensor
    entity: Tensor  # -1 for sentences and padding
    measure: Tensor  # equal, and not 0, for quantities that can be compared: two dates, two share counts
    rank: Tensor  # orders the values of quantities

    @property
    def present(self) -> Tensor:
        return self.kind != PADDING

    @property
    def is_mention(self) -> Tensor:
        return (self.kind == MENTION) | (self.kind == ALIAS)

    @property
    def same_entity(self) -> Tensor:
        """(windows, candidates, candidates)"""
        entity = self.entity[:, : self.width]
        return (entity[:, :, None] == entity[:, None, :]) & (entity >= 0)[:, :, None]


def describe_nodes(windows: Sequence[Window], candidates: Sequence[Candidates], batch: UnitBatch) -> Nodes:
    first = pad_stack([_candidate_columns(*pair) for pair in zip(windows, candidates, strict=True)])
    second = pad_stack([_sentence_columns(window) for window in windows])
    kind, start, sentence, clause, entity, measure, rank = batch.tensor(np.concatenate([first, second], 2)).unbind(1)
    return Nodes(candidates, first.shape[2], kind, start, sentence, clause, entity - 1, measure, rank)


def _candidate_columns(window: Window, candidates: Candidates) -> np.ndarray:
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
    places = [starts, window.sentences[starts.clip(min=0)], window.clauses[starts]]
    return np.stack([kinds, *places, candidates.entities + 1, measures, np.sort(values).searchsorted(values)])


def _sentence_columns(window: Window) -> np.ndarray:
    columns = np.zeros((7, window.sentences[-1] + 1), np.int64)
    columns[0], columns[2] = SENTENCE, np.arange(columns.shape[1])
    return columns
