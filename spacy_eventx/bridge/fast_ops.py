"""Matrix products of spaCy's own components through oneDNN. Thinc's BLIS is several times slower on recent CPUs."""

from typing import Any

import numpy as np
import torch
from spacy.language import Language
from thinc.api import Model, NumpyOps
from torch.nn import functional as F

from ..encoder.linear import HAS_ONEDNN, LEAST_ROWS, padded_product
from .devices import fork_safe

_TILE = 1024  # rows at a time, which stay in the cache and need no padding


class OneDnnOps(NumpyOps):
    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """Only the form that a layer's forward pass has. It stays in single precision."""
        if trans1 or not trans2 or not x.dtype == y.dtype == "float32":
            return super().gemm(x, y, out=out, trans1=trans1, trans2=trans2)
        out = np.empty((len(x), len(y)), np.float32) if out is None else out
        weight, multiply = torch.from_numpy(y), padded_product if len(x) >= LEAST_ROWS else F.linear
        with fork_safe():
            for start in range(0, len(x), _TILE):
                rows = slice(start, start + _TILE)
                out[rows] = multiply(torch.from_numpy(x[rows]), weight).numpy()
        return out


def multiply_through_onednn(nlp: Language) -> None:
    """For the components that the pipeline has now, where they run on the CPU."""
    ops = OneDnnOps()
    for _, pipe in nlp.components:
        model = getattr(pipe, "model", None)
        for node in model.walk() if HAS_ONEDNN and isinstance(model, Model) else ():
            if type(node.ops) is NumpyOps:
                node.ops = ops
