"""What each idea of the record extractors is worth: dev F1 after a short training, with no extra documents."""

from pathlib import Path
from typing import Annotated, Any

import spacy
from typer import Option

from benchmarks.training_run import train_and_predict
from recipes.running import run
from spacy_eventx.ml.records.ter_mcee import TerMceeTask
from spacy_eventx.nn.iatrf.graph import EDGE_KINDS
from spacy_eventx.scoring import score_records
from spacy_eventx.training.recipe import Recipe, Schedule, defaults_of

SHORT = Schedule(batch_size=16, steps=1000)
_PARENT = ("parent_word", "parent_pos", "parent_dep")


def _without(*names: str) -> dict[str, Any]:
    return {"features": {k: rows for k, rows in TerMceeTask.default_features["characters"].items() if k not in names}}


ABLATIONS: dict[str, dict[str, dict[str, Any]]] = {
    "iatrf_decoder": {
        "full": {},
        "no-graph": {"graph_depth": 0},
        **{f"no-{kind}-edges": {f"{kind}_edges": False} for kind in EDGE_KINDS},
        "no-path": {"path_summary": False},
        "no-memory": {"global_memory": False},
        **{f"{kind}-classifier": {"type_classifier": kind} for kind in ("attention", "sigmoid", "linear")},
        "fixed-order": {"role_order": "fixed"},
        "no-backward-feedback": {"backward_feedback": False},
        "no-feedback": {"path_steps": 1},
        "no-aliases": {"link_aliases": False},
        "no-quantity-tags": {"tag_quantities": False},
    },
    "ter_mcee_extractor": {
        "full": {},
        **{f"no-{name}": _without(name) for name in ("pos", "dep", "sentence_position", "word_position", *_PARENT)},
        "no-parent": _without(*_PARENT),
        "no-syntax": _without("pos", "dep", *_PARENT),
        "no-event-ids": {"event_ids": False},
        "no-type-embeddings": {"type_embeddings": False},
        "median-frequency-weights": {"class_weight_power": 1.0},
    },
}


def main(
    prepared: Path,
    component: str,
    ablation: Annotated[list[str] | None, Option(help="All of them, if none is named.")] = None,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """PREPARED is the project's converted ChFinAnn for COMPONENT. Prints a table row for each ablation."""
    base, suffix = ("zh_core_web_sm", "spacy") if defaults_of(component).needs_parse else (None, "jsonl")
    train, dev = prepared / f"train.{suffix}", prepared / f"dev.{suffix}"
    for name in ablation or ABLATIONS[component]:
        recipe = Recipe(component=component, lang="zh", base=base, schedule=SHORT, model=ABLATIONS[component][name])
        overrides = {"paths.train": str(train), "paths.dev": str(dev), "system.seed": seed}
        config = spacy.util.load_config_from_str(recipe.config(), overrides)
        scores = score_records(train_and_predict(config, {"dev": dev}, gpu_id)["dev"])
        print(
            f"| {component} | {name} | {seed} | {100 * scores['f']:.1f} | {100 * scores['multi']['f']:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    run(main)
