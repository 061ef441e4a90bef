"""The pretrained encoder that `eventx init` puts into a config."""

from dataclasses import dataclass
from typing import Any

from ..bundled import BUNDLED, CHINESE_RECORD_MODEL, bundled_encoder, check_bundled_encoder
from ..errors import EventxError

NO_ENCODER = "none"


@dataclass(frozen=True)
class EncoderChoice:
    name: str | None = None  # None for the language's default
    layers: int | None = None

    def is_bert(self, lang: str) -> bool:
        return self.name not in (NO_ENCODER, CHINESE_RECORD_MODEL) and (self.name is not None or lang == "en")

    def settings(self, component: str, lang: str, rival: str | None) -> dict[str, Any]:
        """What differs from the architecture's defaults. `rival` is a given option that also brings an encoder."""
        if rival and (self.name or self.layers):
            raise EventxError(f"{rival} brings its own encoder, so leave out --encoder and --encoder-layers.")
        if self.layers and not self.is_bert(lang):
            raise EventxError("--encoder-layers needs an encoder with such layers. Name a BERT with --encoder.")
        if self.name == NO_ENCODER:
            return {"pretrained_encoder": None}
        if not (self.name or rival) and bundled_encoder(component, lang) == CHINESE_RECORD_MODEL:
            return {"pretrained_encoder": CHINESE_RECORD_MODEL}
        if self.name in BUNDLED:
            check_bundled_encoder(self.name, component, lang)
        elif self.name:
            from ..encoder.pretrained.hub import find_bert  # imports torch

            find_bert(self.name)
        chosen = {"pretrained_encoder": self.name, "pretrained_depth": self.layers}
        return {key: value for key, value in chosen.items() if value}


DEFAULT_ENCODER = EncoderChoice()
