"""Running batches on Dask workers: local ones that start with the job, or those of a scheduler."""

import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from ..documents.inputs import InputSettings, LoadedFile, Outcome
from ..documents.pdf import can_read_scans
from ..errors import EventxError
from ..events import Document
from . import worker
from .reading import FileResult, Parcel, read_with
from .runners import Batch, Loader

try:
    import dask
    from distributed import Client, KilledWorker, LocalCluster
    from distributed.utils import silence_logging_cmgr
except ImportError:
    raise EventxError(
        '--workers and --scheduler need an extra. In a clone of spacy-eventx, run: pip install ".[cluster]"'
    ) from None

logger = logging.getLogger(__name__)

# One runs and one waits. The third lets a worker go on while an earlier batch holds up the output.
BATCHES_PER_WORKER = 3

Result = TypeVar("Result")

_LOOPBACK = "127.0.0.1"
_LOCAL_SETTINGS = {
    "distributed.worker.profile.enabled": False,
    # Only the dashboard reads these, and at their usual rates they take a twentieth of a core.
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}
_RECOUNT_SECONDS = 5


class DaskRunner:
    def __init__(self, client: Client, load: Loader):
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._pipeline = worker.JobPipeline(load)
        if not client.nthreads():
            logger.warning("The scheduler has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        # All workers load at once, and a pipeline that cannot be loaded fails before any document is read.
        loading = [
            client.submit(worker.describe, self._pipeline, workers=[address], allow_other_workers=True, pure=False)
            for address in client.nthreads()
        ]
        self.facts = client.gather(loading)[0]
        self._workers, self._counted = len(loading), time.monotonic()

    def capacity(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # workers may join or leave
            self._workers, self._counted = len(self._client.nthreads()), time.monotonic()
        return BATCHES_PER_WORKER * max(self._workers, 1)

    def read(self, files: Sequence[Path | EventxError], settings: InputSettings) -> Iterator[Outcome]:
        return read_with(self, files, settings)

    def submit_parcel(self, parcel: Parcel, settings: InputSettings) -> Future[list[FileResult] | None]:
        origin = next((str(file.path) for file in parcel if isinstance(file, LoadedFile)), "")
        return self._submit(partial(worker.read, parcel, settings, with_scans=can_read_scans()), origin)

    def submit(self, batch: Batch) -> Future[Batch]:
        origin = next((item.origin for item in batch if isinstance(item, Document)), "")
        return self._submit(partial(worker.extract, self._pipeline, self.facts, batch), origin)

    def _submit(self, task: partial[Result], origin: str) -> Future[Result]:
        """The task holds its arguments, which would otherwise be searched for Dask's own objects."""
        # The key is all that comes back of a task that kills its workers.
        key = (task.func.__name__, origin.encode("utf-8", "backslashreplace").decode(), uuid4().hex)
        return self._executor.submit(task, key=key)


@contextmanager
def dask_runner(load: Loader, *, workers: int | None = None, scheduler: str | None = None) -> Iterator[DaskRunner]:
    with ExitStack() as stack:
        # Dask logs tracebacks of its own on every unplanned stop. What ends a job also arrives as an exception.
        stack.enter_context(silence_logging_cmgr(logging.CRITICAL))
        cluster = scheduler or stack.enter_context(local_cluster(workers or 1))
        try:
            client = stack.enter_context(Client(cluster, set_as_default=False))
        except (OSError, ValueError, RuntimeError) as error:
            raise EventxError(f"Cannot connect to the scheduler at {cluster}: {error}") from None
        try:
            yield DaskRunner(client, load)
        except KilledWorker as error:
            work = f"near {error.task[1]}" if isinstance(error.task, tuple) else "while loading the pipeline"
            raise EventxError(f"Workers died again and again {work}. If memory ran out, use fewer of them.") from None
        except Exception as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise EventxError("The connection to the scheduler was lost.") from None
            raise


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    with (
        dask.config.set(_LOCAL_SETTINGS),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            memory_limit=0,  # with a limit, a worker whose model exceeds its share would pause for ever
            host=_LOOPBACK,
            security=True,  # whoever reaches a Dask port can run code, so throwaway keys keep other users out
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},  # it opens this port even with no dashboard
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster
