"""Having workers read the files that are costly to read. They are sent the bytes, since their disks may differ."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from logging.handlers import QueueHandler
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from ..documents.inputs import InputSettings, LoadedFile, Outcome, is_read_whole, load_file, read_inputs
from ..errors import EventxError

# Small files travel together, as a task costs about as much as reading one of them.
PARCEL_FILES = 16
PARCEL_BYTES = 1_000_000

Parcel = list[LoadedFile | EventxError]


class FileResult(NamedTuple):
    outcomes: list[Outcome]
    log: list[logging.LogRecord]


class Readers(Protocol):
    def capacity(self) -> int:
        """How many parcels may be held at once."""

    def submit_parcel(self, parcel: Parcel, settings: InputSettings) -> Future[list[FileResult] | None]:
        """The result is None if the worker would not read the files as this process does."""


def read_with(readers: Readers, files: Sequence[Path | EventxError], settings: InputSettings) -> Iterator[Outcome]:
    """What `read_inputs` yields and logs, in the same order."""
    loaded = (load_file(file, settings) for file in files if isinstance(file, Path) and is_read_whole(file, settings))
    results = _results(readers, _parcels(loaded), settings)
    for file in files:
        if isinstance(file, Path) and is_read_whole(file, settings):
            outcomes, log = next(results)
            for record in log:
                logging.getLogger(record.name).handle(record)
            yield from outcomes
        else:
            yield from read_inputs([file], settings)


def read_parcel(parcel: Parcel, settings: InputSettings) -> list[FileResult]:
    results = []
    for file in parcel:
        with _held_log() as log:
            results.append(FileResult(list(read_inputs([file], settings)), log))
    return results


def _parcels(files: Iterable[LoadedFile | EventxError]) -> Iterator[Parcel]:
    parcel: Parcel = []
    for file in files:
        parcel.append(file)
        size = sum(len(it.content) for it in parcel if isinstance(it, LoadedFile))
        if len(parcel) >= PARCEL_FILES or size >= PARCEL_BYTES:
            yield parcel
            parcel = []
    if parcel:
        yield parcel


def _results(readers: Readers, parcels: Iterable[Parcel], settings: InputSettings) -> Iterator[FileResult]:
    sent: deque[tuple[Parcel, Future[list[FileResult] | None]]] = deque()

    def take_first() -> list[FileResult]:
        parcel, future = sent.popleft()
        return future.result() or read_parcel(parcel, settings)

    for parcel in parcels:
        sent.append((parcel, readers.submit_parcel(parcel, settings)))
        while len(sent) >= readers.capacity():
            yield from take_first()
    while sent:
        yield from take_first()


@contextmanager
def _held_log() -> Iterator[list[logging.LogRecord]]:
    """The package's warnings, kept for the command to show. The list is filled when the block ends."""
    package = logging.getLogger(__name__.partition(".")[0])
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    before = package.handlers, package.propagate
    package.handlers, package.propagate = [QueueHandler(queue)], False
    records: list[logging.LogRecord] = []
    try:
        yield records
    finally:
        package.handlers, package.propagate = before
        records += (queue.get() for _ in range(queue.qsize()))
