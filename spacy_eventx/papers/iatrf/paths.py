"""One step of path expansion: score every entity for every role, given what each path holds so far."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.layers import gelu, small_embedding
from ...encoder.linear import Linear
from ...records.network.candidates import DOCUMENT
from ...records.network.slots import ROLE_PRIOR, SlotEncoder, SlotView
from .settings import IatrfSettings


class PathStep(nn.Module):
    def __init__(self, settings: IatrfSettings, role_names: int):
        super().__init__()
        width = settings.slot_width
        self.settings = settings
        role_names = max(role_names, 1)
        self.role = small_embedding(role_names, width)
        self.held = small_embedding(role_names, width)
        self.held_elsewhere = small_embedding(role_names, width) if settings.global_memory else None
        self.lstm = None
        if settings.path_summary or settings.global_memory:
            self.lstm = nn.LSTM(width, width // 2, bidirectional=True, batch_first=True)
        self.hidden = Linear(width, width)
        self.output = small_embedding(role_names, width)

    def forward(self, encoder: SlotEncoder, view: SlotView, path: Tensor) -> Tensor:
        """`path` (slots, candidates, roles) marks the mentions of each decided value, or the document for "empty".

        Returns logits of that shape.
        """
        candidates = path.shape[1]
        role_vectors = self.role(view.roles)
        marks = path @ self.held(view.roles)
        memory = None
        if self.lstm is not None:
            values = path.mT @ view.inputs[:, :candidates] / path.sum(1).clamp(min=1)[..., None]
            # The slot's own vector stands in for the roles still open.
            values = values + role_vectors + view.inputs[:, DOCUMENT, None]
            summaries = self.lstm(values)[0].mean(1)
            if self.settings.path_summary:
                marks = marks + summaries[:, None]
            if self.held_elsewhere is not None:
                others, present = _other_slots(view)
                memory = summaries[others], present
                elsewhere = path @ self.held_elsewhere(view.roles)
                weights = torch.zeros(len(path), len(path), device=path.device).scatter_add(1, others, present.float())
                marks = (
                    marks
                    + (weights @ elsewhere.flatten(1)).view_as(marks)
                    / present.sum(1).clamp(min=1).sqrt()[:, None, None]
                )
        inputs = view.inputs + F.pad(marks, (0, 0, 0, view.inputs.shape[1] - candidates))
        states = self.hidden(encoder(view, inputs, memory))
        logits = gelu(states[:, :, None] + role_vectors[:, None]).mul_(self.output(view.roles)[:, None]).sum(3)
        return logits - logits[:, DOCUMENT, None] + ROLE_PRIOR


def _other_slots(view: SlotView) -> tuple[Tensor, Tensor]:
    """For each slot, the other slots of its window, padded, and which of those are real."""
    windows = view.slots.windows
    is_other = (windows[:, None] == windows) & ~np.eye(len(windows), dtype=bool)
    others = np.argsort(~is_other, axis=1, kind="stable")[:, : max(is_other.sum(1).max(), 1)]
    present = np.take_along_axis(is_other, others, 1)
    return torch.from_numpy(others).to(view.types.device), torch.from_numpy(present).to(view.types.device)
