"""Names that a sentence lists, as in 甲、乙和丙: such a list often goes together with one of figures, item by item."""

import numpy as np

from ...text.units import is_among
from ..structures import Window

MARKS = np.array([*map(ord, "、和及与")], np.uint64)
REACH = 12  # units between two items, for titles such as 先生 and 副总经理


def list_places(window: Window, spans: np.ndarray, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of the spans, which are in order: its place in its list from 1, and the length of that list.

    The items of a list have one measure, which is 0 for names.
    """
    starts, ends = spans.T
    marks = np.cumsum(np.append(0, is_among(window.forms, MARKS)))
    gaps = starts - ends[:, None]  # (earlier, later)
    follows = (gaps > 0) & (gaps <= REACH) & (marks[starts] > marks[ends, None]) & (measures == measures[:, None])
    follows &= window.clauses[starts] == window.clauses[starts, None]
    # Only the nearest mention before, or one that ends where it does, can be the previous item.
    nearest = np.where(gaps >= 0, gaps, REACH + 1).min(0, initial=REACH + 1)
    links = np.argwhere(follows & (gaps <= nearest + 1)).tolist()
    places, further = np.ones(len(spans), np.int64), np.zeros(len(spans), np.int64)
    for earlier, later in links:
        places[later] = max(places[later], places[earlier] + 1)
    for earlier, later in reversed(links):
        further[earlier] = max(further[earlier], further[later] + 1)
    return places, places + further
