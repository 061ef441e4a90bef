"""What several commands need."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from ..errors import EventxError
from ..formats.files import STANDARD_STREAM

Item = TypeVar("Item")


def show_progress(documents: Iterable[Item]) -> Iterable[Item]:
    # A log file gets a line now and then, and a quick run none.
    interval = 0.5 if sys.stderr.isatty() else 10
    return tqdm(documents, unit=" documents", leave=False, delay=interval, mininterval=interval)


def refuse_to_overwrite(output: Path, *inputs: Path) -> None:
    if output != STANDARD_STREAM and output.resolve() in {path.resolve() for path in inputs}:
        raise EventxError(f"{output}: is an input too, and would be lost. Choose another name for the output.")
