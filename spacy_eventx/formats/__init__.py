"""Reading labelled documents in public formats, and writing event JSON Lines."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import EventxError
from ..events import Document
from .corpora import chfinann, duee, fewfc, gtt, maven, textee  # noqa: F401 (importing registers them)
from .eventx import read_eventx
from .files import create, suffix_of
from .json_values import write_values
from .placing import EMPTY, Report, without_empty_values
from .registry import converters
from .tools import brat, doccano, inception, label_studio, prodigy  # noqa: F401

converters.register("eventx", func=read_eventx)


def converter_names() -> list[str]:
    return sorted(converters.get_all())


def read(path: str | Path, format: str = "eventx", **settings: Any) -> Iterator[Document]:
    """Stream the documents of a file, gzipped or not. A `.spacy` file counts as `eventx`.

    Labels that could not be placed are logged once the file has been read. `settings` go to the format's converter.
    Those of annotation tools take `event_types`, `record_type` and `annotator`.
    """
    path = Path(path)
    if format not in converters:
        raise EventxError(f"Unknown format {format!r}. Choose from: {', '.join(converter_names())}.")
    if format == "eventx" and suffix_of(path) == ".spacy":
        from .docbin import read_docbin

        yield from read_docbin(path)
        return
    report = Report()
    documents = converters.get(format)(path, report, **settings)
    yield from (without_empty_values(document) if report.counts[EMPTY] else document for document in documents)
    report.log(path)


def write(path: str | Path, documents: Iterable[Document], format: str = "eventx") -> None:
    """Write event JSON Lines, gzipped if the name ends in `.gz`. After an error the path is as it was.

    The format `label-studio` writes pre-annotated tasks instead, and their labelling config beside them.
    """
    if format == label_studio.FORMAT:
        label_studio.write_tasks(Path(path), documents)
        return
    if format != "eventx":
        raise EventxError(f"The format {format!r} cannot be written. Choose from: eventx, {label_studio.FORMAT}.")
    with create(Path(path)) as stream:
        write_values(stream, (document.to_dict() for document in documents))
