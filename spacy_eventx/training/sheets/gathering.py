"""Choosing, among the places of each of a record's values, the one near the others."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ...text.searching import Place
from .matches import Spot

MOST_MENTIONS = 50  # of one value, so that a table of many rows does not take quadratic time and space

_BREAK = re.compile(r"\n|[。；]|[.;] ")
_BREAK_WIDTH = 200  # characters, so that a value in the same row or sentence wins over a closer one in the next


class Gatherer:
    def __init__(self, text: str):
        self._breaks = [found.start() for found in _BREAK.finditer(text)]

    def gather(self, values: Sequence[list[Spot]]) -> list[list[Spot]]:
        """Each value's spots, the chosen one first and the others in the order of the text."""
        found = [spots for spots in values if spots]
        if not found:
            return list(values)
        centre = min(min(found, key=len)[:MOST_MENTIONS], key=lambda spot: self._spread(spot, found))
        nearby = [self._around(centre, spots, MOST_MENTIONS // 2) for spots in values]
        enclosed = _enclosed({(spot.start, spot.end) for spots in nearby for spot in spots})
        gathered = []
        for spots in nearby:
            # A buyer's name also turns up inside the name of its project.
            spots = [spot for spot in spots if (spot.start, spot.end) not in enclosed] or spots
            chosen = [self._nearest(centre, spots)] if spots else []
            gathered.append(chosen + [spot for spot in spots if spot not in chosen])
        return gathered

    def _spread(self, centre: Spot, values: list[list[Spot]]) -> int:
        return sum(self._distance(centre, self._nearest(centre, spots)) for spots in values)

    def _nearest(self, centre: Spot, spots: list[Spot]) -> Spot:
        return min(self._around(centre, spots, 1), key=lambda spot: self._distance(centre, spot))

    def _around(self, centre: Spot, spots: list[Spot], reach: int) -> list[Spot]:
        index = bisect_left(spots, centre.start, key=lambda spot: spot.start)
        return spots[max(index - reach, 0) : index + reach]

    def _distance(self, one: Spot, other: Spot) -> int:
        low, high = min(one.end, other.end), max(one.start, other.start)
        breaks = bisect_left(self._breaks, high) - bisect_right(self._breaks, low - 1)
        return max(high - low + _BREAK_WIDTH * breaks, 0)


def _enclosed(places: set[Place]) -> set[Place]:
    """Those that lie within a longer one."""
    enclosed, reached = set(), 0
    for start, end in sorted(places, key=lambda place: (place[0], -place[1])):
        if end <= reached:
            enclosed.add((start, end))
        reached = max(reached, end)
    return enclosed
