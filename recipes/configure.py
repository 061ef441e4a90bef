"""The project's `configure` step: a config from configs/, fitted to a corpus's language and size."""

import math
from pathlib import Path
from typing import Any

from spacy.util import load_config

from recipes.configs import TRANSFORMERS
from recipes.corpora import find_corpus
from recipes.running import run
from spacy_eventx import formats
from spacy_eventx.bundled import default_base
from spacy_eventx.training.recipe import defaults_of


def main(config: Path, corpus: str, prepared: Path, output: Path) -> None:
    """PREPARED is the output of recipes.prepare."""
    *encoders, component = load_config(config)["nlp"]["pipeline"]
    defaults, known = defaults_of(component), find_corpus(corpus, component)[1]
    lang = known.lang
    sizes = {
        split: sum(1 for _ in formats.read(path))
        for split in ("train", "dev", "variants")
        if (path := prepared / f"{split}.jsonl").exists()
    }
    # Real documents stay at least half of each epoch.
    repeats = max(math.ceil(sizes.get("variants", 0) / sizes["train"]), 1)
    schedule = defaults.schedule(repeats * sizes["train"] + sizes.get("variants", 0), known.effort)
    suffix = "spacy" if defaults.needs_parse else "jsonl"
    overrides: dict[str, Any] = {
        **{f"paths.{split}": (prepared / f"{split}.{suffix}").as_posix() for split in sizes},
        "paths.base": default_base(lang) if defaults.needs_parse else None,
        "nlp.lang": lang,
        "corpora.train.repeats": repeats,
        "training.batcher.size": schedule.batch_size,
        "training.optimizer.learn_rate.total_steps": schedule.steps,
        "training.eval_frequency": schedule.eval_frequency,
        "training.optimizer.learn_rate.warmup_steps": schedule.warmup_steps,
    }
    if encoders:
        overrides["components.transformer.model.name"] = TRANSFORMERS[lang]
    output.parent.mkdir(parents=True, exist_ok=True)
    fitted = load_config(config, overrides)
    fitted["components"][component]["model"].update(known.models.get(component, {}))
    fitted.to_disk(output, interpolate=False)


if __name__ == "__main__":
    run(main)
