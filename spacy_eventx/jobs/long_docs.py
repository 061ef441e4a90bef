"""Running a pipeline over a long Doc. spaCy's `tok2vec` holds about 15 KB a token while it runs, so it gets pieces."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.pipeline import Tok2Vec
from spacy.tokens import Doc

PIECE = 4_000  # tokens
AT_ONCE = 2_000  # tokens of shorter Docs, on average
MARGIN = 100  # far more than a convolutional encoder sees, so the vectors are those of the whole Doc


def process(nlp: Language, docs: list[Doc]) -> Iterable[Doc]:
    if all(len(doc) <= PIECE for doc in docs):
        size = {"batch_size": max(AT_ONCE * len(docs) // max(sum(map(len, docs)), 1), 1)}
        return nlp.pipe(docs, component_cfg={name: size for name, pipe in nlp.pipeline if isinstance(pipe, Tok2Vec)})
    for _, pipe in nlp.pipeline:
        docs = [_embed(pipe, doc) if isinstance(pipe, Tok2Vec) and len(doc) > PIECE else pipe(doc) for doc in docs]
    return docs


def _embed(pipe: Tok2Vec, doc: Doc) -> Doc:
    parts = []
    for start in range(0, len(doc), PIECE):
        before = min(start, MARGIN)
        (vectors,) = pipe.predict([doc[start - before : start + PIECE + MARGIN].as_doc()])
        parts.append(vectors[before : before + PIECE])
    pipe.set_annotations([doc], [pipe.model.ops.xp.concatenate(parts)])
    return doc
