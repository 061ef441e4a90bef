"""The corpus reader: every document whole, tokenized or parsed once."""

from collections.abc import Callable
from pathlib import Path
from random import Random, getrandbits
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ..bridge.model import shim_of
from ..bundled import load_base
from ..errors import EventxError
from ..events import Document
from ..extension import annotate, is_annotated, to_document
from ..formats import read
from ..formats.docbin import read_docs
from ..pipeline.pipe import event_pipes
from ..pipeline.requirements import has_parse
from .languages import PARSING_BATCH
from .varying import Varier

_SEED_BITS = 32  # from the generator that `system.seed` has set

# spaCy builds the reader anew for initialising and for training, and calls it at every evaluation. So what was read
# belongs to the pipeline, and goes with it. Each file has its time of change and its examples.
_corpora: WeakKeyDictionary[Language, dict[tuple[Path, str | None], tuple[int, list[Example]]]] = WeakKeyDictionary()


def make_corpus(
    path: Path | None,
    base: str | None = None,
    variants: Path | None = None,
    repeats: int = 1,
    varied: float = 0.0,
    optional: bool = False,
) -> Callable[[Language], list[Example]]:
    """Read `path` (.jsonl or .spacy) `repeats` times an epoch, beside one pass over the augmented `variants`.

    In each epoch, the share `varied` of those documents gives way to new variations on them.
    Text that comes without a parse gets it from the pipeline `base`, if one is named.
    An `optional` corpus is empty if it has no path.
    """
    if path is None and optional:
        return lambda nlp: []
    if path is None:
        raise EventxError("The corpus has no path. Set --paths.train and --paths.dev.")

    def corpus(nlp: Language) -> list[Example]:
        examples = _cached(nlp, Path(path), base)
        # Labels and tables are learned from the real documents alone, before there are weights.
        is_training = all(shim_of(pipe.model).has_weights for pipe in event_pipes(nlp).values())
        epoch = _varied(nlp, examples, repeats, varied, base) if varied and is_training else examples * repeats
        return epoch + (_cached(nlp, Path(variants), base) if variants else [])

    return corpus


def read_examples(nlp: Language, path: Path, base: str | None = None) -> list[Example]:
    """The annotated documents. Each predicted Doc has the tokens and parse of its reference, but never its events."""
    references = [doc for doc in _read_docs(nlp, path, base) if is_annotated(doc)]
    if not references:
        raise EventxError(f'{path}: no document is annotated. Each line needs "events", which is [] if it has none.')
    return list(map(_example, references))


def _varied(nlp: Language, examples: list[Example], repeats: int, share: float, base: str | None) -> list[Example]:
    rng = Random(getrandbits(_SEED_BITS))
    documents = [to_document(example.reference) for example in examples]
    varier, kept, variations = Varier(documents), [], []
    for example, document in zip(examples * repeats, documents * repeats, strict=True):
        if rng.random() < share and (variation := varier.vary(document, rng)) != document:
            variations.append(variation)
        else:
            kept.append(example)
    return kept + list(map(_example, _annotated_docs(nlp, variations, base)))


def _cached(nlp: Language, path: Path, base: str | None) -> list[Example]:
    known, key = _corpora.setdefault(nlp, {}), (path.absolute(), base)
    modified = path.exists() and path.stat().st_mtime_ns
    if key not in known or known[key][0] != modified:
        known[key] = modified, read_examples(nlp, path, base)
    return known[key][1]


def _read_docs(nlp: Language, path: Path, base: str | None) -> list[Doc]:
    if base and path.suffix == ".spacy":
        docs = list(read_docs(path, nlp.vocab))
        if all(map(has_parse, docs)):
            return docs
    return _annotated_docs(nlp, list(read(path)), base)


def _annotated_docs(nlp: Language, documents: list[Document], base: str | None) -> list[Doc]:
    texts = (document.text for document in documents)
    tokenized = load_base(base).pipe(texts, batch_size=PARSING_BATCH) if base else map(nlp.make_doc, texts)
    if base:
        tokenized = DocBin(docs=tokenized).get_docs(nlp.vocab)
    return [annotate(doc, document) for doc, document in zip(tokenized, documents, strict=True)]


def _example(doc: Doc) -> Example:
    labels, doc.user_data = doc.user_data, {}  # or `copy` would spend most of its time on them
    copy = doc.copy()
    doc.user_data = labels
    copy.spans.clear()
    return Example(copy, doc)
