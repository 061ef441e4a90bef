"""What a job needs from the place where its batches run, and the simplest such place: this process."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from spacy.language import Language

from ..bridge.devices import DeviceChoice
from ..documents.inputs import InputSettings, Outcome, read_inputs
from ..errors import EventxError
from .extraction import WARM_UP_CHARACTERS, count_characters, extract_batch
from .fingerprint import fingerprint

Batch = list[Outcome]
Loader = Callable[[], Language]


@dataclass(frozen=True)
class PipelineFacts:
    fingerprint: str
    max_length: int


class Runner(Protocol):
    facts: PipelineFacts

    def capacity(self) -> int:
        """How many batches may be held at once."""

    def read(self, files: Sequence[Path | EventxError], settings: InputSettings) -> Iterator[Outcome]: ...

    def submit(self, batch: Batch) -> Future[Batch]: ...


class InProcess:
    """Standard output is for the data, so whatever the pipeline prints goes to standard error."""

    def __init__(self, load: Loader):
        began = time.time()
        with redirect_stdout(sys.stderr):
            self._nlp = load()
        self._device = DeviceChoice()  # made by `load`; Dask runs each batch in a context of its own
        self._characters_read = 0
        self.facts = PipelineFacts(fingerprint(self._nlp, began), self._nlp.max_length)

    def capacity(self) -> int:
        return 1

    def read(self, files: Sequence[Path | EventxError], settings: InputSettings) -> Iterator[Outcome]:
        return read_inputs(files, settings)

    def submit(self, batch: Batch) -> Future[Batch]:
        self._characters_read += count_characters(batch)
        with redirect_stdout(sys.stderr), self._device.applied():
            return finished(extract_batch(self._nlp, batch, keep_words=self._characters_read <= WARM_UP_CHARACTERS))


def finished(outcomes: Batch) -> Future[Batch]:
    future: Future[Batch] = Future()
    future.set_result(outcomes)
    return future
