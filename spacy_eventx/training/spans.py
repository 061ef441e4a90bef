"""Windows for spacy-transformers that cannot overflow. Its own count tokens, and lose the tail of a long window."""

from collections.abc import Callable, Iterable

import numpy as np
from spacy.tokens import Doc, Span


def make_bounded_spans(size: int = 500, overlap: int = 100) -> Callable[[Iterable[Doc]], list[list[Span]]]:
    """Windows of at most `size` bytes of UTF-8. No tokenizer makes more word pieces of a text than it has bytes."""

    def spans_of(doc: Doc) -> list[Span]:
        reach = np.cumsum([0, *(len(token.text_with_ws.encode("utf-8", "replace")) for token in doc)])
        spans: list[Span] = []
        start = end = 0
        while end < len(doc):
            start = max(start, int(reach.searchsorted(reach[end + 1] - size)))  # always room for the next token
            end = max(end + 1, int(reach.searchsorted(reach[min(start, end)] + size, "right")) - 1)
            spans.append(doc[min(start, end - 1) : end])
            start = int(reach.searchsorted(reach[end] - overlap))
        return spans

    return lambda docs: [spans_of(doc) for doc in docs]
