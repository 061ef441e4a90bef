"""One training run on prepared files, from a config to tuned predictions."""

import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from benchmarks.chfinann import Pair
from spacy_eventx.extension import get_events
from spacy_eventx.pipeline.base import event_pipes
from spacy_eventx.training.corpus import read_examples
from spacy_eventx.training.tuning import tune


def train_and_predict(config: Config, splits: Mapping[str, Path], gpu_id: int = -1) -> dict[str, list[Pair]]:
    """Gold and predicted events of each split. The first split, dev, sets the thresholds."""
    config["training"]["before_to_disk"] = None  # the files hold the base's parse of their raw text
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    with TemporaryDirectory() as scratch:
        train(init_nlp(config, use_gpu=gpu_id), Path(scratch), use_gpu=gpu_id, stdout=sys.stderr)
        nlp = spacy.load(Path(scratch, "model-best"))
    (pipe,) = event_pipes(nlp).values()
    pairs: dict[str, list[Pair]] = {}
    for split, path in splits.items():
        examples = read_examples(nlp, path, config["paths"]["base"])
        docs, gold = [it.predicted for it in examples], [get_events(it.reference) for it in examples]
        if not pairs:
            tune(pipe, docs, gold)
        pairs[split] = list(zip(gold, pipe.predict(docs), strict=True))
    return pairs
