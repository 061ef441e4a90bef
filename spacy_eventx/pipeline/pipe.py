"""The pipe that all three components are: the model's task supplies what differs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from ..bridge.devices import fork_safe
from ..bridge.model import EventModel, shim_of
from ..bridge.pretraining import take_pretrained
from ..bridge.task import Instance, Task
from ..bundled import BUNDLED, bundled_for, find_bundled, load
from ..errors import EventxError
from ..events import Event
from ..extension import is_annotated, replace_events, show_spans, to_document
from ..text.tokenizing import text_of
from .gold_cache import GoldCache
from .loading import explain_load_errors, load_bundled
from .requirements import check_parse, has_parse
from .score_weights import renamed_scores, weigh_by_name

_SAMPLE_DOCS = 10  # from which a tok2vec layer infers its sizes

# A server's threads may all make their first call at once. A lock on the pipe could not be pickled.
_loading_bundled = Lock()


class EventPipe(TrainablePipe):
    """A trainable component that writes events to `Doc._.events`, and their mentions to `doc.spans[name]`."""

    def __init__(
        self,
        vocab: Vocab,
        model: EventModel,
        name: str,
        *,
        factory: str,
        pretrained: str | None,
        thresholds: Mapping[str, float | None],
        scorer: Callable | None,
    ):
        """Use `nlp.add_pipe` instead of calling this.

        vocab: The pipeline's vocabulary. Its language chooses the bundled model.
        model: One of the `eventx.*` architectures.
        name: The `source` of this pipe's events, and the start of the keys of its loss and scores.
        factory: The name of the factory that made it, which tells the weights that fit it.
        pretrained: The bundled model to use for as long as no weights were loaded or trained: its name, "auto" for
            the language's default, or None.
        thresholds: The least score of an "event", and the least probability of an "argument". None
            leaves the value that is stored with the weights.
        scorer: A function from examples and `name=` to scores, or None.
        """
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}
        self.factory = factory
        self.pretrained = pretrained
        self.thresholds = {key: value for key, value in thresholds.items() if value is not None}
        self._added_labels: list[tuple[str, Sequence[str]]] = []
        self._gold = GoldCache()
        if pretrained not in (None, "auto"):
            find_bundled(factory, vocab.lang, pretrained)

    @property
    def task(self) -> Task:
        """The settings, labels and thresholds that go with the weights."""
        return shim_of(self.model).task

    @property
    def labels(self) -> tuple[str, ...]:
        """The event types. spaCy asks whenever it writes a pipeline's meta, so having no weights is no error."""
        self._load_bundled_if_any()
        return self.task.labels

    @property
    def label_data(self) -> dict[str, list[str]]:
        """Each event type with its roles: what `spacy init labels` writes, and `initialize` takes as `labels`."""
        self._load_bundled_if_any()
        return self.task.roles_by_type()

    def add_label(self, label: str, roles: Sequence[str] = ()) -> int:
        """Add an event type, or roles of one, and return 1 if anything was new and 0 if not.

        A network that has weights keeps them and grows. What it says of the new labels is random until it is updated.

        label: The event type.
        roles: The roles that the type may have.
        """
        if isinstance(roles, str) or not all(isinstance(name, str) and name for name in (label, *roles)):
            raise EventxError(f"A label is a name and a list of role names, not {label!r} and {roles!r}.")
        self._load_bundled_if_any()
        is_new = self.task.add_label(label, roles)
        self._added_labels.append((label, tuple(roles)))
        if is_new and shim_of(self.model).has_weights:
            shim_of(self.model).build()
        return int(is_new)

    def require_weights(self) -> None:
        """Bundled weights load on first use, so that training and saved pipelines never touch them."""
        shim = shim_of(self.model)
        if shim.has_weights and not _loading_bundled.locked():
            return
        if self.pretrained is None and not shim.has_weights:
            raise EventxError(
                f"{self.name} has no weights. Train it (see `eventx init`), or call nlp.initialize with examples."
            )
        with _loading_bundled:
            if not shim.has_weights:
                self._load_bundled()

    def read(self, docs: Iterable[Doc]) -> list[tuple[Instance, Sequence[Any]]]:
        """Each of the `docs` as arrays, with the network's outputs before any threshold."""
        return self._run(self._instances(docs))

    def predict(self, docs: Iterable[Doc]) -> list[list[Event]]:
        """The events of each of the `docs`, which stay unchanged."""
        instances = self._instances(docs)
        self.task.narrow([piece for it in instances for piece in it.pieces], self._thresholds_in_force())
        return self.decode(self._run(instances))

    def decode(self, readings: Iterable[tuple[Instance, Sequence[Any]]]) -> list[list[Event]]:
        """The events that pass the thresholds, for each of the `readings` that `read` gave."""
        thresholds = self._thresholds_in_force()
        return [self.task.decode(instance, outputs, thresholds) for instance, outputs in readings]

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[list[Event]]) -> None:
        """Replace this pipe's earlier events. Gold events, and those of other components, stay.

        docs: The Docs to change.
        predictions: The result of `predict` for them.
        """
        for doc, events in zip(docs, predictions, strict=True):
            replace_events(doc, self.name, [replace(event, source=self.name) for event in events])
            show_spans(doc, self.name)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from one batch, and return `losses`.

        examples: Their references hold the gold in `Doc._.events`. One that was never annotated is skipped.
        drop: The dropout rate.
        sgd: The optimiser whose rates to step at, or None to keep the gradients for `finish_update`.
        losses: Running totals, to which this batch's loss is added under the pipe's name.
        """
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "EventPipe.update")
        self.require_weights()
        set_dropout_rate(self.model, drop)
        with fork_safe():
            loss, backprop = self.model.begin_update([self._instance(example) for example in examples])
            backprop(1.0)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += float(loss)
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, list[str]] | list[str] | None = None,
        start_from: str | None = None,
        categorical: dict[str, bool] | None = None,
    ) -> None:
        """Learn the labels and make a network for them, in place of any weights that the pipe had.

        get_examples: Gives the training examples. They may be without events only if labels were declared.
        nlp: The pipeline, whose score weights are made to follow this pipe's name.
        labels: Event types to have even if no example does: a list, or each type with its roles as in `label_data`.
            Those of `add_label` count too.
        start_from: A bundled model's name or a saved pipeline, whose weights and labels are kept and extended.
        categorical: For a role, whether its values are a few fixed words instead of spans. Others are guessed.
        """
        validate_get_examples(get_examples, "EventPipe.initialize")
        distinct = list({id(example): example for example in get_examples()}.values())
        annotated = [example for example in distinct if is_annotated(example.reference)]
        examples = [(self._training_doc(example), to_document(example.reference)) for example in annotated]
        has_events = any(document.events for _, document in examples)
        given = labels if isinstance(labels, Mapping) else dict.fromkeys(labels or (), [])
        declared = [*self._added_labels, *given.items()]
        if not (has_events or declared):
            raise EventxError(f"{self.name} has nothing to learn: no training example has an event in Doc._.events.")
        shim = shim_of(self.model)
        shim.reset()
        if start_from:
            self._start_from(start_from)
        sample = [doc for doc, _ in examples] or [example.predicted for example in distinct]
        self.model.initialize(X=[Instance(doc, "", []) for doc in sample[:_SAMPLE_DOCS]])
        inherited = {} if start_from else take_pretrained(self.task, self.factory, self.vocab.lang)
        self._declare(declared)
        if has_events:
            self.task.fit(examples, categorical=categorical or {}, is_trained=bool(start_from))
        if inherited:
            shim.build_from(inherited)
        else:
            shim.build()
        if nlp is not None:
            weigh_by_name(nlp, self.factory)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """The scorer's results, with keys that start with this pipe's name.

        examples: Their predicted Docs have been through the pipeline.
        kwargs: Passed on to the scorer.
        """
        examples = list(examples)
        scores = self.scorer(examples, **kwargs | {"name": self.name}) if self.scorer else {}
        if any(self.factory in example.predicted.spans for example in examples):
            return scores
        # No pipe has the factory's name. One that was sourced is never initialized, and is weighed under that name.
        return scores | renamed_scores(scores, self.name, self.factory)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The pipe with its weights, without the parts named in `exclude`: "cfg", "vocab" or "model"."""
        self._load_bundled_if_any()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        """Save to the folder `path`. `exclude` is as for `to_bytes`."""
        self._load_bundled_if_any()
        super().to_disk(path, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "EventPipe":
        """Load the `bytes_data` of `to_bytes`, without the parts named in `exclude`."""
        with explain_load_errors(f"The stored {self.name}"):
            return super().from_bytes(bytes_data, exclude=exclude)

    def from_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> "EventPipe":
        """Load from the folder `path`, without the parts named in `exclude`."""
        parts = {"cfg", "vocab", "model"}
        for part in sorted(parts.difference(exclude)):
            with explain_load_errors(Path(path, part)):
                super().from_disk(path, exclude=[*exclude, *parts - {part}])
        return self

    def _declare(self, labels: Iterable[tuple[str, Sequence[str]]]) -> None:
        """Give a new task the types and roles that are known before any example is read."""
        for label, roles in labels:
            self.task.add_label(label, roles)

    def _load_bundled(self) -> None:
        load_bundled(shim_of(self.model), find_bundled(self.factory, self.vocab.lang, self.pretrained or "auto"))

    def _load_bundled_if_any(self) -> None:
        """A saved pipeline holds its own copy of bundled weights, so that no later release changes its results."""
        if self.pretrained is not None and bundled_for(self.factory, self.vocab.lang):
            self.require_weights()

    def _start_from(self, source: str) -> None:
        shim = shim_of(self.model)
        if source in BUNDLED:
            load_bundled(shim, find_bundled(self.factory, self.vocab.lang, source))
            return
        fitting = [pipe for pipe in event_pipes(load(source)).values() if pipe.factory == self.factory]
        if not fitting:
            raise EventxError(f"Cannot start from {source}: that pipeline has no {self.factory}.")
        shim.from_bytes(shim_of(fitting[0].model).to_bytes())

    def _thresholds_in_force(self) -> dict[str, float]:
        """Those of the config overrule those stored with the weights."""
        return self.task.thresholds | self.thresholds

    def _instances(self, docs: Iterable[Doc]) -> list[Instance]:
        self.require_weights()
        texts = ((doc, text_of(doc)) for doc in docs)
        return [Instance(doc, text, self.task.encode(self._checked(doc), text, None)) for doc, text in texts]

    def _run(self, instances: list[Instance]) -> list[tuple[Instance, Sequence[Any]]]:
        with fork_safe():
            return list(zip(instances, self.model.predict(instances), strict=True))

    def _checked(self, doc: Doc) -> Doc:
        if self.task.needs_parse:
            check_parse(doc, self.name)
        return doc

    def _training_doc(self, example: Example) -> Doc:
        """The Doc whose tokens are read. A corpus that was parsed once keeps its parse on the reference."""
        if self.task.needs_parse and not has_parse(example.predicted) and not self.model.layers:
            return self._checked(example.reference)
        return self._checked(example.predicted)

    def _instance(self, example: Example) -> Instance:
        if not is_annotated(example.reference):
            return Instance(example.predicted, "", [])
        pieces = self._gold.pieces(shim_of(self.model), self._training_doc(example), example.reference)
        return Instance(example.predicted, "", pieces)


def event_pipes(nlp: Language) -> dict[str, EventPipe]:
    """A pipeline's event components, by name."""
    return {name: pipe for name, pipe in nlp.components if isinstance(pipe, EventPipe)}
