"""Registers MC-TED without importing torch."""

from typing import TYPE_CHECKING

from ...nn.mcted.settings import MctedSettings
from ..registration import architecture

if TYPE_CHECKING:
    from .task import TriggerTask


@architecture("eventx.MCTED.v1", MctedSettings)
def build_mcted(settings: MctedSettings) -> "TriggerTask":
    from .task import TriggerTask

    return TriggerTask(settings)
