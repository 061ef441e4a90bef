"""Settings of the shared encoder. Settings modules import no torch, so registering them is cheap."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    units: Literal["auto", "characters", "tokens"] = "auto"  # auto: characters where the script has no letters
    features: dict[str, int] | None = None  # rows of each feature's hash table; None suits the units
    embed_width: int = 64
    width: int = 128
    encoder: Literal["convolution", "transformer", "lstm"] = "convolution"
    encoder_depth: int = 6
    feature_dropout: float = 0.1  # share of features hidden in training, so that context must carry the decision
    vector_width: int = 0  # set from the `tok2vec` layer, if there is one
