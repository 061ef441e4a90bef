"""Public corpora with a model-written schema for each."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.schemas.genia import read_genia
from benchmarks.schemas.wikievents import read_wikievents
from recipes.corpora import CORPORA, find_split
from spacy_eventx import Document, formats
from spacy_eventx.formats.worded_schema import WordedSchema, read_schema

SCHEMAS = ("wikievents", "phee", "maintie", "genia2013")


def read_corpus(data: Path, name: str, split: str) -> tuple[WordedSchema, list[Document]]:
    """The schema, and the documents with only the schema's types and roles."""
    schema, documents = read_schema(Path(__file__).with_name(f"{name}.yaml")), list(_read(data / name, split))
    for document in documents:
        document.events = [
            replace(event, arguments=[it for it in event.arguments if it.role in schema[event.type]["roles"]])
            for event in document.events or ()
            if event.type in schema
        ]
    return schema, documents


def _read(folder: Path, split: str) -> Iterator[Document]:
    if folder.name == "genia2013":
        return read_genia(folder, split)
    path = find_split(folder, split)
    return read_wikievents(path) if folder.name == "wikievents" else formats.read(path, CORPORA[folder.name].format)
