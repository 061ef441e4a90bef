"""Units, the steps in which a model reads a Doc: characters (with whole numbers and dates) or tokens."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, LOWER, SHAPE
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from .quantities import find_quantities
from .visible_text import BARRIER, code_points, visible_text

LONGEST_SENTENCE = 256  # units; text without punctuation is broken here, so that cost stays linear

_SENTENCE_ENDS = "。!?;"
_CLAUSE_ENDS = ",:"
_FIRST_HAN = 0x3400


@dataclass
class Units:
    """Parallel arrays, one entry a unit."""

    starts: np.ndarray  # character offsets into doc.text
    ends: np.ndarray
    forms: np.ndarray  # what the model reads: all numbers have one form
    identities: np.ndarray  # what makes two mentions the same entity: each number has its own
    shapes: np.ndarray
    values: np.ndarray  # of numbers and dates; NaN elsewhere
    sentences: np.ndarray  # rising ids
    clauses: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, part: slice | np.ndarray) -> Self:
        return type(self)(*[column[part] for column in vars(self).values()])

    def copy(self) -> Self:
        return type(self)(*[column.copy() for column in vars(self).values()])

    @property
    def sentence_lengths(self) -> np.ndarray:
        return np.bincount(self.sentences - self.sentences[0])

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The units that a character range touches, end exclusive."""
        return int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end, "left"))


def character_units(text: str, *, fold_script: bool = True) -> Units:
    return _character_units(text, fold_script).copy()


@lru_cache(maxsize=1)  # the network and the table reader ask for one document's
def _character_units(text: str, fold_script: bool) -> Units:
    visible, offsets = visible_text(text, fold_script=fold_script)
    forms = code_points(visible).astype(np.uint64)
    identities, ends = forms.copy(), offsets + 1
    shapes = ((forms >= _FIRST_HAN) + 2 * ((forms >= ord("a")) & (forms <= ord("z")))).astype(np.uint64)
    values = np.full(len(forms), np.nan)
    kept = forms != ord(BARRIER)
    for start, end, quantity in find_quantities(visible):
        forms[start], identities[start], shapes[start], values[start] = quantity
        ends[start] = ends[end - 1]
        kept[start + 1 : end] = False
    forms = forms[kept]
    sentences, clauses = _segment(forms, [*map(ord, _SENTENCE_ENDS)], [*map(ord, _CLAUSE_ENDS)])
    return Units(offsets[kept], ends[kept], forms, identities[kept], shapes[kept], values[kept], sentences, clauses)


def token_units(doc: Doc) -> Units:
    table = doc.to_array([IS_SPACE, IDX, LENGTH, LOWER, SHAPE]).reshape(-1, 5)
    _, starts, lengths, forms, shapes = table[table[:, 0] == 0].T
    sentence_ends = [*map(hash_string, f".।؟！？{_SENTENCE_ENDS}")]
    sentences, clauses = _segment(forms, sentence_ends, [*map(hash_string, _CLAUSE_ENDS)])
    starts, ends = starts.astype(np.int64), (starts + lengths).astype(np.int64)
    return Units(starts, ends, forms, forms, shapes, np.full(len(forms), np.nan), sentences, clauses)


def number_sentences(opens: np.ndarray) -> np.ndarray:
    """Sentence ids from a mask of first units, with overlong sentences broken up."""
    index = np.arange(len(opens))
    position = index - np.maximum.accumulate(np.where(opens, index, 0))
    return np.cumsum(position % LONGEST_SENTENCE == 0) - 1


def is_among(forms: np.ndarray, few: np.ndarray) -> np.ndarray:
    """`np.isin`, which takes several times as long on arrays of this size."""
    return (forms == few[:, None]).any(0)


def _segment(forms: np.ndarray, sentence_ends: list[int], clause_ends: list[int]) -> tuple[np.ndarray, np.ndarray]:
    def after(marks: list[int]) -> np.ndarray:
        return np.append(False, is_among(forms, np.array(marks, np.uint64)))[:-1]

    sentences = number_sentences(after(sentence_ends))
    return sentences, sentences + np.cumsum(after(clause_ends))
