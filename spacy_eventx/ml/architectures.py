"""The registered architectures of the record extractors. Each imports torch only when it is built."""

from typing import TYPE_CHECKING

from ..nn.iatrf.settings import IatrfSettings
from ..nn.ter_mcee.settings import TerMceeSettings
from .registration import architecture

if TYPE_CHECKING:
    from .task import Task


@architecture("eventx.IATRF.v1", IatrfSettings)
def build_iatrf(settings: IatrfSettings) -> "Task":
    from .records.iatrf import IatrfTask

    return IatrfTask(settings)


@architecture("eventx.TERMCEE.v1", TerMceeSettings)
def build_ter_mcee(settings: TerMceeSettings) -> "Task":
    from .records.ter_mcee import TerMceeTask

    return TerMceeTask(settings)
