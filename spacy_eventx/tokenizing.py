"""Tokenizing long Chinese text in linear time.

spaCy's Chinese tokenizer copies the rest of the text at every token, so ten times the text takes it far more than ten
times as long.
"""

import re

from spacy.lang.zh import ChineseTokenizer
from spacy.language import Language
from spacy.tokens import Doc

_PIECE = 10_000
# Where no word goes on, best first. A piece never starts with whitespace, which belongs to the token before it.
_CUTS = [re.compile(pattern) for pattern in (r"\s(?=\S)", r"[。！？；，](?=\S)", r"(?s).(?=\S)")]


def make_doc(nlp: Language, text: str) -> Doc:
    if len(text) <= 2 * _PIECE or not isinstance(nlp.tokenizer, ChineseTokenizer):
        return nlp.make_doc(text)
    pieces, start = [], 0
    while start < len(text):
        cuts = (cut.search(text, start + _PIECE, start + 2 * _PIECE) for cut in _CUTS)
        end = next((found.end() for found in cuts if found), start + 2 * _PIECE)
        pieces.append(nlp.make_doc(text[start:end]))
        start = end
    tokens = [token for piece in pieces for token in piece]
    words, spaces = [token.text for token in tokens], [bool(token.whitespace_) for token in tokens]
    return Doc(nlp.vocab, words=words, spaces=spaces)
