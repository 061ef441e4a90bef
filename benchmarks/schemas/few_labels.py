"""What a few labelled sentences add to a schema in words, with the untouched defaults of `eventx init`."""

import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import spacy
import typer
from spacy.cli.train import train
from spacy.language import Language

import spacy_eventx
from benchmarks.schemas.corpora import read_corpus
from benchmarks.schemas.overlap import score_overlap
from benchmarks.tables import percent, print_table
from recipes.running import run
from spacy_eventx import Document, formats
from spacy_eventx.bundled import ENGLISH_MODEL
from spacy_eventx.formats.worded_schema import WordedSchema
from spacy_eventx.scoring import score_arguments, score_triggers
from spacy_eventx.training.project import write_project

SIZES = [0, 20, 50, 200]


def trained_on(documents: list[Document], schema: WordedSchema | None) -> Language:
    with TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        formats.write(labels := Path(scratch, "labels.jsonl"), documents)
        project = Path(scratch, "project")
        write_project(project, train=labels, component="mcted_detector", lang="en", schema=schema)
        paths = {f"paths.{path.stem}": str(path) for path in project.glob("assets/*.jsonl")}
        train(project / "configs" / "config.cfg", project / "training", overrides=paths)
        return spacy.load(project / "training" / "model-best")


def rows(data: Path, corpus: str, split: str, sizes: list[int], seed: int, with_schema: bool) -> Iterator[list[str]]:
    schema, pool = read_corpus(data, corpus, "dev" if corpus == "wikievents" else "train")
    _, held_out = read_corpus(data, corpus, split)
    Random(seed).shuffle(pool)
    for size in sizes:
        started = time.process_time()
        nlp = trained_on(pool[:size], schema if with_schema else None) if size else spacy_eventx.load(ENGLISH_MODEL)
        if not size:
            nlp.get_pipe("mcted_detector").follow(schema)  # type: ignore[attr-defined]
        seconds = time.process_time() - started
        docs = nlp.pipe(document.text for document in held_out)
        pairs = [(document.events or [], doc._.events) for document, doc in zip(held_out, docs, strict=True)]
        scores = (*score_overlap(pairs), score_triggers(pairs), score_arguments(pairs))
        yield [str(size), *(percent(score["f"]) for score in scores), f"{seconds:.0f}"]


def main(
    data: Path,
    corpus: str,
    split: str = "test",
    size: Annotated[list[int], typer.Option()] = SIZES,
    seed: int = 0,
    schema: bool = True,
) -> None:
    """CORPUS is a schema's name. WikiEvents learns from dev. With --no-schema, training reads the labels alone."""
    header = ["Sentences", "Triggers, by overlap", "Arguments of those found", "Triggers", "Arguments", "CPU seconds"]
    print_table(header, rows(data, corpus, split, size, seed, schema))


if __name__ == "__main__":
    run(main)
