"""Writes configs/ from the template that `eventx init` uses."""

from dataclasses import replace
from pathlib import Path

from recipes.running import run
from spacy_eventx.training.recipe import COMPONENTS, Recipe, Schedule

TRANSFORMERS = {"zh": "google-bert/bert-base-chinese", "en": "FacebookAI/roberta-base"}
CHFINANN_DOCUMENTS = 25_632  # in the official training set
MAVEN_SENTENCES = 32_431


def _default(component: str) -> Recipe:
    defaults = COMPONENTS[component]
    lang = "en" if component == "mcted_detector" else "zh"
    base = f"{lang}_core_web_sm" if defaults.needs_parse else None
    return Recipe(component=component, lang=lang, base=base, schedule=defaults.schedule(1000))


def _epochs(epochs: int, batch_size: int, documents: int) -> Schedule:
    return Schedule(batch_size, round(epochs * documents / batch_size / 10) * 10)


# The papers train with plain Adam, and know no arithmetic.
_WITHOUT_OURS = {"arithmetic": False, "muon_rate_factor": 0.0, "hash_rate_factor": 1.0}

PAPERS = {
    "iatrf_decoder": replace(
        _default("iatrf_decoder"),
        schedule=_epochs(100, 64, CHFINANN_DOCUMENTS),
        learn_rate=0.0001,
        dropout=0.1,
        varied=0.0,
        model=_WITHOUT_OURS
        | {
            "encoder": "transformer",
            "encoder_depth": 8,
            "embed_width": 768,
            "width": 768,
            "slot_width": 768,
            "graph_depth": 3,
            "path_sentences": True,
            "path_steps": 9,
            "backward_feedback": True,
            "mention_weight": 0.05,
        },
    ),
    "ter_mcee_extractor": replace(
        _default("ter_mcee_extractor"),
        schedule=_epochs(10, 1, CHFINANN_DOCUMENTS),
        learn_rate=0.001,
        dropout=0.2,
        model=_WITHOUT_OURS | {"pair_encoding": "bilstm", "embed_width": 768, "width": 1118, "class_weight_power": 1.0},
    ),
    "mcted_detector": replace(
        _default("mcted_detector"),
        schedule=_epochs(100, 32, MAVEN_SENTENCES),
        learn_rate=0.001,
        dropout=0.5,
        model={
            "pretrained_encoder": None,
            "muon_rate_factor": 0.0,
            "hash_rate_factor": 1.0,
            "features": {"unit": 40_000},
            "feature_dropout": 0.0,
            "embed_width": 100,
            "width": 150,
            "graph_width": 150,
            "type_width": 25,
            "similarity_threshold": 0.12,
        },
    ),
}


def configs() -> dict[str, str]:
    """By path under configs/."""
    recipes = {}
    for component in COMPONENTS:
        default = _default(component)
        recipes[f"{component}.cfg"] = default
        recipes[f"paper/{component}.cfg"] = PAPERS[component]
        recipes[f"transformer/{component}.cfg"] = replace(default, transformer=TRANSFORMERS[default.lang])
    return {path: recipe.config() for path, recipe in recipes.items()}


def main(folder: Path) -> None:
    for path, text in configs().items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    run(main)
