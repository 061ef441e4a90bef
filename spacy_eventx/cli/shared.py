"""What several commands need. A command imports spaCy only when it runs, and only if it must."""

import gc
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

from tqdm import tqdm
from typer import Option

from ..errors import EventxError
from ..formats.files import STANDARD_STREAM
from ..training.recipe import COMPONENTS

Item = TypeVar("Item")
GpuId = Annotated[int, Option("--gpu-id", "-g", help="The GPU to use, or -1 for the CPU.")]
ComponentName = Annotated[str | None, Option(help=f"One of {', '.join(COMPONENTS)}. Default: from the labels.")]
DocumentFolders = Annotated[
    list[Path] | None, Option("--documents", help="For a sheet of records: the folder of the documents that it names.")
]
ListedOnly = Annotated[
    bool, Option("--listed-only", help="Leave out documents that have no row. Default: they have no events.")
]

_LOG_SECONDS = 5


@cache
def import_spacy() -> None:
    """With the collector off, and then blind to it: it would go through spaCy's and PyTorch's objects many times."""
    gc.disable()
    try:
        import spacy  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()


def show_progress(documents: Iterable[Item]) -> Iterator[Item]:
    """A running count on a terminal. A log file gets a line now and then."""
    reported = time.monotonic()
    for count, document in enumerate(tqdm(documents, unit=" documents", leave=False, disable=None), 1):
        yield document
        if time.monotonic() - reported > _LOG_SECONDS and not sys.stderr.isatty():
            print(f"{count:,} documents so far", file=sys.stderr)
            reported = time.monotonic()


def refuse_to_overwrite(output: Path, *inputs: Path) -> None:
    if output != STANDARD_STREAM and output.resolve() in {path.resolve() for path in inputs}:
        raise EventxError(f"{output}: is an input too, and would be lost. Choose another name for the output.")


def use_gpu(gpu_id: int) -> None:
    if gpu_id < 0:
        return
    from thinc.api import require_gpu

    from ..bridge.devices import CPU, current_device

    try:
        require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise EventxError(
            f"--gpu-id {gpu_id}: {error}. An NVIDIA GPU needs CuPy: in a clone of spacy-eventx, run "
            'pip install ".[cuda12]" or ".[cuda13]", to match the CUDA version of your PyTorch.'
        ) from None
    if current_device() == CPU:
        print(f"--gpu-id {gpu_id}: the event components stay on the CPU, as they need CUDA.", file=sys.stderr)
