"""`eventx extract`."""

import io
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from tqdm import tqdm
from typer import Argument, Option

from ..bundled import BUNDLED, ENGLISH_MODEL, load
from ..documents.inputs import InputFormat, InputSettings, Outcome, list_files
from ..errors import EventxError
from ..events import GOLD_KEY, Document
from ..formats.files import STANDARD_STREAM, is_replaceable
from ..formats.worded_schema import WordedSchema, read_schema
from ..jobs.outputs import OutputFormat, format_of, write_outcomes
from ..rendering.terminal import inert
from ..text.day_of_writing import read_day
from .shared import GpuId, import_spacy, refuse_to_overwrite, show_progress, use_gpu

if TYPE_CHECKING:
    from spacy.language import Language

    from ..jobs.runners import Runner


def extract(
    pipeline: Annotated[str, Argument(help="A bundled model's name, a pipeline's folder or an installed package.")],
    inputs: Annotated[
        list[Path] | None,
        Argument(
            help="Text, Markdown, HTML, PDF, Word, Excel, CSV, JSON Lines or .spacy files, folders, "
            "or - for standard input.",
            readable=False,
        ),
    ] = None,
    output: Annotated[Path, Option("--output", "-o", help="A .jsonl, .csv or .xlsx file.")] = STANDARD_STREAM,
    schema: Annotated[
        str | None, Option(help="Event types and roles in words: a YAML or JSON file, or business_news.")
    ] = None,
    input_format: Annotated[InputFormat | None, Option(help="Overrides the inputs' suffixes.")] = None,
    output_format: Annotated[OutputFormat | None, Option(help="Overrides the output's suffix.")] = None,
    text_column: Annotated[str | None, Option(help="The CSV column that holds the text.")] = None,
    encoding: Annotated[str | None, Option(help="The inputs' encoding, if it is not recognised.")] = None,
    date: Annotated[
        str | None,
        Option(help='The day of writing, such as 2020-03-03, of documents that have no "date" of their own.'),
    ] = None,
    gpu_id: GpuId = -1,
    workers: Annotated[int | None, Option(min=1, help="Share the work among this many local processes.")] = None,
    scheduler: Annotated[str | None, Option(help="Share the work among a Dask scheduler's workers.")] = None,
) -> None:
    """Find the events in documents.

    A terminal shows readable records. A pipe or a file gets JSON Lines, unless you ask for another format.
    A document that cannot be read is reported and left out, and the exit status is then 1.
    A job with --output that was interrupted resumes when the same command is run again.
    """
    if workers and scheduler:
        raise typer.BadParameter("Give --workers or --scheduler, not both: a scheduler has workers of its own.")
    day = read_day(date)
    if date is not None and day is None:
        raise typer.BadParameter(f"{date!r} is not a day. Write it as 2020-03-03.", param_hint="--date")
    if not inputs and sys.stdin.isatty():
        raise EventxError("Name a file or a folder to read, or pipe text in.")
    inputs = inputs or [STANDARD_STREAM]
    if inputs.count(STANDARD_STREAM) > 1:
        raise EventxError("Standard input (-) can be read only once.")
    refuse_to_overwrite(output, *inputs)
    is_terminal = output == STANDARD_STREAM and sys.stdout.isatty()
    format = output_format or (OutputFormat.TEXT if is_terminal else format_of(output))
    _check_encoding(encoding)
    load_pipeline = partial(_load, gpu_id=gpu_id, schema=None if schema is None else read_schema(schema))
    files = list_files(inputs, exclude=output)

    import_spacy()
    from ..jobs.dates import with_line_dates
    from ..jobs.job import run_job
    from ..jobs.journal import open_journal

    tally = Counter(documents=0, events=0, failed=0)
    with ExitStack() as stack:
        runner = stack.enter_context(_start(load_pipeline, pipeline, workers, scheduler))
        facts = runner.facts
        journal = stack.enter_context(open_journal(output, facts.fingerprint)) if is_replaceable(output) else None
        settings = InputSettings(
            format=input_format, encoding=encoding, text_column=text_column, max_length=facts.max_length
        )
        documents = with_line_dates(runner.read(files, settings), day)
        outcomes = run_job(runner, map(_with_empty_gold, documents), journal)
        write_outcomes(journal.draft if journal else output, _reported(show_progress(outcomes), tally), format)
    if journal and journal.restored:
        tally["resumed"] = journal.restored
    typer.echo(", ".join(f"{name}: {count:,}" for name, count in tally.items()), err=True)
    if tally["failed"]:
        raise typer.Exit(1)


def _start(
    load_pipeline: Callable[[str], "Language"], pipeline: str, workers: int | None, scheduler: str | None
) -> AbstractContextManager["Runner"]:
    from ..jobs.runners import InProcess

    if not (workers or scheduler):
        return nullcontext(InProcess(partial(load_pipeline, pipeline)))
    from ..jobs.dask_runner import dask_runner

    if scheduler and pipeline not in BUNDLED and Path(pipeline).is_dir():
        pipeline = str(Path(pipeline).absolute())  # a scheduler's workers were started in folders of their own
    return dask_runner(partial(load_pipeline, pipeline), workers=workers, scheduler=scheduler)


def _load(pipeline: str, *, gpu_id: int, schema: WordedSchema | None) -> "Language":
    from ..jobs.extraction import check_pipeline

    use_gpu(gpu_id)
    nlp = load(pipeline)
    check_pipeline(nlp, pipeline)
    if schema:
        detectors = [name for name, factory in nlp.pipe_factories.items() if factory == "mcted_detector"]
        if len(detectors) != 1:
            raise EventxError(f"--schema needs a pipeline with one mcted_detector, such as {ENGLISH_MODEL}.")
        nlp.get_pipe(detectors[0]).follow(schema)  # type: ignore[attr-defined]
    return nlp


def _with_empty_gold(item: Outcome) -> Outcome:
    """An empty list of events is a label too, against which the page can mark false records."""
    if isinstance(item, Document) and item.events == [] and GOLD_KEY not in item.extra:
        return replace(item, extra=item.extra | {GOLD_KEY: []})
    return item


def _reported(outcomes: Iterable[Outcome], tally: Counter[str]) -> Iterator[Outcome]:
    for outcome in outcomes:
        if isinstance(outcome, EventxError):
            tqdm.write(f"Error: {inert(str(outcome))}", file=sys.stderr)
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
