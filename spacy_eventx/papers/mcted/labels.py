"""What a detector has learned of its labels. Lists only grow at their ends, so that stored weights still fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...formats.worded_schema import WordedSchema
from ...schema import extend
from .inputs import table

_LONGEST_WITHOUT_DATA = 8


@dataclass
class DetectorLabels:
    types: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)  # in a schema each type has its own, so names may repeat
    type_roles: list[list[int]] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)
    unmarked_are_actual: bool = False  # the training data gives a status only to the events that did not happen
    longest: int = 0  # units in a trigger, once training data has shown one
    overlapping: bool = False  # whether triggers may share units, as when one span has two types
    nested: bool = False  # whether the arguments of one event may
    context: tuple[int, int] = (0, 0)  # sentences before and after the trigger's own that may hold its arguments
    marks_all_arguments: bool = False  # if not, a training text without any argument teaches nothing about them
    reads_words: bool = False  # whether it has learned to read a schema, and has not been trained since
    prototypes: int = 0  # for each type, where types are known by their words too
    schema: WordedSchema | None = None  # of the first types
    doubted_examples: list[str] = field(default_factory=list)  # forms of its words that labels have left unmarked

    @property
    def follows_schema(self) -> bool:
        """Whether types are known by the schema's words alone, as no training data has shown a trigger."""
        return self.schema is not None and self.reads_words

    @property
    def reach(self) -> int:
        return self.longest or _LONGEST_WITHOUT_DATA

    @property
    def rereads(self) -> bool:
        return bool(self.roles or self.statuses)

    def roles_by_type(self) -> dict[str, list[str]]:
        return {type: [self.roles[i] for i in roles] for type, roles in zip(self.types, self.type_roles, strict=True)}

    def spans_of(self, triggers: Iterable[tuple[int, int, str]]) -> np.ndarray:
        """(triggers, 3), with each type's index in place of its name."""
        return table(3, [(first, last, self.types.index(type)) for first, last, type in triggers])

    def take(self, schema: WordedSchema) -> None:
        """In place of all types and roles."""
        self.types, self.roles, self.type_roles, self.schema = list(schema), [], [], schema
        for type in schema.values():
            self.type_roles.append([len(self.roles) + index for index in range(len(type["roles"]))])
            self.roles += type["roles"]

    def add(self, type: str, roles: Sequence[str] = ()) -> bool:
        """Returns whether anything was new."""
        if is_new := type not in self.types:
            self.types.append(type)
            self.type_roles.append([])
        own = self.type_roles[self.types.index(type)]
        missing = [role for role in dict.fromkeys(roles) if role not in {self.roles[index] for index in own}]
        extend(self.roles, missing)
        own += map(self.roles.index, missing)
        return is_new or bool(missing)
