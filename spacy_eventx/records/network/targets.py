"""Gold records as slots, and as credit for pointing at each candidate."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from torch import Tensor, no_grad

from ..structures import Candidates, GoldRecord
from .anchors import Slots
from .candidates import DOCUMENT, nodes_by_span
from .slots import UNCOUNTED, SlotView

OTHER_MENTION = 0.5  # credit for the right entity at a place that the labels do not give


def gold_slots(
    records: Sequence[list[GoldRecord]], candidates: Sequence[Candidates], shape: tuple[int, int], copies: int
) -> tuple[Slots, np.ndarray]:
    """A slot for each record of each window, and their (slots, candidates, roles) targets."""
    rows, targets = [], []
    for window, (own_records, own) in enumerate(zip(records, candidates, strict=True)):
        node_of = nodes_by_span(own)
        seen: Counter[tuple[int, int]] = Counter()
        for record in own_records:
            anchor = DOCUMENT if record.anchor is None else own.entities[node_of[record.anchor]]
            rows.append((window, anchor, record.type, min(seen[anchor, record.type], copies - 1)))
            seen[anchor, record.type] += 1
            targets.append(np.zeros(shape, np.float32))
            for value in record.values:
                given = [node_of[span] for span in value.spans] if value.category is None else [1 + value.category]
                same = np.flatnonzero((own.entities == own.entities[given][:, None]).any(0))
                targets[-1][same, value.role] = np.where(own.is_alias[same], 1.0, OTHER_MENTION)
                targets[-1][given, value.role] = 1.0
                if others := [node_of[span] for span in value.respellings if span in node_of]:
                    column = targets[-1][: len(own), value.role]
                    column[np.isin(own.entities, own.entities[others]) & (column == 0)] = UNCOUNTED
    return Slots(*np.array(rows, np.int64).reshape(-1, 4).T), np.array(targets, np.float32).reshape(-1, *shape)


@no_grad()
def match_targets(view: SlotView, odds: Tensor, targets: Tensor) -> Tensor:
    """Records that share an anchor have no order, so each goes to the slot that explains it best."""
    slots = view.slots
    groups = [
        np.flatnonzero((slots.windows == window) & (slots.anchors == anchor) & (slots.types == type))
        for window, anchor, type in zip(*slots[slots.copies == 1].index[:3], strict=True)
    ]
    if not groups:
        return targets
    from scipy.optimize import linear_sum_assignment  # slow to import, and prediction does without it

    rows = np.concatenate([np.repeat(group, len(group)) for group in groups])
    columns = np.concatenate([np.tile(group, len(group)) for group in groups])
    costs = np.zeros((len(slots), len(slots)))
    costs[rows, columns] = view[rows].losses(odds[rows], targets[columns]).sum(1).cpu().numpy()
    order = np.arange(len(slots))
    for group in groups:
        order[group] = group[linear_sum_assignment(costs[np.ix_(group, group)])[1]]
    return targets[order]
