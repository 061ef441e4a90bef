"""The event types and roles of a corpus, inferred from its labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from .errors import EventxError
from .events import Argument, Document, Event

TRIGGER = "<trigger>"  # record extractors fill the trigger as one more role
MOST_CATEGORIES = 20


@dataclass
class Role:
    name: str
    repeats: bool = False  # some record has several values for it
    categories: list[str] = field(default_factory=list)  # empty unless the role is categorical


@dataclass
class EventType:
    name: str
    roles: list[Role] = field(default_factory=list)
    keys: list[int] = field(default_factory=list)  # its roles, those that best tell records apart first


@dataclass
class Schema:
    """Every list only ever grows at its end, so that weights trained on a smaller schema still fit."""

    types: list[EventType] = field(default_factory=list)
    role_names: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Schema":
        types = [EventType(it["name"], [Role(**role) for role in it["roles"]], it["keys"]) for it in data["types"]]
        return Schema(types, data["role_names"], data["categories"])

    def add(self, type_name: str, role_names: Sequence[str]) -> bool:
        """Declare a type and roles of it. Returns whether any of them was new."""
        before = asdict(self)
        event_type = _find_or_add(self.types, EventType(type_name))
        for name in role_names:
            _find_or_add(event_type.roles, Role(name))
        extend(self.role_names, role_names)
        extend(event_type.keys, (index for index, role in enumerate(event_type.roles) if not role.categories))
        return asdict(self) != before

    def learn(self, documents: Sequence[Document], categorical: Mapping[str, bool] | None = None) -> None:
        """Add what the documents show. `categorical` overrides the guess for the roles that it names."""
        usage: dict[str, dict[str, _Usage]] = defaultdict(lambda: defaultdict(_Usage))
        for document in documents:
            _count_usage(document, usage)
        categorical = categorical or {}
        if unknown := set(categorical) - {role for roles in usage.values() for role in roles}:
            raise EventxError(f"`categorical` names roles that the training data does not have: {sorted(unknown)}.")
        for name, roles in sorted(usage.items()):
            event_type = _find_or_add(self.types, EventType(name))
            for role_name, used in sorted(roles.items()):
                role = _find_or_add(event_type.roles, Role(role_name))
                role.repeats |= used.repeats
                if role.categories or categorical.get(role_name, used.looks_categorical):
                    extend(role.categories, used.values)
                extend(self.role_names, [role_name])
                extend(self.categories, role.categories)
            ranked = [(-roles[r.name].unique, r.name != TRIGGER, i) for i, r in enumerate(event_type.roles)]
            event_type.keys = [i for *_, i in sorted(ranked) if not event_type.roles[i].categories]


def values_of(event: Event) -> list[Argument]:
    """The trigger, as an argument, then the arguments."""
    if event.trigger is None:
        return event.arguments
    trigger = event.trigger
    return [Argument(role=TRIGGER, text=trigger.text, start=trigger.start, end=trigger.end), *event.arguments]


def is_in_text(argument: Argument, text: str) -> bool:
    return any(text.startswith(it.text, it.start) or it.text in text for it in (argument, *argument.mentions))


def extend(known: list[Any], found: Iterable[Any]) -> None:
    """Append what is new, in an order that does not depend on the data's."""
    known.extend(sorted(set(found) - set(known)))


@dataclass
class _Usage:
    values: Counter[str] = field(default_factory=Counter)
    absent: int = 0
    unique: int = 0  # records that this role's first value tells from all others of their type and document
    repeats: bool = False

    @property
    def looks_categorical(self) -> bool:
        total = self.values.total()
        return len(self.values) <= min(MOST_CATEGORIES, max(total // 2, 2)) and self.absent > total / 2


def _count_usage(document: Document, usage: dict[str, dict[str, _Usage]]) -> None:
    first_values: Counter[tuple[str, str, str]] = Counter()
    for event in document.events or ():
        roles = usage[event.type]
        first: dict[str, str] = {}
        for value in values_of(event):
            used = roles[value.role]
            used.values[value.text] += 1
            used.absent += not is_in_text(value, document.text)
            used.repeats |= first.setdefault(value.role, value.text) != value.text
        first_values.update((event.type, role, text) for role, text in first.items() if text in document.text)
    for (type_name, role, _), count in first_values.items():
        usage[type_name][role].unique += count == 1


def _find_or_add(known: list[Any], new: Any) -> Any:
    for entry in known:
        if entry.name == new.name:
            return entry
    known.append(new)
    return new
