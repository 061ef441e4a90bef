"""Reads a trigger's sentences again with that trigger marked, for its arguments and its status.

As with triggers, spans are scored first and only the likely ones get roles. Each span and role is decided on its own,
so arguments may nest and a role may repeat.
"""

from typing import NamedTuple, get_args

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import offsets_of, positions_in, to_tensor
from ...encoder.lanes import Lanes
from ...encoder.layers import BLOCKED, AttentionLayer, Dropout, Gelu, small_embedding
from ...encoder.linear import Linear
from ...events import Status
from .inputs import LEAST_PROBABILITY, UNKNOWN, Triggers
from .settings import MctedSettings
from .spans import with_rivals
from .windows import FEATURE_ROWS, Windows

STATUSES: tuple[Status, ...] = get_args(Status)

_FEATURE_WIDTH = 48
_PAIR_WIDTH = 64
_LENGTHS = 32  # longer spans count as this long
_PRIOR = -5.0  # an untrained network proposes almost nothing
_FIRST_RIVALRY = 0.5


class Rereading(NamedTuple):
    windows: Windows
    lanes: Lanes
    states: Tensor  # (rows, width)
    span_logits: Tensor  # (lanes, length, length), by first and last cell
    status_logits: Tensor  # (triggers, statuses)


class Roles(NamedTuple):
    vectors: Tensor  # (roles, width + 1); the last column is a bias
    allowed: Tensor  # (triggers, roles)


