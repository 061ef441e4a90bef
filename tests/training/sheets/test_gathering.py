import random

from spacy_eventx.training.sheets.gathering import Gatherer
from spacy_eventx.training.sheets.matches import Spot, outermost


def test_a_spot_inside_another_values_is_kept_only_if_all_of_its_own_are():
    rng = random.Random(0)
    for _ in range(200):
        starts = [rng.sample(range(30), 3) for _ in range(3)]
        values = [outermost([Spot(start, start + rng.randint(1, 6)) for start in own]) for own in starts]
        every = [spot for spots in values for spot in spots]
        for spots, kept in zip(values, Gatherer("x" * 40).gather(values), strict=True):
            free = [a for a in spots if not any(b != a and b.start <= a.start and a.end <= b.end for b in every)]
            assert sorted(kept) == (free or spots)
