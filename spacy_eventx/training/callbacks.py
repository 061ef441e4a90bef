"""Saving a trained component together with the pipeline that parsed its corpus."""

from collections.abc import Callable
from functools import cache

from spacy.language import Language

from ..bundled import load_base


def make_append_to_base(base: str) -> Callable[[Language], Language]:
    """For `training.before_to_disk`.

    Training runs on a corpus that was parsed once, with no parser in the pipeline. What is saved is `base`, with
    its own tokenizer, and then the trained components, so it runs on raw text.
    """

    @cache
    def assemble(trained: Language) -> Language:
        nlp = load_base(base)
        if not nlp.vocab.vectors.size and trained.vocab.vectors.size:
            nlp.vocab.vectors = trained.vocab.vectors
        for name in trained.pipe_names:
            nlp.add_pipe(name, source=trained)
        return nlp

    def append_to_base(trained: Language) -> Language:
        nlp = assemble(trained)
        nlp.meta.update({key: trained.meta[key] for key in ("name", "version", "description")})
        nlp.meta["performance"] = trained.meta.get("performance", {})
        return nlp

    return append_to_base
