"""Training runs on a corpus that the project has converted, each from a config to tuned scores."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from benchmarks.tables import percent
from benchmarks.triggers.pipeline import scores_of
from recipes.configure import fitted_config, training_files
from spacy_eventx.extension import get_events
from spacy_eventx.pipeline.pipe import EventPipe, event_pipes
from spacy_eventx.scoring import score_records
from spacy_eventx.training.corpus import read_examples
from spacy_eventx.training.tuning import tune

CONFIGS = Path(__file__).parents[2] / "configs"


class Runs:
    """Dev chooses each run's checkpoint and thresholds."""

    def __init__(self, corpus: str, component: str, prepared: Path, *, test: bool, gpu_id: int):
        self.corpus, self.component, self.gpu_id = corpus, component, gpu_id
        self.files = training_files(prepared, component)
        config = self.config(self.files)
        nlp, base = spacy.blank(config["nlp"]["lang"]), config["paths"]["base"]
        held_out = {"Dev": self.files["dev"]} | ({"Test": prepared / "test.jsonl"} if test else {})
        examples = {split: read_examples(nlp, path, base) for split, path in held_out.items()}
        self._docs = {split: [it.predicted for it in own] for split, own in examples.items()}
        self._gold = {split: [get_events(it.reference) for it in own] for split, own in examples.items()}
        self.columns = [name for split in held_out for name in (split, f"{split}, several events")]
        if gpu_id >= 0:
            spacy.require_gpu(gpu_id)

    def config(self, files: Mapping[str, Path]) -> Config:
        return fitted_config(CONFIGS / f"{self.component}.cfg", self.corpus, files)

    def short_config(self, steps: int) -> Config:
        """With no extra documents."""
        config = self.config({split: self.files[split] for split in ("train", "dev")})
        config["training"]["optimizer"]["learn_rate"]["total_steps"] = steps
        config["training"]["eval_frequency"] = steps // 2
        return config

    def train(self, config: Config, seed: int) -> EventPipe:
        # The held-out Docs have their parse, so the base pipeline need not be saved.
        config = config.copy()
        config["system"]["seed"], config["training"]["before_to_disk"] = seed, None
        with TemporaryDirectory() as scratch:
            train(init_nlp(config, use_gpu=self.gpu_id), Path(scratch), use_gpu=self.gpu_id, stdout=sys.stderr)
            return event_pipes(spacy.load(Path(scratch, "model-best")))[self.component]

    def score(self, pipe: EventPipe) -> list[float]:
        """F1 for each of `columns`."""
        tune(pipe, self._docs["Dev"], self._gold["Dev"])
        row = []
        for split, docs in self._docs.items():
            pairs = list(zip(self._gold[split], pipe.predict(docs), strict=True))
            if self.component == "mcted_detector":
                shares = scores_of(pairs)
                row += [shares["f"], shares["multiple"]]
            else:
                scores = score_records(pairs)
                row += [scores["f"], scores["multi"]["f"]]
        return row


def over_seeds(rows: Sequence[list[float]]) -> list[str]:
    return [percent(*column) for column in zip(*rows, strict=True)]
