"""The pipe of `mcted_detector`, which can also follow a schema in words and fill given triggers."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ..bridge.model import shim_of
from ..bridge.task import Instance
from ..bundled import ENGLISH_MODEL
from ..errors import EventxError
from ..events import Event
from ..extension import get_events, is_annotated
from ..formats.worded_schema import WordedSchema, read_schema
from ..papers.mcted.task import TriggerTask
from ..scoring import score_arguments
from ..text.tokenizing import text_of
from .pipe import EventPipe
from .schema_setting import SchemaSetting

_NAME = vars(Pipe)["name"]  # a field of the compiled base class, which reads it directly


class DetectorPipe(EventPipe):
    def __init__(self, *arguments: Any, schema: SchemaSetting | None = None, **settings: Any):
        """As for `EventPipe`. The `schema` applies to bundled weights and to training; stored ones bring their own."""
        self._schema = schema
        super().__init__(*arguments, **settings)
        if schema:
            self._check_language()
            if self.pretrained not in (None, "auto", ENGLISH_MODEL):
                raise EventxError(f"A schema needs the weights of {ENGLISH_MODEL}, so leave `pretrained` out.")

    @property
    def task(self) -> TriggerTask:
        return cast(TriggerTask, super().task)

    @property  # type: ignore[override]
    def name(self) -> str:
        return _NAME.__get__(self)

    @name.setter
    def name(self, name: str) -> None:
        """spaCy names each pipe again once it has filed the pipe's config, which is the first chance to mend that."""
        _NAME.__set__(self, name)
        if self._schema:
            self._schema.make_config_storable(name)

    @property
    def schema(self) -> WordedSchema | None:
        """The schema in words that this pipe follows, if any."""
        self._load_bundled_if_any()
        return self.task.known.schema

    def follow(self, schema: Any) -> None:
        """From now on, find the types and roles of `schema`: a mapping, a YAML or JSON file, or a ready schema."""
        self._check_language()
        worded = read_schema(schema)
        self.require_weights()
        self._follow(worded)

    def fill(self, docs: Iterable[Doc], triggers: Iterable[Sequence[Event]]) -> list[list[Event]]:
        """Events with arguments and a status for triggers that were found elsewhere. The `docs` stay unchanged.

        docs: Docs that have been through the parser.
        triggers: For each Doc, events of which only the type and the trigger are read.
        """
        self.require_weights()
        instances = []
        for doc, events in zip(docs, triggers, strict=True):
            text = text_of(doc)
            instances.append(Instance(doc, text, self.task.encode_given(self._checked(doc), text, events)))
        thresholds = self._thresholds_in_force() | {"event": 0.0}
        return [self.task.decode(*reading, thresholds) for reading in self._run(instances)]

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """As for `EventPipe`, and `NAME_given_triggers_f`: the arguments' F1 when the gold triggers are given."""
        examples = list(examples)
        scores = super().score(examples, **kwargs)
        if scores.get(f"{self.name}_argument_f") is not None and not self.model.layers:
            annotated = [example for example in examples if is_annotated(example.reference)]
            gold = [get_events(example.reference) for example in annotated]
            filled = self.fill([example.predicted for example in annotated], gold)
            scores[f"{self.name}_given_triggers_f"] = score_arguments(zip(gold, filled, strict=True))["f"]
        return scores

    def _declare(self, labels: Iterable[tuple[str, Sequence[str]]]) -> None:
        if self._schema:
            self.task.start_from_words(self._schema.worded)
        super()._declare(labels)

    def _load_bundled(self) -> None:
        super()._load_bundled()
        if self._schema:
            self._follow(self._schema.worded)

    def _follow(self, schema: WordedSchema) -> None:
        if not self.task.known.reads_words:
            raise EventxError(f"{self.name} cannot follow a schema: that takes the weights of {ENGLISH_MODEL}.")
        shim = shim_of(self.model)
        self.task.follow(schema)
        shim.build_from(self.task.inherit(shim.for_prediction().state_dict()))

    def _check_language(self) -> None:
        if self.vocab.lang != "en":
            raise EventxError(
                f"A schema in words works for English, and this pipeline's language is {self.vocab.lang!r}. "
                "For that, label some texts and train with `eventx init`."
            )
