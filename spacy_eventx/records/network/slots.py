"""Reading a window's candidates from the point of view of each slot, and choosing values for its roles."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import to_tensor
from ...encoder.layers import AttentionLayer, Dropout, padding_bias, small_embedding
from ...encoder.linear import Linear
from ...schema import Schema
from ..settings import RecordSettings
from ..structures import Layout
from .anchors import Slots
from .context import Context
from .odds import bounded_odds
from .relations import RelationBias, RelationEmbedding

ROLE_PRIOR = -3.0  # the logit of a candidate against leaving its role empty, before training
UNCOUNTED = -1.0  # the target of a mention that is neither right nor wrong
_SENTENCE_DISTANCE = 1000  # units: more than any sentence has, so that a mention in the same one is nearest
_FAR = 1 << 30
_RELATION_SCALE = 2.0


@dataclass
class SlotView:
    """A batch of slots. Its roles are those of each slot's type, padded."""

    slots: Slots
    types: Tensor  # (slots,)
    inputs: Tensor  # (slots, nodes, slot width)
    biases: list[Tensor]  # a (slots, heads, nodes, nodes) for each layer
    present: Tensor  # (slots, nodes) false for padding
    same_entity: Tensor  # (slots, candidates, candidates)
    is_first: Tensor  # (slots, candidates)
    allowed: Tensor  # (slots, candidates, roles) whether a node can fill a role
    roles: Tensor  # (slots, roles) ids of their names; 0 for padding
    is_role: Tensor  # (slots, roles)
    repeats: Tensor  # (slots, roles)

    def __getitem__(self, rows: np.ndarray) -> "SlotView":
        index = torch.from_numpy(rows).to(self.types.device)
        picked = {name: value.index_select(0, index) for name, value in vars(self).items() if isinstance(value, Tensor)}
        return SlotView(self.slots[rows], biases=[bias.index_select(0, index) for bias in self.biases], **picked)

    def odds(self, logits: Tensor) -> Tensor:
        """(slots, candidates, roles) odds of each mention against leaving the role empty."""
        return bounded_odds(logits) * self.allowed

    def shares(self, odds: Tensor) -> Tensor:
        """Each mention's share of its entity's probability. Entities compete for a role unless it repeats."""
        return odds / (1 + torch.where(self.repeats[:, None], self.same_entity @ odds, odds.sum(1, keepdim=True)))

    def losses(self, odds: Tensor, targets: Tensor) -> Tensor:
        """(slots, roles) negative log likelihoods. `targets` gives the credit for pointing at each mention."""
        first, odds = self.is_first[..., None], odds * (targets != UNCOUNTED)
        every, right = (self.same_entity @ torch.cat([odds, odds * targets], 2) * first).chunk(2, 2)
        apart = every.log1p().sum(1) - torch.where(right > 0, right, 1.0).log().sum(1)
        right = right.sum(1)
        together = every.sum(1).log1p() - torch.where(right > 0, right, 1.0).log()
        return torch.where(self.repeats, apart, together)


class SlotEncoder(nn.Module):
    roles: Tensor
    repeats: Tensor
    takes: Tensor

    def __init__(self, settings: RecordSettings, layout: Layout):
        super().__init__()
        width = settings.slot_width
        self.node = Linear(settings.width, width)
        self.anchor = Linear(settings.width, width, bias=False)
        self.event_type = small_embedding(len(layout.schema.types), width)
        self.copy = small_embedding(layout.copies, width)
        self.relation = RelationEmbedding(width, _RELATION_SCALE, settings.arithmetic)
        self.bias = RelationBias(settings.slot_depth, settings.arithmetic)
        self.layers = nn.ModuleList(AttentionLayer(width) for _ in range(settings.slot_depth))
        self.dropout = Dropout()
        self.norm = nn.LayerNorm(width)
        for name, table in zip(("roles", "repeats", "takes"), role_tables(layout.schema), strict=True):
            self.register_buffer(name, table, persistent=False)

    def view(
        self,
        context: Context,
        slots: Slots,
        *,
        sentences: bool = False,
        copies: bool = True,
        typed: bool = True,
    ) -> SlotView:
        """`sentences` adds their nodes. Without `copies` or `typed`, a slot is not told its number or its type."""
        nodes, device = context.nodes, context.vectors.device
        size = context.vectors.shape[1] if sentences else nodes.width
        windows, anchors, types, copy_ids = to_tensor(np.stack(slots.index), device)
        same_entity, present = context.same_entity[windows], nodes.present[windows, :size]
        # Each node learns how it stands to the nearest mention of the anchor.
        starts = nodes.start[windows, :size]
        distances = (starts[:, : nodes.width, None] - starts[:, None, :]).abs()
        distances += (
            nodes.sentence[windows, : nodes.width, None] - nodes.sentence[windows, None, :size]
        ).abs() * _SENTENCE_DISTANCE
        nearest = distances.masked_fill(context.same_entity[windows, anchors, :, None] == 0, _FAR).argmin(1)
        pairs = (windows[:, None], nearest, torch.arange(size, device=device))
        relations = self.relation(
            context.relations[pairs], None if nodes.comparisons is None else nodes.comparisons[pairs]
        )

        slot = (
            self.anchor(context.vectors[windows, anchors])
            + self.event_type(types * typed)
            + self.copy(copy_ids * copies)
        )
        inputs = self.node(context.vectors[:, :size]).index_select(0, windows) + slot[:, None]
        biases = self.bias(context.relations, nodes, size)
        kinds = torch.arange(nodes.width, device=device).clamp(max=self.takes.shape[1] - 1)
        return SlotView(
            slots=slots,
            types=types,
            inputs=inputs + relations,
            biases=[bias.index_select(0, windows) for bias in biases],
            present=present,
            same_entity=same_entity,
            is_first=context.is_first[windows],
            allowed=self.takes[types][:, kinds] & present[:, : nodes.width, None],
            roles=self.roles[types].clamp(min=0),
            is_role=self.roles[types] >= 0,
            repeats=self.repeats[types],
        )

    def forward(self, view: SlotView, inputs: Tensor, memory: tuple[Tensor, Tensor] | None = None) -> Tensor:
        """(slots, candidates, slot width). `memory` is further vectors to attend to, and which of them are present."""
        x, biases = self.dropout(inputs), view.biases
        if memory is not None:
            vectors, present = memory
            hidden = padding_bias(torch.cat([view.present, present], 1))
            biases = [F.pad(bias, (0, present.shape[1]) * 2).add_(hidden) for bias in biases]
            x = torch.cat([x, vectors], 1)
        for layer, bias in zip(self.layers, biases, strict=True):
            x = layer(x, bias)
        return self.norm(x[:, : view.is_first.shape[1]])


def role_tables(schema: Schema) -> tuple[Tensor, Tensor, Tensor]:
    """By type and role: the name's id and whether it repeats. And which nodes it takes: document, categories, text."""
    shape = (len(schema.types), max(1, *(len(event_type.roles) for event_type in schema.types)))
    names, repeats = torch.full(shape, -1), torch.zeros(shape, dtype=torch.bool)
    takes = torch.zeros(shape[0], len(schema.categories) + 2, shape[1], dtype=torch.bool)
    for row, event_type in enumerate(schema.types):
        for column, role in enumerate(event_type.roles):
            names[row, column], repeats[row, column] = schema.role_names.index(role.name), role.repeats
            takes[row, [1 + schema.categories.index(value) for value in role.categories] or -1, column] = True
    return names, repeats, takes
