"""Running a recipe as a command."""

import sys
from collections.abc import Callable

import typer

from spacy_eventx import EventxError


def run(main: Callable[..., None]) -> None:
    try:
        typer.run(main)
    except EventxError as error:
        sys.exit(f"Error: {error}")
