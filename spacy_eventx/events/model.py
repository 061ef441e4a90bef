"""The classes that users meet, and their passage to and from JSON."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import GetCoreSchemaHandler, ValidatorFunctionWrapHandler
from pydantic_core import CoreSchema, core_schema

from ..text.values import Reading, read_value
from . import layout

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_SURE = 0.9  # differences above this score are too small to overrule the order of the text


class _HasJsonForm:
    """Lets pydantic, and so FastAPI, read, write and describe a class in the form of its `to_dict`."""

    _layout: ClassVar[type[layout.Part]]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def validate(value: Any, check_layout: ValidatorFunctionWrapHandler) -> Any:
            if isinstance(value, cls):
                return value
            return source.from_dict(check_layout(value).model_dump(exclude_unset=True))

        to_json = core_schema.plain_serializer_function_ser_schema(lambda value: value.to_dict())
        schema = handler.generate_schema(cls._layout)
        return core_schema.no_info_wrap_validator_function(validate, schema, serialization=to_json)


@dataclass(frozen=True, kw_only=True)
class Mention(_HasJsonForm):
    """A piece of text. Offsets count characters, end exclusive, and are None for a value with no place."""

    _layout: ClassVar[type[layout.Part]] = layout.Mention

    text: str
    start: int | None = None
    end: int | None = None
    doc: InitVar[Doc | None] = None  # an attribute but no field, or `asdict` and FastAPI would walk into the Doc

    def __post_init__(self, doc: Doc | None) -> None:
        object.__setattr__(self, "doc", doc)

    @property
    def span(self) -> Span | None:
        """The tokens that the offsets touch."""
        doc = vars(self)["doc"]
        if doc is None or self.start is None or self.end is None:
            return None
        return doc.char_span(self.start, self.end, alignment_mode="expand")

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "start": self.start, "end": self.end}

    @staticmethod
    def from_dict(data: Mapping[str, Any], doc: Doc | None = None) -> Mention:
        return Mention(**_place(data), doc=doc)


@dataclass(frozen=True, kw_only=True)
class Entity(Mention):
    """A span that the mention tagger should find, whether or not it is an argument."""

    _layout = layout.Entity

    label: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | _present(label=self.label)

    @staticmethod
    def from_dict(data: Mapping[str, Any], doc: Doc | None = None) -> Entity:
        return Entity(**_place(data), label=data.get("label"), doc=doc)


@dataclass(frozen=True, kw_only=True)
class Argument(Mention):
    """The value of one role. `mentions` are other mentions of the same entity."""

    _layout = layout.Argument

    role: str
    score: float | None = None
    mentions: tuple[Mention, ...] = ()
    reading: Reading | None = None  # only where the context says more than `text`, as a header's unit does
    joined: str | None = None  # only where line breaks or page furniture interrupt `text`: the text without them

    @property
    def value(self) -> str | int | float | None:
        """An ISO date or a number, where the text and its context can mean only that."""
        return (self.reading or read_value(self.text)).value

    @property
    def unit(self) -> str | None:
        """What a numeric `value` counts, such as 股, 元 or %."""
        return (self.reading or read_value(self.text)).unit

    def to_dict(self, *, with_value: bool = False) -> dict[str, Any]:
        reading = {"value": self.value} | _present(unit=self.unit) if with_value or self.reading else {}
        others = [mention.to_dict() for mention in self.mentions] or None
        details = _present(joined=self.joined, score=self.score, mentions=others)
        return {"role": self.role} | super().to_dict() | reading | details

    @staticmethod
    def from_dict(data: Mapping[str, Any], doc: Doc | None = None) -> Argument:
        stored = Reading(data["value"], data.get("unit")) if "value" in data else None
        return Argument(
            **_place(data),
            role=data["role"],
            score=data.get("score"),
            mentions=tuple(Mention.from_dict(other, doc) for other in data.get("mentions") or ()),
            reading=stored if stored and stored != read_value(data["text"]) else None,
            joined=data.get("joined"),
            doc=doc,
        )


@dataclass(frozen=True, kw_only=True)
class Event(_HasJsonForm):
    """One record or trigger. `source` names the component that predicted it; gold has none."""

    _layout = layout.Event

    type: str
    trigger: Mention | None = None
    arguments: list[Argument] = field(default_factory=list)
    status: layout.Status | None = None
    score: float | None = None
    source: str | None = None

    @property
    def mentions(self) -> list[Mention]:
        """The trigger, if any, then the arguments."""
        return [self.trigger, *self.arguments] if self.trigger else list(self.arguments)

    def to_dict(self) -> dict[str, Any]:
        """The event as plain data. A predicted event also gives its arguments' values; gold stays as it was written."""
        return {
            "type": self.type,
            "trigger": self.trigger.to_dict() if self.trigger else None,
            "arguments": [argument.to_dict(with_value=self.source is not None) for argument in self.arguments],
        } | _present(status=self.status, score=self.score, source=self.source)

    @staticmethod
    def from_dict(data: Mapping[str, Any], doc: Doc | None = None) -> Event:
        return Event(
            type=data["type"],
            trigger=Mention.from_dict(data["trigger"], doc) if data.get("trigger") else None,
            arguments=[Argument.from_dict(argument, doc) for argument in data.get("arguments") or ()],
            status=data.get("status"),
            score=data.get("score"),
            source=data.get("source"),
        )


@dataclass(kw_only=True)
class Document:
    """One line of event JSON Lines. `events` is None when the text is not annotated."""

    text: str
    events: list[Event] | None = None
    entities: list[Entity] = field(default_factory=list)
    id: str | int | None = None
    extra: dict[str, Any] = field(default_factory=dict)  # the line's other keys
    origin: str = field(default="", compare=False)  # file and line, for messages

    def to_dict(self) -> dict[str, Any]:
        return (
            _present(
                id=self.id,
                text=self.text,
                events=None if self.events is None else [event.to_dict() for event in self.events],
                entities=[entity.to_dict() for entity in self.entities] or None,
            )
            | self.extra
        )


GOLD_KEY = "gold_events"  # where a line of predictions keeps the labels that its input had


def in_reading_order(events: Iterable[Event]) -> list[Event]:
    """By first mention, and then by the next ones. Doubtful triggers follow the sure ones, by falling score."""

    def key(event: Event) -> tuple:
        starts = sorted(m.start for m in event.mentions if m.start is not None)
        score = event.score or 0
        return starts[0] if starts else math.inf, -min(score, _SURE) if event.trigger else -_SURE, starts, -score

    return sorted(events, key=key)


def _place(data: Mapping[str, Any]) -> dict[str, Any]:
    return {"text": data["text"], "start": data.get("start"), "end": data.get("end")}


def _present(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
