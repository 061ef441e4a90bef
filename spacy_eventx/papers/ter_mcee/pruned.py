"""TER-MCEE's default: the text is encoded once, and the grid keeps only candidate mentions and anchored slots."""

from torch import Tensor

from ...records.network.anchors import Slots
from ...records.network.base import RecordNetwork
from ...records.network.candidates import DOCUMENT
from ...records.network.context import Context
from ...records.network.slots import SlotView
from ...records.structures import Layout
from .channels import GridLayout, TypeChannels
from .settings import TerMceeSettings


class PrunedGridNetwork(RecordNetwork):
    def __init__(self, settings: TerMceeSettings, layout: Layout, grid: GridLayout):
        super().__init__(settings, layout)
        self.channels = TypeChannels(settings, grid, settings.slot_width)

    def view(self, context: Context, slots: Slots) -> SlotView:
        return self.slot_encoder.view(context, slots, copies=self.settings.event_ids, typed=self.channels.typed)

    def first_logits(self, view: SlotView) -> Tensor:
        logits = self.channels(self.slot_encoder(view, view.inputs), view.types)
        return logits - logits[:, DOCUMENT, None] + self.channels.bias[view.types, None]

    def further_loss(self, view: SlotView, logits: Tensor, targets: Tensor) -> Tensor:
        """The grid's tokens are entities: each has the odds of all its mentions."""
        losses = self.channels.cell_losses(view.same_entity @ view.odds(logits), targets > 0, view.types)
        return self.settings.cell_weight * (losses * view.is_first).sum()
