"""What each idea of a component is worth, after a short training with no extra documents."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Option

from benchmarks.ablations.studies import DECODING_SETTINGS, STUDIES
from benchmarks.ablations.training_run import Runs, over_seeds
from benchmarks.tables import print_table
from recipes.running import run
from spacy_eventx import EventxError
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.pipeline.pipe import EventPipe


def main(
    corpus: str,
    component: str,
    prepared: Path,
    only: Annotated[list[str] | None, Option(help="Names from benchmarks/ablations/studies.py.")] = None,
    steps: Annotated[int | None, Option(min=2)] = None,
    seeds: Annotated[int | None, Option(min=1)] = None,
    test: Annotated[bool, Option(help="Also score the test split.")] = False,
    gpu_id: int = -1,
) -> None:
    """PREPARED is the output of recipes.prepare."""
    runs = Runs(corpus, component, prepared, test=test, gpu_id=gpu_id)
    study = STUDIES[component]
    steps, seeds = steps or study.steps, seeds or study.seeds
    if unknown := sorted(set(only or ()) - set(study.ablations)):
        raise EventxError(f"Unknown ablations {unknown}. Choose from: {', '.join(study.ablations)}.")

    @cache
    def trained(name: str, seed: int) -> EventPipe:
        config = runs.short_config(steps)
        config["components"][component]["model"].update(study.ablations[name])
        return runs.train(config, seed)

    def score(name: str, seed: int) -> list[float]:
        settings = study.ablations[name]
        if not settings.keys() <= DECODING_SETTINGS:
            return runs.score(trained(name, seed))
        pipe = trained("full", seed)
        shim_of(pipe.model).for_prediction().settings = replace(pipe.task.settings, **settings)
        return runs.score(pipe)

    print_table(
        [f"`{component}`, {corpus}, {steps} steps", *runs.columns],
        ([name, *over_seeds([score(name, seed) for seed in range(seeds)])] for name in only or study.ablations),
    )


if __name__ == "__main__":
    run(main)
