"""`eventx tune`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from .. import formats
from ..bundled import load
from ..errors import EventxError
from ..formats.files import create
from ..training.splits import FEWEST_TO_TRUST
from .shared import GpuId, import_spacy, use_gpu


def tune(
    pipeline: Annotated[Path, Argument(help="A trained pipeline's folder. It is changed in place.")],
    dev: Annotated[Path, Argument(help="Labelled documents that it was not trained on.")],
    gpu_id: GpuId = -1,
) -> None:
    """Set a pipeline's thresholds, calibrate its scores, and update the dev scores in its meta.json."""
    import_spacy()
    from spacy.util import load_meta

    from ..jobs.extraction import check_length
    from ..pipeline.pipe import event_pipes
    from ..training import tuning

    if not pipeline.is_dir():
        raise EventxError(f"{pipeline}: is not a folder. Save the pipeline with nlp.to_disk first.")
    documents = [document for document in formats.read(dev) if document.events is not None]
    if not any(document.events for document in documents):
        raise EventxError(f"{dev}: has no events to tune on.")
    use_gpu(gpu_id)
    nlp = load(pipeline)
    pipes = event_pipes(nlp)
    if not pipes:
        raise EventxError(f"The pipeline {pipeline} has no component that extracts events.")
    for document in documents:
        if isinstance(too_long := check_length(document, nlp.max_length), EventxError):
            raise too_long
    meta = load_meta(pipeline / "meta.json")
    for name, pipe in pipes.items():
        gold = [[event for event in document.events or () if event.type in pipe.labels] for document in documents]
        if not any(gold):
            typer.echo(f"{name}: left as it is, since {dev} has none of its event types.", err=True)
            continue
        readings = tuning.read_in_batches(nlp, pipe, documents)
        before, after, margin = tuning.tune_on_readings(pipe, readings, gold)
        meta["performance"] = tuning.updated_performance(meta.get("performance", {}), pipe, readings, documents)
        with create(pipeline / name / "model") as stream:
            stream.write(pipe.model.to_bytes())
        with create(pipeline / "meta.json") as stream:
            stream.write(json.dumps(meta, indent=2).encode())
        chosen = ", ".join(f"{key} {value:.2f}" for key, value in pipe.task.thresholds.items())
        typer.echo(f"{name}: thresholds {chosen}; F1 {100 * before:.1f} -> {100 * after:.1f}", err=True)
        typer.echo(_how_sure(after, margin, sum(map(bool, gold))), err=True)


def _how_sure(f1: float, margin: float, with_events: int) -> str:
    if with_events < FEWEST_TO_TRUST:
        return (
            f"Warning: dev has too few documents with events to trust this score: {with_events}, where it takes "
            f"{FEWEST_TO_TRUST}. On new texts F1 may be far lower."
        )
    return f"The 95% interval of this F1 is {100 * max(f1 - margin, 0):.0f} to {100 * min(f1 + margin, 1):.0f}."
