"""spaCy's own `.spacy` files."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import EventxError
from ..events import Document
from ..extension import to_document
from .files import create, open_bytes


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a file, with their tokens, parse and events."""
    with open_bytes(path) as stream:
        data = stream.read()
    try:
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(vocab)
    except (ValueError, KeyError, TypeError, zlib.error):
        raise EventxError(f"{path}: is not a DocBin file, or is damaged.") from None


def read_docbin(path: Path) -> Iterator[Document]:
    for number, doc in enumerate(read_docs(path, Vocab()), 1):
        yield to_document(doc, f"{path}, document {number}")


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    with create(path) as stream:
        docbin = DocBin(store_user_data=True)
        for number, doc in enumerate(docs, 1):
            try:
                docbin.add(doc)
            except (OverflowError, ValueError) as error:
                raise EventxError(f"{path}: cannot hold the id or other keys of document {number}: {error}.") from None
        stream.write(docbin.to_bytes())
