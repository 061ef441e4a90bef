"""The words of pkuseg, which segments text for spaCy's Chinese pipelines, in a third of its time.

pkuseg spells out about seventy features for each character, fifty of them for the words around it, which are mostly
absent. Here the same features are counted for a whole text at once. The model, its Viterbi search and its
dictionaries stay pkuseg's own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from scipy.sparse import coo_array

_GAP = "  "  # between pieces: no feature has whitespace in it, and none reaches further
_CHARACTERS = {"c-2.": 2, "c-1.": 1, "c.": 0, "c1.": -1, "c2.": -2}  # and how far on is the character that has it
_PAIRS = {"c-2c-1.": 2, "c-1c.": 1, "cc1.": 0}
_WORD_LENGTHS = range(2, 7)
_NO_WORD = "**noWord"

# Positions in the text, the feature that each has, and how many times.
_Features = tuple[np.ndarray, np.ndarray, np.ndarray | int]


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


def _count_features(extractor: Any, text: str, width: int) -> coo_array:
    """(characters, features)"""
    distinct = "".join(set(text))
    names = dict(zip(distinct, extractor.normalize_text(distinct), strict=True))
    # Digits and letters have names of their own, which no word has in it.
    spelled = text.translate({ord(key): name if len(name) == 1 else " " for key, name in names.items()})
    found = [
        (np.arange(len(text)), np.zeros(len(text), np.int64), 1),
        *_of_characters(extractor.feature_to_idx, text, names),
        *_of_words(extractor.feature_to_idx, spelled, extractor.unigram),
    ]
    places, features = (np.concatenate([part[column] for part in found]) for column in range(2))
    counts = np.concatenate([np.full(len(own), count) for own, _, count in found])
    known = (features >= 0) & (places >= 0) & (places < len(text))
    return coo_array((counts[known], (places[known], features[known])), (len(text), width))


def _of_characters(index: dict[str, int], text: str, names: dict[str, str]) -> Iterator[_Features]:
    places, kinds = np.arange(len(text)), _look_up({key: kind for kind, key in enumerate(names)}, text)
    spellings = list(names.values())
    for prefix, shift in _CHARACTERS.items():
        yield places + shift, _look_up(index, [prefix + name for name in spellings])[kinds], 1
    distinct, pair_kinds = np.unique(kinds[:-1] * len(names) + kinds[1:], return_inverse=True)
    lefts, rights = (part.tolist() for part in divmod(distinct, len(names)))
    pairs = [f"{spellings[left]}.{spellings[right]}" for left, right in zip(lefts, rights, strict=True)]
    for prefix, shift in _PAIRS.items():
        yield places[:-1] + shift, _look_up(index, [prefix + pair for pair in pairs])[pair_kinds], 1


def _of_words(index: dict[str, int], text: str, lexicon: set[str]) -> Iterator[_Features]:
    """At each edge between characters, what ends there meets what starts there: a word or none, of each length."""
    spans = [(i, i + n) for n in _WORD_LENGTHS for i in range(len(text) - n) if text[i : i + n] in lexicon]
    words = [text[start:end] for start, end in spans]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    yield starts, _look_up(index, ["w1." + word for word in words]), 1
    yield ends - 1, _look_up(index, ["w-1." + word for word in words]), 1

    starting = defaultdict(list)
    for (start, _), word in zip(spans, words, strict=True):
        starting[start].append(word)
    pairs = [(end, f"{word}*{after}") for (_, end), word in zip(spans, words, strict=True) for after in starting[end]]
    none_after, none_before = (len(_WORD_LENGTHS) - np.bincount(own, minlength=len(text)) for own in (starts, ends))
    meetings: list[tuple[np.ndarray, list[str], np.ndarray | int]] = [
        (np.array([edge for edge, _ in pairs], np.int64), [pair for _, pair in pairs], 1),
        (ends, [f"{word}*{_NO_WORD}" for word in words], none_after[ends]),
        (starts, [f"{_NO_WORD}*{word}" for word in words], none_before[starts]),
    ]
    for prefix, shift in (("ww.l.", 0), ("ww.r.", -1)):
        for edges, names, counts in meetings:
            yield edges + shift, _look_up(index, [prefix + name for name in names]), counts
        neither = index.get(f"{prefix}{_NO_WORD}*{_NO_WORD}", -1)
        yield np.arange(len(text)) + shift, np.full(len(text), neither), none_before * none_after


def _look_up(index: dict[str, int], names: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(index.get, names, repeat(-1)), np.int64)
