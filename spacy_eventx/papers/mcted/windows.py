"""Each trigger's own copy of its sentences, with every unit's place relative to the trigger and in the parse."""

import numpy as np

from ...encoder.batch import UnitBatch, offsets_of, positions_in
from .inputs import TYPE_ROWS, ParsedPiece

_DISTANCES = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45])  # where each class of distances starts
_MOST_STEPS = 5  # up or down the parse; longer paths count as this long
_DEEPEST = 24  # steps; a word that hangs lower counts as unconnected
_PATHS = (_MOST_STEPS + 2) * (_MOST_STEPS + 1)
_PLACES = 3 * (2 * len(_DISTANCES) + 1)  # in the sentence before, the same one, or the one after
_EDGES = 64
_FEATURE_ROWS = np.array([_PLACES, _PATHS, _EDGES, TYPE_ROWS, TYPE_ROWS, TYPE_ROWS])
FEATURE_ROWS = int(_FEATURE_ROWS.sum())


class Windows:
    """The windows lie end to end. A *row* is one unit of one window."""

    def __init__(self, spans: np.ndarray, parse: ParsedPiece, batch: UnitBatch, context: tuple[int, int]):
        """spans: (triggers, 2 or more) first and last unit; context: sentences before and after the trigger's."""
        ends = batch.sentence_lengths.cumsum()
        sentences = ends.searchsorted(spans[:, 0], "right")
        pieces = batch.piece_offsets.searchsorted(spans[:, 0], "right") - 1
        piece_starts = batch.piece_offsets[pieces]
        before, after = context
        starts = np.maximum((ends - batch.sentence_lengths)[np.maximum(sentences - before, 0)], piece_starts)
        stops = np.minimum(
            ends[np.minimum(sentences + after, len(ends) - 1)], piece_starts + batch.piece_lengths[pieces]
        )
        self.lengths = stops - starts  # (triggers,)
        self.shifts = offsets_of(self.lengths) - starts  # (triggers,) from a unit to its row
        self.owners = np.repeat(np.arange(len(spans)), self.lengths)  # (rows,) triggers
        self.units = starts[self.owners] + positions_in(self.lengths)  # (rows,)
        self.trigger_rows = spans[:, 0] + self.shifts
        sides = np.sign(ends.searchsorted(self.units, "right") - sentences[self.owners]) + 1
        places = sides * (_PLACES // 3) + self._distances(spans)
        self.features = np.stack([places, *self._syntax(parse)], 1) + offsets_of(_FEATURE_ROWS)  # (rows, 6)

    def _distances(self, spans: np.ndarray) -> np.ndarray:
        distances = self.units - self.units.clip(spans[self.owners, 0], spans[self.owners, 1])
        return np.sign(distances) * _DISTANCES.searchsorted(abs(distances), "right") + len(_DISTANCES)

    def _syntax(self, parse: ParsedPiece) -> list[np.ndarray]:
        """A row's *branch* is the subtree that holds it and hangs from the trigger or from one of its ancestors."""
        words = np.repeat(np.arange(len(parse.heads)), parse.word_lengths)[self.units]
        first_units, shifts = offsets_of(parse.word_lengths), self.shifts[self.owners]
        own, heads = first_units[words] + shifts, first_units[parse.heads[words]] + shifts
        up = np.full(len(own), -1)
        ancestors = own[self.trigger_rows]
        for steps in range(_DEEPEST):
            up[ancestors] = min(steps, _MOST_STEPS)
            ancestors = heads[ancestors]
            ancestors = ancestors[up[ancestors] < 0]
            if not len(ancestors):
                break
        joints, branches, twigs, down = own, own, own, np.zeros(len(own), np.int64)
        for _ in range(_DEEPEST):
            climbs = (up[joints] < 0) & (heads[joints] != joints)
            if not climbs.any():
                break
            twigs, branches = np.where(climbs, branches, twigs), np.where(climbs, joints, branches)
            joints, down = np.where(climbs, heads[joints], joints), down + climbs
        paths = (up[joints] + 1) * (_MOST_STEPS + 1) + down.clip(max=_MOST_STEPS)
        edges = 16 * _edges(branches) + 4 * _edges(twigs) + _edges(own)
        relations = parse.relations[words]
        return [paths, edges, relations[branches], relations, parse.tags[words]]


def _edges(groups: np.ndarray) -> np.ndarray:
    """Whether each row is the first of its group, the last, both or neither."""
    changes = np.ones(len(groups) + 1, bool)
    changes[1:-1] = groups[1:] != groups[:-1]
    return 2 * changes[:-1] + changes[1:]
