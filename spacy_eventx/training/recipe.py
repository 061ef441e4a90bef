"""What to train and for how long. Every training config, in this repository or a user's project, comes from here."""

import json
import math
from dataclasses import dataclass, field
from typing import Any, Literal

import jinja2

from ..errors import EventxError
from ..formats.worded_schema import WordedSchema

EVALUATIONS = 10
TRANSFORMER_RATE = 0.00005

_WARM_UP_DIVISOR = 20  # a twentieth of the steps
_LONGEST_WARM_UP = 200
_SMALLEST_BATCH = 4
_USUAL_DOCUMENTS = 1000
_EPOCH_FALL = 0.3  # epochs fall with this power of the number of documents
_MOST_EPOCH_FACTOR = 3
_PRETRAINED_EPOCHS = 0.5  # times as many, where a pretrained encoder has less to learn and each step costs more
_STEP_MULTIPLE = 100
_FEWEST_STEPS = 200

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["value"] = lambda value: json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Schedule:
    batch_size: int  # documents
    steps: int  # a multiple of EVALUATIONS, so that the last step is scored

    @property
    def eval_frequency(self) -> int:
        return self.steps // EVALUATIONS

    @property
    def warmup_steps(self) -> int:
        return min(self.steps // _WARM_UP_DIVISOR, _LONGEST_WARM_UP)


@dataclass(frozen=True, kw_only=True)
class ComponentDefaults:
    architecture: str
    needs_parse: bool
    learns: Literal["records", "triggers"] = "records"
    learn_rate: float = 0.002
    dropout: float = 0.15
    weight_decay: float = 0.1
    beta2: float = 0.98
    grad_clip: float = 1.0
    varied: float = 0.0  # the share of an epoch's documents that are variations; each would need its own parse
    batch_scale: float = 0.25  # times the root of the number of documents
    largest_batch: int = 16
    epochs: float = 22  # for _USUAL_DOCUMENTS

    def schedule(self, documents: int, effort: float = 1.0, *, pretrained: bool = False) -> Schedule:
        """A larger corpus gets larger batches and fewer epochs, so that time grows more slowly than the data."""
        batch_size = min(max(round(self.batch_scale * math.sqrt(documents)), _SMALLEST_BATCH), self.largest_batch)
        effort *= _PRETRAINED_EPOCHS if pretrained else 1
        epochs = effort * self.epochs * min((_USUAL_DOCUMENTS / documents) ** _EPOCH_FALL, _MOST_EPOCH_FACTOR)
        steps = _STEP_MULTIPLE * round(epochs * documents / batch_size / _STEP_MULTIPLE)
        return Schedule(batch_size, max(steps, _FEWEST_STEPS))


COMPONENTS = {
    "iatrf_decoder": ComponentDefaults(architecture="eventx.IATRF.v1", needs_parse=False, varied=0.8),
    "ter_mcee_extractor": ComponentDefaults(architecture="eventx.TERMCEE.v1", needs_parse=True),
    "mcted_detector": ComponentDefaults(
        architecture="eventx.MCTED.v1",
        needs_parse=True,
        learns="triggers",
        dropout=0.25,
        weight_decay=0.05,
        beta2=0.999,
        grad_clip=5.0,
        batch_scale=0.5,
        largest_batch=32,
        epochs=18,
    ),
}


def defaults_of(component: str) -> ComponentDefaults:
    if component not in COMPONENTS:
        raise EventxError(f"Unknown component {component!r}. Choose from: {', '.join(COMPONENTS)}.")
    return COMPONENTS[component]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    component: str
    lang: str
    schedule: Schedule
    base: str | None = None
    start_from: str | None = None
    transformer: str | None = None
    schema: list[WordedSchema] | None = None  # as a config stores it
    repeats: int = 1
    model: dict[str, Any] = field(default_factory=dict)  # settings that differ from the architecture's defaults
    learn_rate: float | None = None  # None for the component's default, as below
    dropout: float | None = None
    varied: float | None = None

    def config(self) -> str:
        defaults = defaults_of(self.component)
        return TEMPLATES.get_template("config.cfg.jinja").render(
            recipe=self,
            component=self.component,
            defaults=defaults,
            model=self.model,
            learn_rate=self.learn_rate or defaults.learn_rate,
            transformer_rate=TRANSFORMER_RATE,
        )
