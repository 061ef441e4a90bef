"""Every check that needs a GPU. Run it from the repository's root."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import torch
from thinc.api import require_cpu, require_gpu
from typer import Option

import spacy_eventx
from benchmarks.speed.ptpcg import DOCUMENTS_IN_BATCH, PtpcgEncoder
from benchmarks.tables import percent, print_table
from recipes.corpora import find_split
from recipes.running import run
from spacy_eventx import Event, formats
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.pipeline.pipe import event_pipes
from spacy_eventx.scoring import score_records

WARM_UP = 300  # documents
LARGE_BATCH = 256
Result = TypeVar("Result")

TRANSFORMER_RUNS = [
    ("phee", "mcted_detector"),
    ("fewfc", "mcted_detector"),
    ("chfinann", "iatrf_decoder"),
    ("chfinann", "ter_mcee_extractor"),
]


def tests(data: Path) -> None:
    subprocess.run([sys.executable, "-m", "pytest", "-q", "tests/training/test_gpu.py"], check=True)


def inference(data: Path) -> None:
    """In wall time, with one CPU thread."""
    torch.set_num_threads(1)
    documents = list(formats.read(find_split(data / "chfinann", "test"), "chfinann"))
    texts, gold = [it.text for it in documents], [it.events or [] for it in documents]
    rows, on_cpu = [], None
    for device, use in (("CPU", require_cpu), ("GPU", require_gpu), ("GPU, bfloat16", require_gpu)):
        use()
        speed, events = _extract(texts, in_bfloat16="bfloat16" in device)
        on_cpu = on_cpu or events
        f1, agreement = (score_records(zip(truth, events, strict=True))["f"] for truth in (gold, on_cpu))
        rows.append([device, f"{speed:,.0f}", percent(f1), percent(agreement)])
    baseline = PtpcgEncoder().cuda()
    for size in (DOCUMENTS_IN_BATCH, LARGE_BATCH):
        speed, _ = _timed(partial(baseline.packed, batch_size=size), texts)
        rows.append([f"PTPCG's encoder on the GPU, {size} documents a batch", f"{speed:,.0f}", "", ""])
    header = [f"`zh_equity_iatrf`, {torch.cuda.get_device_name()}", "Documents/s", "F1, uncut", "F1 against the CPU"]
    print_table(header, rows)


def _extract(texts: list[str], *, in_bfloat16: bool) -> tuple[float, list[list[Event]]]:
    nlp = spacy_eventx.load("zh_equity_iatrf")
    pipe = event_pipes(nlp)["iatrf_decoder"]
    pipe.require_weights()
    shim_of(pipe.model).for_prediction().encoder.in_bfloat16 = in_bfloat16
    speed, docs = _timed(lambda some: list(nlp.pipe(some)), texts)
    return speed, [doc._.events for doc in docs]


def _timed(read: Callable[[list[str]], Result], texts: list[str]) -> tuple[float, Result]:
    """Documents a second, and what `read` returned."""
    read(texts[:WARM_UP])
    torch.cuda.synchronize()
    started = time.perf_counter()
    result = read(texts)
    torch.cuda.synchronize()
    return len(texts) / (time.perf_counter() - started), result


def training(data: Path) -> None:
    _train(data, "chfinann", "iatrf_decoder", "configs")


def transformers(data: Path) -> None:
    for corpus, component in TRANSFORMER_RUNS:
        _train(data, corpus, component, "configs/transformer")


def _train(data: Path, corpus: str, component: str, configs: str) -> None:
    settings = {"corpus": corpus, "folder": data, "component": component, "configs": configs, "gpu_id": 0}
    for step in ("convert", "configure", "fit", "evaluate"):
        started = time.perf_counter()
        command = [sys.executable, "-m", "spacy", "project", "run", step, "."]
        subprocess.run([*command, *(f"--vars.{key}={value}" for key, value in settings.items())], check=True)
        print(f"{corpus}, {configs}/{component}.cfg, {step}: {time.perf_counter() - started:.0f} s", flush=True)


CHECKS = {check.__name__: check for check in (tests, inference, training, transformers)}


def main(data: Path, only: Annotated[list[str] | None, Option(help=", ".join(CHECKS))] = None) -> None:
    """DATA has a folder for each corpus."""
    for name in only or CHECKS:
        CHECKS[name](data)


if __name__ == "__main__":
    run(main)
