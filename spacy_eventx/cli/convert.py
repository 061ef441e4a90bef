"""`eventx convert`."""

from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from .. import formats
from ..errors import EventxError
from ..formats.files import suffix_of
from ..formats.recognising import TOOLS
from ..formats.tools import label_studio
from ..jobs.outputs import format_of, write_outcomes
from ..training.sheets.grids import is_sheet
from ..training.sheets.texts import Texts
from .shared import DocumentFolders, ListedOnly, import_spacy, refuse_to_overwrite, show_progress

_FORMAT_HELP = f"One of {', '.join(formats.converter_names())}."


class Tool(StrEnum):
    LABEL_STUDIO = label_studio.FORMAT


def convert(
    input: Annotated[Path, Argument(help="A labelled file, gzipped or not. For a tool, also a folder or an archive.")],
    output: Annotated[Path, Argument(help="A .jsonl, .spacy, .csv or .xlsx file, or - for standard output.")],
    format: Annotated[str, Option("--format", "-f", help=_FORMAT_HELP)] = "eventx",
    lang: Annotated[str, Option(help="For .spacy: the language whose tokenizer is used.")] = "xx",
    base: Annotated[str | None, Option(help="For .spacy: a pipeline that tokenizes and parses instead.")] = None,
    to: Annotated[Tool | None, Option(help="Write tasks with pre-annotations, and their labelling config.")] = None,
    event_types: Annotated[str | None, Option(help="For a tool: the labels that mark triggers, with commas.")] = None,
    record_type: Annotated[str | None, Option(help="For a tool: each text's spans are a record of this type.")] = None,
    annotator: Annotated[str | None, Option(help="For a tool: read only this person's labels.")] = None,
    folders: DocumentFolders = None,
    listed_only: ListedOnly = False,
) -> None:
    """Convert a corpus or an annotation tool's export to event JSON Lines, a DocBin, a table or tasks to label."""
    refuse_to_overwrite(output, input)
    types = event_types and [name.strip() for name in event_types.split(",")]
    given = {"event_types": types, "record_type": record_type, "annotator": annotator}
    settings = {name: value for name, value in given.items() if value}
    if settings and format not in TOOLS:
        raise EventxError(f"--event-types, --record-type and --annotator need --format {' or '.join(TOOLS)}.")
    if folders or (is_sheet(input) and format == "eventx"):
        from ..training.sheets.corpus import read_labelled

        files, notes = read_labelled([input], Texts(folders or (), listed_only))
        echo("\n".join(notes), err=True)
        documents = iter(files[input])
    else:
        documents = show_progress(formats.read(input, format, **settings))
    if (first := next(documents, None)) is None:
        raise EventxError(f"{input}: holds no documents.")
    documents = chain([first], documents)
    if suffix_of(output) == ".spacy" and not to:
        import_spacy()
        from ..formats.docbin import write_docs
        from ..training.doc_making import make_docs
        from ..training.languages import load_language

        write_docs(output, make_docs(load_language(None if base else lang, base), documents))
    elif base:
        raise EventxError(f"{output}: only a .spacy file can hold the parse that --base makes.")
    elif to:
        refuse_to_overwrite(config := label_studio.config_path(output), input)
        formats.write(output, documents, to)
        echo(f"Paste {config} into the project's labelling interface, then import {output}.", err=True)
    else:
        write_outcomes(output, documents, format_of(output))