class ArgumentReader(nn.Module):
    def __init__(self, settings: MctedSettings):
        super().__init__()
        width = settings.argument_width
        self.of_unit = nn.Sequential(Dropout(), Linear(settings.width, width))
        self.of_trigger = nn.Sequential(Dropout(), Linear(settings.width, width))
        self.features = small_embedding(FEATURE_ROWS, _FEATURE_WIDTH)
        self.of_features = nn.Sequential(nn.LayerNorm(_FEATURE_WIDTH), Linear(_FEATURE_WIDTH, width), Dropout())
        self.layers = nn.ModuleList(AttentionLayer(width) for _ in range(settings.argument_depth))
        self.norm = nn.LayerNorm(width)
        self.ends = nn.Sequential(Dropout(), Linear(width, 2 * (_PAIR_WIDTH + 1)))
        self.lengths = nn.Parameter(torch.zeros(_LENGTHS))
        self.of_span = nn.Sequential(Dropout(), Linear(4 * width, width), Gelu(), nn.LayerNorm(width), Dropout())
        self.status = nn.Sequential(Dropout(), nn.Linear(width, len(STATUSES)))
        self.rivalry = nn.Parameter(torch.full((1,), _FIRST_RIVALRY))

    def forward(self, x: Tensor, windows: Windows, conditions: Tensor) -> Rereading:
        """x: (units, encoder's width); conditions: (triggers, width), which stand for the triggers' types."""
        first, stop = windows.units.min(), windows.units.max() + 1
        arrays = windows.units - first, windows.owners, windows.features, windows.trigger_rows
        units, owners, features, trigger_rows = (to_tensor(array, x.device) for array in arrays)
        x = x[first:stop]
        triggers = self.of_trigger(x.index_select(0, units[trigger_rows])) + conditions
        rows = self.of_unit(x).index_select(0, units) + triggers.index_select(0, owners)
        lanes = Lanes(windows.lengths, x.device)
        cells = lanes.spread(rows + self.of_features(F.embedding_bag(features, self.features.weight, mode="sum")))
        bias = lanes.attention_bias()
        for layer in self.layers:
            cells = layer(cells, bias)
        cells = self.norm(cells)
        states = lanes.gather(cells)
        return Rereading(windows, lanes, states, self._span_logits(cells, lanes), self.status(states[trigger_rows]))

    def loss(self, read: Rereading, gold: Triggers, roles: Roles) -> Tensor:
        """A gold argument whose role is UNKNOWN has none of the allowed roles."""
        device = read.states.device
        statuses = torch.from_numpy(gold.statuses).to(device)
        loss = F.cross_entropy(read.status_logits, statuses, ignore_index=UNKNOWN, reduction="sum")
        owners, firsts, lasts, gold_roles = gold.arguments.T
        rows = np.stack([firsts, lasts], 1) + read.windows.shifts[owners, None]
        starts = read.windows.lengths.cumsum() - read.windows.lengths
        is_within = (starts[owners] <= rows[:, 0]) & (rows[:, 1] < (starts + read.windows.lengths)[owners])
        spans, span_of_argument = np.unique(rows[is_within], axis=0, return_inverse=True)
        first_rows, last_rows = torch.from_numpy(spans.T).to(device)

        is_span = torch.zeros_like(read.span_logits)
        is_span.flatten(0, 1)[read.lanes.cells[first_rows], read.lanes.cells[last_rows] % read.lanes.length] = 1
        is_labelled = read.lanes.spread(torch.from_numpy(gold.has_arguments[read.windows.owners]).to(device))
        counted = is_labelled[:, :, None] & (read.span_logits > BLOCKED)
        loss = loss + F.binary_cross_entropy_with_logits(read.span_logits[counted], is_span[counted], reduction="sum")

        role_logits = self._role_logits(read, spans[:, 0], spans[:, 1], roles)
        has_role = torch.zeros_like(role_logits)
        pairs = np.stack([span_of_argument.ravel(), gold_roles[is_within]])
        has_role[tuple(torch.from_numpy(pairs[:, pairs[1] != UNKNOWN]).to(device))] = 1
        return loss + F.binary_cross_entropy_with_logits(role_logits, has_role, reduction="sum")

    def predict(self, read: Rereading, roles: Roles) -> tuple[np.ndarray, np.ndarray]:
        """Probabilities (arguments,), and (arguments, 4) each one's trigger, first unit, last unit and role."""
        of_span = (
            read.lanes.gather(read.span_logits).sigmoid().cpu().numpy()
        )  # (rows, length), by first row and last cell
        firsts, last_cells = (of_span >= LEAST_PROBABILITY).nonzero()
        lasts = firsts + last_cells - read.lanes.cells.cpu().numpy()[firsts] % read.lanes.length
        of_role = self._role_logits(read, firsts, lasts, roles).sigmoid().cpu().numpy()
        probabilities = of_span[firsts, last_cells, None] * of_role  # (spans, roles)
        spans, chosen = (probabilities >= LEAST_PROBABILITY).nonzero()
        firsts, lasts, windows = firsts[spans], lasts[spans], read.windows
        places = np.array([windows.owners[firsts], windows.units[firsts], windows.units[lasts], chosen])
        return probabilities[spans, chosen], places.T

    def _span_logits(self, cells: Tensor, lanes: Lanes) -> Tensor:
        firsts, lasts = self.ends(cells).chunk(2, dim=2)
        pairs = firsts[..., 1:] @ lasts[..., 1:].mT / _PAIR_WIDTH**0.5
        columns = torch.arange(lanes.length, device=cells.device)
        extra = columns - columns[:, None]
        logits = pairs + firsts[..., :1] + lasts[..., :1].mT + (self.lengths[extra.clamp(0, _LENGTHS - 1)] + _PRIOR)
        return logits.masked_fill(~(lanes.same_run & (extra >= 0) & (lanes.runs >= 0)[:, :, None]), BLOCKED)

    def _role_logits(self, read: Rereading, firsts: np.ndarray, lasts: np.ndarray, roles: Roles) -> Tensor:
        """firsts, lasts: (spans,) rows. Returns (spans, roles)."""
        owners, ones = read.windows.owners[firsts], np.ones_like(firsts)
        # A span is four means of rows: its first, its last, all of them, and its trigger's.
        starts = np.array([firsts, lasts, firsts, read.windows.trigger_rows[owners]]).T.ravel()
        lengths = np.array([ones, ones, lasts - firsts + 1, ones]).T.ravel()
        arrays = starts.repeat(lengths) + positions_in(lengths), offsets_of(lengths), owners
        rows, offsets, triggers = (to_tensor(array, read.states.device) for array in arrays)
        spans = self.of_span(F.embedding_bag(rows, read.states, offsets).view(-1, 4 * read.states.shape[1]))
        logits = F.linear(spans / spans.shape[1] ** 0.5, roles.vectors[:, :-1], roles.vectors[:, -1])
        return with_rivals(logits, roles.allowed[triggers], self.rivalry)
