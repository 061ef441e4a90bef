"""`eventx init`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..training.encoders import EncoderChoice
from ..training.sheets.texts import Texts
from .console import command_to_type
from .shared import ComponentName, DocumentFolders, ListedOnly, import_spacy


def init(
    folder: Annotated[Path, Argument(help="A new folder for the project.")],
    train: Annotated[Path, Option(help="Event JSON Lines to learn from, or a .csv, .tsv or .xlsx sheet.")],
    dev: Annotated[Path | None, Option(help="Other labels, for scoring. Default: a part of --train, or none.")] = None,
    documents: DocumentFolders = None,
    listed_only: ListedOnly = False,
    schema: Annotated[
        str | None, Option(help="Types and roles in English words, to start from: a YAML or JSON file, or a ready one.")
    ] = None,
    component: ComponentName = None,
    lang: Annotated[str | None, Option(help="The texts' language, such as en or zh. Default: from the texts.")] = None,
    base: Annotated[str | None, Option(help="A pipeline that tags and parses. Default: spaCy's small one.")] = None,
    start_from: Annotated[str | None, Option("--from", help="A bundled model or saved pipeline to start from.")] = None,
    transformer: Annotated[str | None, Option(help="A Hugging Face model to fine-tune as the encoder.")] = None,
    encoder: Annotated[
        str | None,
        Option(help="A BERT's folder or hub name, or none. Default: a bundled model, where one fits."),
    ] = None,
    encoder_layers: Annotated[int | None, Option(min=1, help="Keep only the encoder's first layers.")] = None,
) -> None:
    """Write a spaCy project that trains a component on your own labels."""
    import_spacy()
    from ..training.project import write_project

    project = write_project(
        folder,
        component=component,
        lang=lang,
        train=train,
        dev=dev,
        texts=Texts(documents or (), listed_only),
        base=base,
        start_from=start_from,
        transformer=transformer,
        encoder=EncoderChoice(encoder, encoder_layers),
        schema=schema,
    )
    for note in project.notes:
        typer.echo(note, err=True)
    schedule = project.recipe.schedule
    command = command_to_type(["python", "-m", "spacy", "project", "run", "train", str(folder)])
    typer.echo(
        f"Wrote {folder}: {schedule.steps:,} steps of {schedule.batch_size} documents. Train with:\n  {command}",
        err=True,
    )
