"""The network that finds flattened tables: it tags headers, rows and cells, and matches each cell to a header."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...bridge.features import bigrams_of, hashed_rows
from ...encoder.batch import UnitBatch, offsets_of, positions_in
from ...encoder.encoder import Encoder
from ...encoder.settings import EncoderSettings
from ...text.units import Units, character_units
from ...text.visible_text import code_points
from .flattening import NO_COLUMN, Fragment, Tag

FEATURES = {"bigram": 8191, "gaps": 31, "recurrence": 31, "shape": 251, "unit": 4093}
SETTINGS = EncoderSettings(features=FEATURES, embed_width=32, width=80, encoder_depth=5, feature_dropout=0.15)
MATCH_WIDTH = 32
NO_GAP, SPACE, LINE_BREAK = range(3)
_CONTINUATIONS = np.array([Tag.PROSE, Tag.HEADER, Tag.HEADER, Tag.CELL, Tag.CELL, Tag.CELL])


@dataclass
class TaggedText:
    features: np.ndarray  # (units, features)
    tags: np.ndarray
    cells: np.ndarray  # (cells, 5) first unit, end, whether a header, table and column

    @staticmethod
    def of(fragments: Sequence[Fragment]) -> "TaggedText":
        text = "".join(fragment.text for fragment in fragments)
        units = character_units(text)
        edges = units.starts.searchsorted(np.cumsum([0, *(len(fragment.text) for fragment in fragments)]))
        firsts, tables, columns = np.array([fragment[1:] for fragment in fragments]).T
        filled = np.diff(edges) > 0
        tags = _CONTINUATIONS[firsts].repeat(np.diff(edges))
        tags[edges[:-1][filled]] = firsts[filled]
        cells = np.stack([edges[:-1], edges[1:], firsts == Tag.HEADER_START, tables, columns], 1)
        return TaggedText(features_of(text, units), tags, cells[filled & (columns != NO_COLUMN)])


def gaps_before(text: str, units: Units) -> np.ndarray:
    """NO_GAP, SPACE or LINE_BREAK."""
    breaks = np.flatnonzero(code_points(text) == ord("\n"))
    previous_ends = np.append(0, units.ends)[:-1]
    gaps = (units.starts > previous_ends) * SPACE
    after = units.starts.searchsorted(breaks, "right")
    after, breaks = after[after < len(units)], breaks[after < len(units)]
    gaps[after[previous_ends[after] <= breaks]] = LINE_BREAK
    gaps[:1] = LINE_BREAK
    return gaps


def features_of(text: str, units: Units) -> np.ndarray:
    gaps = gaps_before(text, units)
    keys = {"bigram": bigrams_of(units.forms), "gaps": 3 * gaps + np.roll(gaps, -1), "shape": units.shapes}
    return hashed_rows(keys | {"recurrence": _recurrences(keys["bigram"]), "unit": units.forms}, FEATURES)


def _recurrences(bigrams: np.ndarray) -> np.ndarray:
    """Whether a unit goes with its two neighbours elsewhere too. A name mostly does, and two fused cells do not."""
    _, kinds, counts = np.unique(bigrams, return_inverse=True, return_counts=True)
    recurs = counts[kinds] > 1
    return 2 * recurs + np.roll(recurs, -1)


class CellTagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder(SETTINGS)
        self.tags = nn.Linear(SETTINGS.width, len(Tag))
        self.match = nn.Sequential(
            nn.Linear(2 * SETTINGS.width, SETTINGS.width), nn.ReLU(), nn.Linear(SETTINGS.width, MATCH_WIDTH)
        )

    def forward(self, texts: Sequence[np.ndarray]) -> Tensor:
        """From each text's features to (units, width)."""
        lengths = np.array([len(features) for features in texts])
        return self.encoder(UnitBatch(torch.from_numpy(np.concatenate(texts)).long(), lengths, lengths))

    def cell_vectors(self, hidden: Tensor, starts: np.ndarray, ends: np.ndarray) -> Tensor:
        """The product of a cell's and a header's is the logit that the one stands under the other."""
        inside = torch.from_numpy(starts.repeat(ends - starts) + positions_in(ends - starts))
        means = F.embedding_bag(inside, hidden, torch.from_numpy(offsets_of(ends - starts)), mode="mean")
        return self.match(torch.cat([means, hidden[ends - 1]], 1))

    def loss(self, texts: Sequence[TaggedText]) -> Tensor:
        hidden = self([text.features for text in texts])
        tags = torch.from_numpy(np.concatenate([text.tags for text in texts]))
        loss = F.cross_entropy(self.tags(hidden), tags, reduction="sum")
        starts, ends, is_header, tables, columns = np.concatenate([text.cells for text in texts]).T
        offsets = offsets_of(np.array([len(text.tags) for text in texts])).repeat([len(text.cells) for text in texts])
        vectors = self.cell_vectors(hidden, starts + offsets, ends + offsets)
        headers, body = np.flatnonzero(is_header), np.flatnonzero(is_header == 0)
        together = (offsets[body, None] == offsets[headers]) & (tables[body, None] == tables[headers])
        own = together & (columns[body, None] == columns[headers])
        if (known := own.any(1)).any():
            logits = (vectors[body[known]] @ vectors[headers].T).masked_fill(
                torch.from_numpy(~together[known]), -torch.inf
            )
            targets = torch.from_numpy(own[known].argmax(1))
            loss = loss + F.cross_entropy(logits, targets, reduction="sum")
        return loss / len(texts)
