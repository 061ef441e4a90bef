"""The task of `iatrf_decoder`."""

from ...nn.iatrf.network import IatrfNetwork
from ...nn.iatrf.settings import IatrfSettings
from .task import RecordTask


class IatrfTask(RecordTask[IatrfSettings]):
    def build_network(self) -> IatrfNetwork:
        return IatrfNetwork(self.settings, self.layout)
