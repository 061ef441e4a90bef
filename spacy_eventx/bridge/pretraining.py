"""Where a new network's pretrained encoder comes from: a bundled model, or a BERT that the config names."""

from dataclasses import replace

from torch import Tensor

from ..bundled import BUNDLED, ENGLISH_MODEL, check_bundled_encoder
from ..encoder.pretrained.hub import read_bert
from ..encoder.pretrained.word_pieces import WordPieces
from .task import PRETRAINED_PREFIX, Task
from .weights import read_weights


def take_pretrained(task: Task, component: str, lang: str) -> dict[str, Tensor]:
    """Fit the task to the encoder that its settings name, if any, and return the tensors to start from."""
    name = task.settings.pretrained_encoder
    if name == "auto":
        name = ENGLISH_MODEL if lang == "en" and not task.settings.vector_width else None
    task.settings = replace(task.settings, pretrained_encoder=name)
    if not name:
        return {}
    if name in BUNDLED:
        check_bundled_encoder(name, component, lang)
        tensors, description = read_weights(BUNDLED[name].weights.read_bytes())
        if not (shape := description["settings"].get("pretrained_shape")):
            return task.inherit(tensors)
        task.word_pieces = WordPieces(**description["word_pieces"])
        tensors = task.inherit(tensors)
    else:
        shape, task.word_pieces, tensors = read_bert(name)
        tensors = {PRETRAINED_PREFIX + key: tensor for key, tensor in tensors.items()}
    shape["depth"] = min(task.settings.pretrained_depth or shape["depth"], shape["depth"])
    task.settings = replace(task.settings, pretrained_shape=shape)
    return tensors
