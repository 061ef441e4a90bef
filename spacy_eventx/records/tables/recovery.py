"""From the tagger's judgement of each unit to the tables that a text has lost the grid of."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np
import torch

from ...text.quantities import NUMBER
from ...text.tables import Cell, Table
from ...text.tables.grid import has_values
from ...text.units import Units, is_among
from .aligning import align
from .flattening import Tag
from .tagger import LINE_BREAK, CellTagger, features_of, gaps_before

PROSE, HEADER, BODY = range(3)
SWITCH = 5.0  # nats, for passing from one of those zones to another
LONGEST_INTERRUPTION = 120  # units of prose, such as a page's header, after which a table may go on
MOST_COLUMNS = 40

_PUNCTUATION = np.array([*map(ord, ",。;:!?")], np.uint64)
_UNITS = np.array([*map(ord, "股元万亿个年月日号期至")], np.uint64)
_AFTER_SERIAL = np.array([*map(ord, "、).号")], np.uint64)  # as in the numbers of headings and of notices
_SIGNS = np.array([*map(ord, "%股元")], np.uint64)
_LARGE = 10_000  # more than a year, or a part of a name
_LEAST_VALUES, _LEAST_GAPS, _LEAST_UNITS = 2, 2, 12  # in a stretch without punctuation, for the tagger to be asked

UnitSpan = tuple[int, int]


@dataclass
class Recovered:
    table: Table
    fit: float  # the share of its cells that suit their column


def may_hold_table(text: str, units: Units, least_gaps: int = _LEAST_GAPS) -> bool:
    """Whether some stretch without punctuation has values, and whitespace that may part cells."""
    stretches = np.cumsum(is_among(units.forms, _PUNCTUATION))
    weights = (~np.isnan(units.values), gaps_before(text, units) > 0, np.ones(len(units)))
    values, gaps, lengths = (np.bincount(stretches, own) for own in weights)
    return bool(((values >= _LEAST_VALUES) & (gaps >= least_gaps) & (lengths >= _LEAST_UNITS)).any())


def has_value_cells(units: Units) -> bool:
    """Whether some stretch without punctuation has values that stand as cells do, and as few in prose do.

    Such a value touches whitespace or another value, or is a large number that runs into a word other than its unit.
    """
    forms = np.append(units.forms, np.zeros(2, np.uint64))
    is_value = forms >= NUMBER
    has_gap = np.append(units.starts > np.append(-1, units.ends)[:-1], [True, True])  # before it
    opens = has_gap | is_value
    values = np.flatnonzero(is_value)
    following = forms[values + 1]
    is_cell = has_gap[values] | is_value[values - 1] | opens[values + 1]
    is_cell |= is_among(following, _SIGNS) & opens[values + 2]
    is_cell |= (forms[values] == NUMBER) & (units.values[values] >= _LARGE) & _is_word(following)
    is_cell &= ~is_among(following, _AFTER_SERIAL)
    stretches = np.flatnonzero(is_among(forms, _PUNCTUATION)).searchsorted(values[is_cell])
    return bool(np.bincount(stretches).max(initial=0) >= _LEAST_VALUES)


@torch.inference_mode()
def recover_tables(tagger: CellTagger, text: str, units: Units) -> list[Recovered]:
    if not (has_value_cells(units) and may_hold_table(text, units)):
        return []
    hidden = tagger([features_of(text, units)])
    tags = tagger.tags(hidden).softmax(1).numpy()

    def cells(spans: list[UnitSpan]) -> list[Cell]:
        return [Cell.at(text, int(units.starts[start]), int(units.ends[end - 1])) for start, end in spans]

    # A number that no unit follows ends its line's last cell.
    after_number = np.roll(units.forms == NUMBER, 1) & (gaps_before(text, units) == LINE_BREAK)
    opens = after_number & _is_word(units.forms)
    tags[opens, Tag.ROW_START] += tags[opens, Tag.CELL] / 2
    tags[opens, Tag.CELL_START] += tags[opens, Tag.CELL] / 2
    tags[opens, Tag.CELL] = 0

    found = []
    for draft in _drafts(tags, units.forms == ord("。")):
        first, last = cells([draft.header[0], draft.body[-1]])
        if draft.is_key_value:
            rows, fit = [cells([key, value]) for key, value in zip(draft.header, draft.body, strict=True)], 1.0
        else:
            header, body = (tagger.cell_vectors(hidden, *np.array(spans).T) for spans in (draft.header, draft.body))
            row, cell = tags[[start for start, _ in draft.body]][:, [Tag.ROW_START, Tag.CELL_START]].T
            rows, fit = align(text, cells(draft.body), (body @ header.T).softmax(1).numpy(), row / (row + cell + 1e-9))
        if any(map(has_values, rows)):
            header_rows = [] if draft.is_key_value else [cells(draft.header)]
            found.append(Recovered(Table(first.start, last.end, "flattened", header_rows, rows), fit))
    return found


def _is_word(forms: np.ndarray) -> np.ndarray:
    return (forms >= ord("一")) & ~is_among(forms, _UNITS)


@dataclass
class _Draft:
    header: list[UnitSpan]
    body: list[UnitSpan] = field(default_factory=list)
    is_key_value: bool = False


def _drafts(tags: np.ndarray, is_stop: np.ndarray) -> Iterator[_Draft]:
    drafts: list[_Draft] = []
    for zone, start, end in _zones(tags):
        last = drafts[-1] if drafts else None
        if zone == HEADER:
            drafts.append(_Draft(_split(tags[start:end, Tag.HEADER_START] > tags[start:end, Tag.HEADER], start, end)))
        elif zone == BODY and last and start - (last.body or last.header)[-1][1] <= LONGEST_INTERRUPTION:
            opens = tags[start:end, Tag.ROW_START] + tags[start:end, Tag.CELL_START] > tags[start:end, Tag.CELL]
            last.body += [span for span in _split(opens, start, end) if not is_stop[span[1] - 1]]
    # Headers that each have one cell before the next are keys.
    for is_pair, group in groupby(
        (it for it in drafts if it.body), lambda it: len(it.header) == 1 or len(it.body) == 1
    ):
        if not is_pair:
            yield from (draft for draft in group if len(draft.header) <= MOST_COLUMNS)
            continue
        pairs = list(group)
        breaks = [
            i for i in range(1, len(pairs)) if pairs[i].header[0][0] - pairs[i - 1].body[-1][1] > LONGEST_INTERRUPTION
        ]
        for own in (pairs[start:end] for start, end in pairwise([0, *breaks, len(pairs)]) if end - start > 1):
            yield _Draft([_whole(it.header) for it in own], [_whole(it.body) for it in own], is_key_value=True)


def _whole(spans: list[UnitSpan]) -> UnitSpan:
    """As far as they follow each other without a gap."""
    return spans[0][0], next((left[1] for left, right in pairwise(spans) if left[1] < right[0]), spans[-1][1])


def _split(opens: np.ndarray, start: int, end: int) -> list[UnitSpan]:
    return list(pairwise([start, *(start + 1 + np.flatnonzero(opens[1:])).tolist(), end]))


def _zones(tags: np.ndarray) -> list[tuple[int, int, int]]:
    """Runs of prose, header and body, by the Viterbi algorithm."""
    fits = np.log(np.add.reduceat(tags, [Tag.PROSE, Tag.HEADER_START, Tag.ROW_START], 1) + 1e-6)
    if (fits.argmax(1) == PROSE).all():
        return []
    scores, sources = [0.0, 0.0, 0.0], []
    for fit in fits.tolist():
        best = max(scores)
        leader = scores.index(best)
        sources.append([zone if score >= best - SWITCH else leader for zone, score in enumerate(scores)])
        scores = [max(score, best - SWITCH) + own for score, own in zip(scores, fit, strict=True)]
    zones = [scores.index(max(scores))]
    for source in reversed(sources[1:]):
        zones.append(source[zones[-1]])
    zones.reverse()
    edges = [0, *(np.flatnonzero(np.diff(zones)) + 1).tolist(), len(zones)]
    return [(zones[start], start, end) for start, end in pairwise(edges)]
