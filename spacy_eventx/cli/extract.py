"""`eventx extract`."""

import io
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm
from typer import Argument, Option

from .. import extraction
from ..bundled import load
from ..errors import EventxError
from ..formats.files import STANDARD_STREAM
from ..formats.inputs import InputFormat, InputSettings, Outcome, list_files, read_inputs
from ..outputs import OutputFormat, format_of, write_outcomes
from .shared import GpuId, refuse_to_overwrite, show_progress, use_gpu


def extract(
    pipeline: Annotated[str, Argument(help="A bundled model's name, a pipeline's folder or an installed package.")],
    inputs: Annotated[
        list[Path] | None,
        Argument(help="Text, PDF, JSON Lines, CSV or .spacy files, folders, or - for standard input.", readable=False),
    ] = None,
    output: Annotated[Path, Option("--output", "-o", help="A .jsonl, .csv or .xlsx file.")] = STANDARD_STREAM,
    input_format: Annotated[InputFormat | None, Option(help="Overrides the inputs' suffixes.")] = None,
    output_format: Annotated[OutputFormat | None, Option(help="Overrides the output's suffix.")] = None,
    text_column: Annotated[str | None, Option(help="The CSV column that holds the text.")] = None,
    encoding: Annotated[str | None, Option(help="The inputs' encoding, if it is not recognised.")] = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find the events in documents.

    A document that cannot be read is reported and left out, and the exit status is then 1.
    """
    if not inputs and sys.stdin.isatty():
        raise EventxError("Name a file or a folder to read, or pipe text in.")
    inputs = inputs or [STANDARD_STREAM]
    if inputs.count(STANDARD_STREAM) > 1:
        raise EventxError("Standard input (-) can be read only once.")
    refuse_to_overwrite(output, *inputs)
    format = output_format or format_of(output)
    _check_encoding(encoding)
    files = list_files(inputs, exclude=output)

    use_gpu(gpu_id)
    # Standard output is for the data, whatever a pipeline prints as it loads.
    with redirect_stdout(sys.stderr):
        nlp = load(pipeline)
        extraction.check_pipeline(nlp, pipeline)
    settings = InputSettings(format=input_format, encoding=encoding, text_column=text_column, max_length=nlp.max_length)
    outcomes = extraction.extract(nlp, read_inputs(files, settings))

    tally: Counter[str] = Counter()
    write_outcomes(output, _reported(show_progress(outcomes), tally), format)
    typer.echo(", ".join(f"{name}: {tally[name]:,}" for name in ("documents", "events", "failed")), err=True)
    if tally["failed"]:
        raise typer.Exit(1)


def _reported(outcomes: Iterable[Outcome], tally: Counter[str]) -> Iterator[Outcome]:
    for outcome in outcomes:
        if isinstance(outcome, EventxError):
            tqdm.write(f"Error: {outcome}", file=sys.stderr)
            tally["failed"] += 1
        else:
            tally.update(documents=1, events=len(outcome.events or ()))
        yield outcome
    if tally["failed"] and not tally["documents"]:
        raise typer.Exit(1)  # before the output is moved into place, so that an earlier result survives


def _check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    except LookupError:
        raise EventxError(f"Unknown encoding {encoding!r}. Examples: utf-8, gb18030, utf-16, cp1252.") from None
