"""Registers MC-TED without importing torch."""

from typing import TYPE_CHECKING

from spacy import registry
from spacy.ml.staticvectors import StaticVectors
from thinc.api import Model, chain, ragged2list

from ...nn.mcted.settings import MctedSettings
from ..registration import architecture

if TYPE_CHECKING:
    from .task import TriggerTask


@architecture("eventx.MCTED.v1", MctedSettings)
def build_mcted(settings: MctedSettings) -> "TriggerTask":
    from .task import TriggerTask

    return TriggerTask(settings)


@registry.layers("eventx.StaticVectors.v1")
def build_static_vectors(width: int = 96) -> Model:
    """A `tok2vec` layer that projects the vocabulary's word vectors, which `paths.vectors` supplies."""
    return chain(StaticVectors(width), ragged2list())
