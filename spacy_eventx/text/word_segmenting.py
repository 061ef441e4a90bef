"""The words of pkuseg, which segments text for spaCy's Chinese pipelines, in a third of its time.

pkuseg spells out about seventy features for each character, fifty of them for the words around it, which are mostly
absent. Here the same features are counted for a whole text at once. The model, its Viterbi search and its
dictionaries stay pkuseg's own.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import coo_array

_GAP = "  "  # between pieces: no feature has whitespace in it, and none reaches further
_WORD_LENGTHS = range(2, 7)
_NONE = "**noWord"
# How features' names begin, and how far on from the character, pair or edge is the character that has each.
_CHARACTER = {"c-2.": 2, "c-1.": 1, "c.": 0, "c1.": -1, "c2.": -2}
_PAIR = {"c-2c-1.": 2, "c-1c.": 1, "cc1.": 0}
_WORD_START, _WORD_END = {"w1.": 0}, {"w-1.": -1}
_MEETING = {"ww.l.": 0, "ww.r.": -1}
_REMEMBERED = 1 << 15  # keys of each kind

# Positions in the text, the feature that each has or -1, and how many times.
_Found = tuple[np.ndarray, np.ndarray, np.ndarray]


def cut_runs(segmenter: Any, runs: Sequence[str]) -> Iterator[list[str]]:
    """`segmenter.cut` of each run of characters without whitespace."""
    from spacy_pkuseg.inference import run_viterbi

    parted = [list(zip(*segmenter.preprocesser.solve(run)[:2], strict=True)) for run in runs]
    model = segmenter.model
    weights = model.w.reshape(-1, model.n_tag)
    text = _GAP.join(["", *(piece for pieces in parted for piece, _ in pieces), ""])
    scores = _count_features(segmenter.feature_extractor, text, len(weights)) @ weights
    transitions = 1 + weights[model.n_feature :].T
    opens = np.array(["B" in segmenter.idx_to_tag[tag] for tag in range(model.n_tag)])
    start = len(_GAP)
    for pieces in parted:
        words = []
        for piece, is_users_word in pieces:
            if is_users_word:
                words.append(piece)
            else:
                _, tags = run_viterbi(scores[start : start + len(piece)], transitions)
                edges = [0, *(opens[tags[1:]].nonzero()[0] + 1).tolist(), len(piece)]
                words += segmenter.postprocesser([piece[left:right] for left, right in pairwise(edges)])
            start += len(piece) + len(_GAP)
        yield words


class _Index:
    """The model's features by name. Its own dictionary is so large that each look-up waits for memory."""

    def __init__(self, ids: dict[str, int]):
        self._ids = ids
        self._readers: dict[tuple[str, ...], Callable[[str], bytes]] = {}

    def find(self, shifts: dict[str, int], places: np.ndarray, keys: Iterable[str], counts: Any = 1) -> _Found:
        names = tuple(shifts)
        if names not in self._readers:
            self._readers[names] = lru_cache(_REMEMBERED)(
                lambda key: array("q", [self._ids.get(name + key, -1) for name in names]).tobytes()
            )
        features = np.frombuffer(b"".join(map(self._readers[names], keys)), np.int64)
        times = np.full(len(places), counts).repeat(len(names))
        return (places[:, None] + list(shifts.values())).ravel(), features, times


_indexes: WeakKeyDictionary[Any, _Index] = WeakKeyDictionary()


def _count_features(extractor: Any, text: str, width: int) -> coo_array:
    """(characters, features)"""
    index = _indexes.setdefault(extractor, _Index(extractor.feature_to_idx))
    distinct, everywhere = "".join(set(text)), np.arange(len(text))
    names = dict(zip(distinct, extractor.normalize_text(distinct), strict=True))
    characters = [names[character] for character in text]
    # Digits and letters have names of their own, which no word has in it.
    spelled = text.translate({ord(key): name if len(name) == 1 else " " for key, name in names.items()})
    found = [
        (everywhere, np.zeros_like(everywhere), np.ones_like(everywhere)),
        index.find(_CHARACTER, everywhere, characters),
        index.find(_PAIR, everywhere[:-1], map(".".join, pairwise(characters))),
        *_of_words(index, spelled, extractor.unigram),
    ]
    places, features, counts = map(np.concatenate, zip(*found, strict=True))
    known = (features >= 0) & (places >= 0) & (places < len(text))
    return coo_array((counts[known], (places[known], features[known])), (len(text), width))


def _of_words(index: _Index, text: str, lexicon: set[str]) -> Iterator[_Found]:
    """At each edge between characters, what ends there meets what starts there: a word or none, of each length."""
    spans = [(i, i + n) for n in _WORD_LENGTHS for i in range(len(text) - n) if text[i : i + n] in lexicon]
    words = [text[start:end] for start, end in spans]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    yield index.find(_WORD_START, starts, words)
    yield index.find(_WORD_END, ends, words)

    starting = defaultdict(list)
    for (start, _), word in zip(spans, words, strict=True):
        starting[start].append(word)
    pairs = [(end, f"{word}*{after}") for (_, end), word in zip(spans, words, strict=True) for after in starting[end]]
    yield index.find(_MEETING, np.array([edge for edge, _ in pairs], np.int64), [pair for _, pair in pairs])
    none_after, none_before = (len(_WORD_LENGTHS) - np.bincount(own, minlength=len(text)) for own in (starts, ends))
    yield index.find(_MEETING, ends, [f"{word}*{_NONE}" for word in words], none_after[ends])
    yield index.find(_MEETING, starts, [f"{_NONE}*{word}" for word in words], none_before[starts])
    yield index.find(_MEETING, np.arange(len(text)), [f"{_NONE}*{_NONE}"] * len(text), none_before * none_after)
