"""`eventx render`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import formats, rendering
from ..formats.files import STANDARD_STREAM
from .shared import refuse_to_overwrite


def render(
    events: Annotated[Path, Argument(help="Event JSON Lines or .spacy, or - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", help="The .html file to write.")] = STANDARD_STREAM,
    gold: Annotated[Path | None, Option(help="Labels for the same documents, to compare with.")] = None,
) -> None:
    """Write a page that shows the events beside their text."""
    refuse_to_overwrite(output, *filter(None, (events, gold)))
    rendering.render(formats.read(events), gold=formats.read(gold) if gold else None).save(output)
