"""Timing a feature at a usual size and at ten times that, from Python and from the command line."""

import gc
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.speed.processes import run_module
from benchmarks.tables import print_table

GROWTH = 10


class Job(NamedTuple):
    call: Callable[[], object]
    command: Sequence[str | Path]  # the words after `eventx`


class Feature(NamedTuple):
    name: str
    size: int
    unit: str
    prepare: Callable[[Path, int], Job]  # writes input of a size into an empty folder


def print_growth(features: Iterable[Feature], only: str = "", *, commands: bool = True) -> None:
    """In CPU time. `only` is a part of the names of the features to time."""
    header = ["Feature", "Usual size", "Python, ms", f"{GROWTH} times, ms", "Ratio"]
    header += ["Command, s", f"{GROWTH} times, s"] * commands
    print_table(header, (_row(feature, commands) for feature in features if only in feature.name))


def _row(feature: Feature, commands: bool) -> list[str]:
    calls: list[float] = []
    runs = []
    for size in (feature.size, GROWTH * feature.size):
        with TemporaryDirectory() as scratch:
            job = feature.prepare(Path(scratch), size)
            if not calls:
                job.call()  # which pays for imports
            calls.append(_seconds(job.call))
            if commands:
                runs.append(run_module("spacy_eventx", *job.command).cpu_seconds)
    figures = [*(f"{1000 * it:,.0f}" for it in calls), f"{calls[1] / calls[0]:.0f}", *(f"{it:.1f}" for it in runs)]
    return [feature.name, f"{feature.size:,} {feature.unit}", *figures]


def _seconds(call: Callable[[], object]) -> float:
    gc.freeze()  # or a collection would now and then go through all of PyTorch
    started = time.process_time()
    call()
    return time.process_time() - started
