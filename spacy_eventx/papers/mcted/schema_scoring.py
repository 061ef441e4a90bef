"""Scores units as the triggers of a schema in words, by a weighted sum of a few signs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.strings import StringStore
from torch import Tensor, nn
from torch.nn import functional as F

from .inputs import TYPE_ROWS, ParsedPiece
from .wording import nearest

# Fitted for F1 on the dev sets of benchmarks/schemas, each with several schemas, and on model-written sentences.
_SIGNS = {
    "used_like_the_type": 8.0,
    "used_like_a_phrase": 2.2,
    "alone_like_a_phrase": 4.5,
    "is_kin": 2.6,
    "dependents": 0.4,
    # Only a verb gains from likeness in context, by which a noun such as "therapy" is like whatever it is about.
    "is_verb": 0.9,
    "verb_like_a_phrase": 4.0,
    "verb_among_types": -0.95,  # the more types, the likelier that a verb is near one by chance
    "bias": -9.45,
}
_TYPE_COUNTS = 2, 24  # of the schemas that they were fitted on; `verb_among_types` stays within these
_MOST_DEPENDENTS = 3


def _rows_of(labels: str) -> list[int]:
    return [StringStore()[label] % TYPE_ROWS for label in labels.split()]


_VERB_TAGS = _rows_of("VB VBD VBG VBN VBP VBZ")
_DEPENDENTS = _rows_of("nsubj nsubjpass agent dobj prep")


class Directions(NamedTuple):
    """Three views of each unit, all of length one."""

    used: Tensor  # (units, width) the state on which the detector learned MAVEN's broad types
    in_context: Tensor  # (units, pretrained width) as `WordingReader` learned it, on FrameNet's finer frames
    alone: Tensor  # (units, pretrained width)


class SchemaScorer(nn.Module):
    def __init__(self, types: int, phrases: int, width: int, pretrained_width: int):
        """It keeps the directions of each type's phrases in short sentences, with their mean first."""
        super().__init__()
        self.used = nn.Parameter(torch.zeros(types, 1 + phrases, width), requires_grad=False)
        self.in_context = nn.Parameter(torch.zeros(types, 1 + phrases, pretrained_width), requires_grad=False)
        self.weights = nn.Parameter(torch.tensor([*_SIGNS.values()]))

    def remember(self, type: int, units: Directions, counts: Sequence[int]) -> None:
        """`units` are the type's phrases, each in as many sentences as its count says. A short list repeats."""
        for kept, seen in ((self.used, units.used), (self.in_context, units.in_context)):
            phrases = F.normalize(torch.stack([of_phrase.sum(0) for of_phrase in seen.split([*counts])]))
            kept[type, 0] = F.normalize(phrases.sum(0), dim=0)
            kept[type, 1:] = phrases[torch.arange(kept.shape[1] - 1) % len(phrases)]

    def forward(self, units: Directions, prototypes: Tensor, parse: ParsedPiece) -> Tensor:
        """Returns (units, types) logits."""
        like_the_type = units.used @ self.used[:, 0].T
        is_kin = np.zeros(like_the_type.shape)
        is_kin[tuple(parse.kin.spans[:, ::2].T)] = 1
        dependents = np.bincount(parse.heads[np.isin(parse.relations, _DEPENDENTS)], minlength=len(parse.heads))
        of_words = np.stack([np.isin(parse.tags, _VERB_TAGS), dependents.clip(max=_MOST_DEPENDENTS)], 1)
        is_verb, has_dependents = like_the_type.new_tensor(of_words.repeat(parse.word_lengths, 0)).chunk(2, 1)
        signs = {
            "used_like_the_type": like_the_type,
            "used_like_a_phrase": nearest(units.used, self.used),
            "alone_like_a_phrase": nearest(units.alone, prototypes[..., -units.alone.shape[1] :]),
            "is_kin": like_the_type.new_tensor(is_kin),
            "dependents": has_dependents,
            "is_verb": is_verb,
            "verb_like_a_phrase": is_verb * nearest(units.in_context, self.in_context),
            "verb_among_types": is_verb * np.log(np.clip(len(self.used), *_TYPE_COUNTS)),
            "bias": torch.ones_like(is_verb),
        }
        return torch.stack(torch.broadcast_tensors(*(signs[name] for name in _SIGNS)), 2) @ self.weights
