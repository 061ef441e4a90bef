"""What the network reads beside the units' features, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...encoder.batch import offsets_of

TYPE_ROWS = 1021  # tags and relations are hashed, so a model takes any parser's labels
LEAST_PROBABILITY = 0.02  # of a candidate trigger or argument
UNKNOWN = -1  # a status that the labels do not give


def table(columns: int, rows: Sequence[Sequence[int]] = ()) -> np.ndarray:
    return np.array(rows, np.int64).reshape(-1, columns)


@dataclass
class Triggers:
    """Triggers that are known beforehand, with what else the labels say of them. Last units are inclusive."""

    spans: np.ndarray = field(default_factory=lambda: table(3))  # (triggers, 3) first unit, last unit and type
    statuses: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))  # (triggers,)
    has_arguments: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))  # (triggers,) whether all are listed
    arguments: np.ndarray = field(default_factory=lambda: table(4))  # (arguments, 4) trigger, first, last and role

    @staticmethod
    def bare(spans: np.ndarray) -> "Triggers":
        return Triggers(spans, np.full(len(spans), UNKNOWN), np.zeros(len(spans), bool))

    @staticmethod
    def join(parts: Sequence["Triggers"], unit_offsets: np.ndarray) -> "Triggers":
        earlier = offsets_of(np.array([len(part.spans) for part in parts]))
        placed = list(zip(parts, unit_offsets, earlier, strict=True))
        return Triggers(
            np.concatenate([part.spans + (units, units, 0) for part, units, _ in placed]),
            np.concatenate([part.statuses for part in parts]),
            np.concatenate([part.has_arguments for part in parts]),
            np.concatenate([part.arguments + (triggers, units, units, 0) for part, units, triggers in placed]),
        )

    def within(self, part: slice) -> "Triggers":
        """Those of a stretch of sentences, counted from its start."""
        inside = (part.start <= self.spans[:, 0]) & (self.spans[:, 0] < part.stop)
        owners, firsts, lasts, _ = self.arguments.T
        arguments = self.arguments[inside[owners] & (part.start <= firsts) & (lasts < part.stop)]
        arguments[:, 0] = np.cumsum(inside)[arguments[:, 0]] - 1
        return Triggers(
            self.spans[inside] - (part.start, part.start, 0),
            self.statuses[inside],
            self.has_arguments[inside],
            arguments - (0, part.start, part.start, 0),
        )


@dataclass
class ParsedPiece:
    """Words are the parser's tokens. One has several units when the units are characters."""

    word_lengths: np.ndarray  # (words,) in units
    heads: np.ndarray  # (words,) a root is its own head
    tags: np.ndarray  # (words,) below TYPE_ROWS
    relations: np.ndarray  # (words,) below TYPE_ROWS
    triggers: Triggers  # in training the gold; in prediction a schema's example words, or those that a caller gave
    own: slice  # the units whose triggers it reports; the others are neighbouring sentences
    kin: Triggers = field(default_factory=Triggers)  # a schema's example words, and those made from them
    only_given: bool = False  # in prediction, look for no other trigger
    least_trigger: float = LEAST_PROBABILITY  # a less likely one is not wanted

    @staticmethod
    def join(pieces: Sequence["ParsedPiece"], unit_offsets: np.ndarray) -> "ParsedPiece":
        if len(pieces) == 1:
            return pieces[0]
        word_counts = np.array([len(piece.heads) for piece in pieces])
        return ParsedPiece(
            word_lengths=np.concatenate([piece.word_lengths for piece in pieces]),
            heads=np.concatenate([piece.heads for piece in pieces]) + np.repeat(offsets_of(word_counts), word_counts),
            tags=np.concatenate([piece.tags for piece in pieces]),
            relations=np.concatenate([piece.relations for piece in pieces]),
            triggers=Triggers.join([piece.triggers for piece in pieces], unit_offsets),
            own=slice(None),
            kin=Triggers.join([piece.kin for piece in pieces], unit_offsets),
            only_given=pieces[0].only_given,
            least_trigger=pieces[0].least_trigger,
        )


class ScoredArgument(NamedTuple):
    probability: float  # given the trigger
    first: int  # units of the piece, both inclusive
    last: int
    role: int


class ScoredTrigger(NamedTuple):
    probability: float
    first: int
    last: int
    type: int
    status: int
    arguments: list[ScoredArgument]
