"""What runs inside a Dask worker."""

import ctypes
import gc
import platform
from dataclasses import dataclass, field
from functools import cache, lru_cache
from threading import Lock
from uuid import uuid4

import torch

from ..documents.inputs import InputSettings
from ..documents.pdf import can_read_scans
from ..errors import EventxError
from .reading import FileResult, Parcel, read_parcel
from .runners import Batch, InProcess, Loader, PipelineFacts

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGEST_REUSED_BLOCK = 32 << 20  # bytes; glibc allows no more
_MOST_KEPT_FREE = 128 << 20

# A worker may have several threads, and neither memory zones nor calls of PDFium may overlap.
_one_at_a_time = Lock()


@dataclass(frozen=True)
class JobPipeline:
    """Equal only within one job, so that a worker that outlives a job does not serve the next with old weights."""

    load: Loader = field(compare=False)
    job: str = field(default_factory=lambda: uuid4().hex)


def describe(pipeline: JobPipeline) -> PipelineFacts:
    with _one_at_a_time:
        return _runner(pipeline).facts


def extract(pipeline: JobPipeline, expected: PipelineFacts, batch: Batch) -> Batch:
    with _one_at_a_time:
        runner = _runner(pipeline)
        if runner.facts != expected:
            raise EventxError(
                "The workers' pipelines differ. Each needs the same files and library versions, "
                "and the pipeline must not change while the job runs."
            )
        return runner.submit(batch).result()


def read(parcel: Parcel, settings: InputSettings, *, with_scans: bool) -> list[FileResult] | None:
    """None if only one of the command and this worker has the ocr extra, since the texts would differ."""
    with _one_at_a_time:
        return read_parcel(parcel, settings) if with_scans == can_read_scans() else None


@lru_cache(maxsize=2)  # two jobs may share a cluster
def _runner(pipeline: JobPipeline) -> InProcess:
    torch.set_num_threads(1)
    _reuse_freed_memory()
    _spare_imported_objects()
    return InProcess(pipeline.load)


@cache
def _spare_imported_objects() -> None:
    """Reading makes many objects, and each full collection would go through spaCy's and PyTorch's as well."""
    gc.freeze()


def _reuse_freed_memory() -> None:
    """Dask has glibc return freed memory at once. Every tensor is then paged in anew, which halves the speed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, _LARGEST_REUSED_BLOCK)
        mallopt(_TRIM_THRESHOLD, _MOST_KEPT_FREE)
