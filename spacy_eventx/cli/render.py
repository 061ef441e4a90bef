"""`eventx render`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import formats
from ..errors import EventxError
from ..formats.files import STANDARD_STREAM
from ..rendering.page import check_page_name, make_page
from .shared import refuse_to_overwrite


def render(
    events: Annotated[Path, Argument(help="Event JSON Lines or .spacy, or - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", help="The .html file to write.")] = STANDARD_STREAM,
    gold: Annotated[Path | None, Option(help="Labels for some or all of the documents, to compare with.")] = None,
) -> None:
    """Write a page in which to check and correct the events beside their text."""
    refuse_to_overwrite(output, *filter(None, (events, gold)))
    check_page_name(output)
    if events == gold == STANDARD_STREAM:
        raise EventxError("Standard input (-) can be read only once.")
    title = None if events == STANDARD_STREAM else events.name
    make_page(list(formats.read(events)), list(formats.read(gold)) if gold else None, title).save(output)
