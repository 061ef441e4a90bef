"""Reading labelled documents in public formats, and writing event JSON Lines."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..errors import EventxError
from ..events import Document
from .chfinann import read_chfinann
from .docbin import read_docbin
from .eventx import read_eventx
from .files import create, suffix_of
from .json_values import write_values

READERS: dict[str, Callable[[Path], Iterator[Document]]] = {
    "eventx": read_eventx,
    "chfinann": read_chfinann,
}


def read(path: str | Path, format: str = "eventx") -> Iterator[Document]:
    """Stream the documents of a file, gzipped or not. A `.spacy` file counts as `eventx`."""
    path = Path(path)
    if format not in READERS:
        raise EventxError(f"Unknown format {format!r}. Choose from: {', '.join(READERS)}.")
    if format == "eventx" and suffix_of(path) == ".spacy":
        return read_docbin(path)
    return READERS[format](path)


def write(path: str | Path, documents: Iterable[Document]) -> None:
    """Write event JSON Lines, gzipped if the name ends in `.gz`. After an error the path is as it was."""
    with create(Path(path)) as stream:
        write_values(stream, (document.to_dict() for document in documents))
