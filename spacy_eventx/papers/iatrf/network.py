"""IATRF. Anchors start the paths, which then grow side by side, with feedback between their roles."""

import torch
from torch import Tensor

from ...records.network.anchors import Slots
from ...records.network.base import RecordNetwork
from ...records.network.candidates import DOCUMENT
from ...records.network.context import Context
from ...records.network.slots import SlotView
from ...records.structures import Layout
from .graph import HeterogeneousGraph
from .paths import PathStep
from .settings import IatrfSettings


class IatrfNetwork(RecordNetwork):
    def __init__(self, settings: IatrfSettings, layout: Layout):
        super().__init__(settings, layout, HeterogeneousGraph(settings) if settings.graph_depth else None)
        self.step = PathStep(settings, len(layout.schema.role_names))

    def view(self, context: Context, slots: Slots) -> SlotView:
        return self.slot_encoder.view(context, slots, sentences=self.settings.path_sentences)

    def first_logits(self, view: SlotView) -> Tensor:
        return self.step(self.slot_encoder, view, torch.zeros(view.allowed.shape, device=view.allowed.device))

    def further_loss(self, view: SlotView, logits: Tensor, targets: Tensor) -> Tensor:
        """Reveal a random part of each gold record and predict the rest, so that any order of roles will work."""
        if self.settings.path_steps == 1:
            return logits.new_zeros(())
        revealed = torch.rand_like(targets[:, 0]) < torch.rand_like(targets[:, :1, 0])
        logits = self.step(self.slot_encoder, view, _as_path(view, targets > 0) * revealed[:, None])
        return self.role_loss(view.losses(view.odds(logits), targets) * ~revealed)

    def fill(self, view: SlotView) -> Tensor:
        """Forward feedback: later roles see earlier ones. Backward feedback: earlier ones are scored again."""
        shares = first = super().fill(view)
        turns = self._turns(view, shares)[:, None]  # (slots, 1, roles)
        steps = min(self.settings.path_steps, turns.shape[2])
        for step in range(1, steps):
            shares = torch.where(turns >= step, self._given(view, shares, turns < step), shares)
            if step + 1 < steps:
                turns = self._turns(view, shares, turns[:, 0].masked_fill(turns[:, 0] >= step, steps))[:, None]
        for step in range(steps - 1 if self.settings.backward_feedback else 0):
            shares = torch.where(turns == step, self._given(view, shares, turns != step), shares)
        return (first + shares) / 2

    def _given(self, view: SlotView, shares: Tensor, known: Tensor) -> Tensor:
        chosen = view.same_entity @ shares > 0.5
        return view.shares(view.odds(self.step(self.slot_encoder, view, _as_path(view, chosen) * known)))

    def _turns(self, view: SlotView, shares: Tensor, decided: Tensor | None = None) -> Tensor:
        """(slots, roles) the step at which each role is decided: the most certain first, after those `decided`."""
        steps = min(self.settings.path_steps, view.roles.shape[1])
        probabilities = view.same_entity @ shares
        doubt = torch.minimum(probabilities, 1 - probabilities).amax(1) * (self.settings.role_order == "dynamic")
        keys = (doubt if decided is None else doubt + decided).masked_fill(~view.is_role, torch.inf)
        ranks = keys.argsort(stable=True).argsort()
        return (ranks * steps // view.is_role.sum(1, keepdim=True).clamp(min=1)).clamp(max=steps - 1)


def _as_path(view: SlotView, chosen: Tensor) -> Tensor:
    path = chosen.float()
    path[:, DOCUMENT] = ~chosen.any(1) & view.is_role
    return path
