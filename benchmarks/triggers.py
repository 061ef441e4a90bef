"""Train `mcted_detector` on one corpus and print its scores as a line of JSON.

Options that this command does not know override the config, as for `spacy train`.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.cli._util import parse_config_overrides
from spacy.tokens import DocBin

from benchmarks.chfinann import Pair
from benchmarks.training_run import train_and_predict
from benchmarks.triggers_corpora import NAMES, parsed
from recipes.corpora import CORPORA
from spacy_eventx.bundled import default_base
from spacy_eventx.formats.docbin import read_docs, write_docs
from spacy_eventx.scoring import score_triggers
from spacy_eventx.training.recipe import COMPONENTS, Recipe

NAME = "mcted_detector"
_NO_SYNTAX = {"relation_graph": False, "word_type_graph": False}
ABLATIONS: dict[str, dict[str, Any]] = {
    "full": {},
    "no-relation-graph": {"relation_graph": False},
    "no-word-type-graph": {"word_type_graph": False},
    "no-semantic-graph": {"semantic_graph": False},
    "no-graphs": _NO_SYNTAX | {"semantic_graph": False},
    "untyped-graph": _NO_SYNTAX | {"untyped_graph": True},
    "no-type-learning": {"learn_relation_types": False, "learn_word_types": False},
    "gat": {"graph_layer": "gat"},
    "concatenated": {"fusion": "concatenated"},
}


def scores_of(pairs: Sequence[Pair]) -> dict[str, float]:
    """Percentages. A multi-event text has gold triggers in more than one place."""

    def is_multiple(pair: Pair) -> bool:
        return len({event.trigger for event in pair[0]}) > 1

    scores = score_triggers(pairs)
    shares = {key: scores[key] for key in "fpr"} | {
        "identification": scores["identification"]["f"],
        "single": score_triggers(pair for pair in pairs if pair[0] and not is_multiple(pair))["f"],
        "multiple": score_triggers(filter(is_multiple, pairs))["f"],
    }
    return {key: round(100 * share, 2) for key, share in shares.items()}


def default_config(folder: Path, corpus: str, texts: int, *, variants: bool) -> str:
    """What the project trains with, for so many texts."""
    lang = CORPORA[corpus].lang
    extra = len(DocBin().from_disk(parsed(folder, corpus, "variants"))) if variants else 0
    repeats = max(math.ceil(extra / texts), 1)
    schedule = COMPONENTS[NAME].schedule(repeats * texts + extra)
    return Recipe(component=NAME, lang=lang, base=default_base(lang), schedule=schedule, repeats=repeats).config()


def main(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Written by benchmarks.triggers_corpora.")],
    corpus: Annotated[str, typer.Argument(help=", ".join(NAMES))],
    seed: int = 0,
    ablation: Annotated[str, typer.Option(help=", ".join(ABLATIONS))] = "full",
    label_rate: Annotated[float, typer.Option(help="The share of training texts to keep.")] = 1.0,
    variants: Annotated[bool, typer.Option(help="Also train on the corpus's variants.")] = False,
    config: Annotated[Path | None, typer.Option(help="In place of the default config.")] = None,
    test: Annotated[bool, typer.Option(help="Also score the test split.")] = False,
) -> None:
    lang = CORPORA[corpus].lang
    given = parse_config_overrides(context.args)
    docs = list(read_docs(parsed(folder, corpus, "train"), spacy.blank(lang).vocab))
    docs = Random(seed).sample(docs, round(label_rate * len(docs))) if label_rate < 1 else docs
    text = config.read_text("utf-8") if config else default_config(folder, corpus, len(docs), variants=variants)
    with TemporaryDirectory() as scratch:
        write_docs(Path(scratch, "train.spacy"), docs)
        overrides = {
            "paths.train": f"{scratch}/train.spacy",
            "paths.dev": str(parsed(folder, corpus, "dev")),
            "paths.variants": str(parsed(folder, corpus, "variants")) if variants else None,
            "paths.base": default_base(lang),
            "nlp.lang": lang,
            "system.seed": seed,
        } | {f"components.{NAME}.model.{key}": value for key, value in ABLATIONS[ablation].items()}
        settings = spacy.util.load_config_from_str(text, overrides | given)
        splits = {split: parsed(folder, corpus, split) for split in (("dev", "test") if test else ("dev",))}
        started = time.process_time()
        scores = {split: scores_of(pairs) for split, pairs in train_and_predict(settings, splits).items()}
        seconds = round(time.process_time() - started)

    report = {"corpus": corpus, "ablation": ablation, "label_rate": label_rate, "variants": variants, "seed": seed}
    report |= scores
    print(srsly.json_dumps(report | {"config": config and config.name, "overrides": given, "cpu_seconds": seconds}))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False)
    app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, help=__doc__)(main)
    app()
