"""Turns the words of a schema into vectors, with the encoder that also reads the text."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import offsets_of
from ...encoder.layers import Gelu
from ...encoder.pretrained.bert import Bert, UnitStates
from ...encoder.pretrained.word_pieces import WordPieces

Phrases = Sequence[str]  # one label's name, then perhaps a description and example words

_ROLE_DEPTH = 3  # of the encoder's layers, which is enough for a few words
_FIRST_SCALES = (8.0, 4.0, 6.0)  # of the cosines: in context, of the words alone, and with the whole type
_PRIOR = -9.0


def phrases_of(name: str, description: str | None = None, examples: Sequence[str] = ()) -> list[str]:
    return [phrase for phrase in (spelled_out(name), description, *examples) if phrase]


def spelled_out(name: str) -> str:
    """`Life.DieOut`, `die_out` and the like, as words."""
    spaced = "".join(
        (" " if letter.isupper() and before.islower() else "") + (letter if letter.isalnum() else " ")
        for before, letter in zip(" " + name, name, strict=False)
    )
    return " ".join(spaced.split()) or name


class WordingReader(nn.Module):
    """A type has one *prototype* for each of its phrases. A unit is like the type if it is like any of them."""

    def __init__(self, width: int, argument_width: int):
        super().__init__()
        correction = nn.Linear(width // 2, width)
        nn.init.zeros_(correction.weight)  # likeness starts as the encoder was pretrained to see it
        self.correct = nn.Sequential(nn.Linear(width, width // 2), Gelu(), correction)
        self.log_scales = nn.Parameter(torch.tensor(_FIRST_SCALES).log())
        self.is_event = nn.Linear(width, 1)
        nn.init.zeros_(self.is_event.weight)
        self.of_role = nn.Sequential(nn.Linear(2 * width, width), Gelu(), nn.Linear(width, argument_width + 1))
        self.condition = nn.Parameter(torch.zeros(argument_width))  # asks the argument reader for bare phrases

    def prototypes(self, bert: Bert, pieces: WordPieces, types: Sequence[Phrases], count: int = 0) -> Tensor:
        """(types, 1 + phrases, 2 * width), at least `count` phrases. The first is the mean, and short lists repeat."""
        lengths = np.array([len(phrases) for phrases in types])
        keys = self.directions(_read(bert, pieces, types))
        starts = offsets_of(lengths)
        rows = starts[:, None] + np.arange(max(count, lengths.max())) % lengths[:, None]
        means = F.embedding_bag(torch.arange(len(keys), device=keys.device), keys, keys.new_tensor(starts).long())
        return torch.cat([F.normalize(means)[:, None], keys[torch.from_numpy(rows)]], 1)

    def likeness(self, states: UnitStates, prototypes: Tensor) -> Tensor:
        """(units, types) logits of being a trigger."""
        queries = self.directions(states)
        *of_halves, of_whole = self.log_scales.exp()
        scales = torch.stack(of_halves).repeat_interleave(queries.shape[1] // 2)
        of_nearest = nearest(queries * scales, prototypes)
        return of_nearest + of_whole * (queries @ prototypes[:, 0].T) + self.is_event(states.in_context) + _PRIOR

    def role_vectors(self, bert: Bert, pieces: WordPieces, roles: Sequence[Phrases]) -> Tensor:
        """(roles, argument_width + 1). Each role has a name, and perhaps a description."""
        states = _read(bert, pieces, roles, _ROLE_DEPTH).in_context
        lengths = states.new_tensor([len(phrases) for phrases in roles]).long()
        return self.of_role(torch.cat([states[lengths.cumsum(0) - lengths], states[lengths.cumsum(0) - 1]], 1))

    def directions(self, states: UnitStates) -> Tensor:
        in_context = states.in_context + self.correct(states.in_context)
        return torch.cat([F.normalize(in_context), F.normalize(states.alone)], 1)


def nearest(queries: Tensor, prototypes: Tensor) -> Tensor:
    """(units, types) each query's product with the nearest of a type's phrases."""
    return (queries @ prototypes[:, 1:].flatten(0, 1).T).unflatten(1, (len(prototypes), -1)).amax(2)


def _read(bert: Bert, pieces: WordPieces, labels: Sequence[Phrases], depth: int | None = None) -> UnitStates:
    """Each label is one sentence, so that its phrases explain each other. Commas part them."""
    subwords = pieces.of_phrases(unit for phrases in labels for phrase in phrases for unit in (phrase, ","))
    states = bert(subwords, np.array([2 * len(phrases) for phrases in labels]), depth)
    return UnitStates(states.in_context[::2], states.alone[::2])
