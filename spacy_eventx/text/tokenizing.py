"""Tokenizing Chinese text in linear time.

spaCy's Chinese tokenizer copies the rest of the text at every token, so ten times the text takes it far more than ten
times as long.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.lang.zh import ChineseTokenizer, Segmenter
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from .word_segmenting import cut_runs

_FEW_TOKENS = 100
_WHITESPACE = re.compile(r"(\s+)")

_texts: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()  # of the Docs that were made here


class CharacterTokenizer(DummyTokenizer):
    """The tokens of `spacy.blank("zh")`, sooner."""

    def __init__(self, vocab: Vocab):
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        return _doc_of(self.vocab, text, iter)


class LinearChineseTokenizer(ChineseTokenizer):
    """spaCy's own in all but speed: it gives the same tokens, and stores the same files."""

    def __call__(self, text: str) -> Doc:
        if self.segmenter == Segmenter.char:
            return _doc_of(self.vocab, text, iter)
        if self.segmenter == Segmenter.pkuseg and self.pkuseg_seg:
            return _doc_of(self.vocab, text, partial(cut_runs, self.pkuseg_seg))
        if self.segmenter == Segmenter.jieba and self.jieba_seg:
            return _doc_of(self.vocab, text, partial(map, self.jieba_seg.cut))
        return super().__call__(text)  # which explains what is missing


def make_character_tokenizer() -> Callable[[Language], CharacterTokenizer]:
    return lambda nlp: CharacterTokenizer(nlp.vocab)


def tokenize_in_linear_time(nlp: Language) -> Language:
    """The tokenizer stays the same object, with its settings and its dictionary. A user's own class is left alone."""
    if type(nlp.tokenizer) is ChineseTokenizer:
        nlp.tokenizer.__class__ = LinearChineseTokenizer
    return nlp


def make_doc(nlp: Language, text: str) -> Doc:
    return tokenize_in_linear_time(nlp).make_doc(text)


def text_of(doc: Doc) -> str:
    """`doc.text`, which makes an object of every token at each access, and is ten times as slow on characters."""
    if text := _texts.get(doc):  # an empty Doc may have been filled since
        return text
    if len(doc) < _FEW_TOKENS:
        return doc.text
    forms, has_space = doc.to_array([ORTH, SPACY]).T
    distinct, kinds = np.unique(forms, return_inverse=True)
    words = [doc.vocab.strings[form] for form in distinct.tolist()]
    spellings = np.array([*words, *(word + " " for word in words)], object)
    return "".join(spellings[kinds + len(words) * has_space.astype(np.int64)].tolist())


def _doc_of(vocab: Vocab, text: str, segment: Callable[[Sequence[str]], Iterable[Iterable[str]]]) -> Doc:
    """`segment` gives the words of each run of characters between whitespace. The first and last may be empty."""
    parts = _WHITESPACE.split(text)
    words: list[str] = []
    spaced = []
    for run, gap in zip(segment(parts[::2]), [*parts[1::2], ""], strict=True):
        words += run
        if words and gap.startswith(" "):
            spaced.append(len(words) - 1)
            gap = gap[1:]
        if gap:
            words.append(gap)
    spaces = [False] * len(words)
    for index in spaced:
        spaces[index] = True
    doc = Doc(vocab, words=words, spaces=spaces)
    _texts[doc] = text
    return doc
