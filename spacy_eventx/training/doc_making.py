"""Labelled documents as the Docs that a `.spacy` file holds."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import EventxError
from ..events import Document
from ..extension import annotate
from ..jobs.extraction import check_length
from ..text.tokenizing import make_doc


def make_docs(nlp: Language, documents: Iterable[Document]) -> Iterator[Doc]:
    def tokenized(document: Document) -> tuple[Doc, Document]:
        if isinstance(error := check_length(document, nlp.max_length), EventxError):
            raise error
        return make_doc(nlp, document.text), document

    for doc, document in nlp.pipe(map(tokenized, documents), as_tuples=True, batch_size=32):
        if doc.text != document.text:
            raise EventxError(f"{document.origin}: the tokenizer changes this text. Leave out --lang and --base.")
        yield annotate(doc, document)
