"""The spaCy factories. Every `spacy.blank()` imports this module, so the networks wait until a pipe is made."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

from ..scoring import scorers  # noqa: F401
from . import architectures  # noqa: F401  (these imports register functions)
from .score_weights import score_weights


def _factory(name: str, architecture: str, scorer: str, **settings: Any) -> Callable:
    return Language.factory(
        name,
        assigns=["doc._.events", "doc.spans"],
        default_config={
            "model": {"@architectures": architecture},
            "pretrained": "auto",
            "threshold": None,
            "scorer": {"@scorers": scorer},
            **settings,
        },
        default_score_weights=score_weights(name, name),
    )


def _make_pipe(nlp: Language, model: Model, name: str, **settings: Any) -> TrainablePipe:
    from ..bridge.fast_ops import multiply_through_onednn
    from ..bridge.fast_rules import look_up_rules
    from ..bridge.transformers import make_transformers_safe
    from ..text.tokenizing import tokenize_in_linear_time
    from .detector import DetectorPipe
    from .pipe import EventPipe

    # None of these changes what the rest of the pipeline gives, which would otherwise take most of the time.
    tokenize_in_linear_time(nlp)
    multiply_through_onednn(nlp)
    look_up_rules(nlp)
    if model.layers:  # a tok2vec layer, which may be a transformer or listen to one
        make_transformers_safe([model, *(pipe.model for _, pipe in nlp.components if isinstance(pipe, TrainablePipe))])
    return (DetectorPipe if "schema" in settings else EventPipe)(nlp.vocab, model, name, **settings)


def _record_factory(factory: str, architecture: str) -> Callable:
    @_factory(factory, architecture, "eventx.record_scorer.v1", argument_threshold=None)
    def make_record_pipe(
        nlp: Language,
        name: str,
        model: Model,
        pretrained: str | None,
        threshold: float | None,
        argument_threshold: float | None,
        scorer: Callable | None,
    ) -> TrainablePipe:
        """Make a component that finds records: events with their arguments, across a whole document.

        nlp: The pipeline, whose language chooses the bundled model.
        name: The component's name, which becomes the `source` of its events.
        model: The architecture to train. Stored weights bring their own settings.
        pretrained: A bundled model's name, "auto" for the language's default, or None for no weights.
        threshold: The least score of a record, or None to keep those that likely exist.
        argument_threshold: The least probability of a value given its record, or None for the stored one.
        scorer: The metric for `nlp.evaluate`, or None for no scores.
        """
        thresholds = {"event": threshold, "argument": argument_threshold}
        return _make_pipe(
            nlp, model, name, factory=factory, pretrained=pretrained, thresholds=thresholds, scorer=scorer
        )

    return make_record_pipe


def _trigger_factory(factory: str, architecture: str) -> Callable:
    @_factory(factory, architecture, "eventx.trigger_scorer.v1", argument_threshold=None, schema=None)
    def make_trigger_pipe(
        nlp: Language,
        name: str,
        model: Model,
        pretrained: str | None,
        threshold: float | None,
        argument_threshold: float | None,
        schema: Any,
        scorer: Callable | None,
    ) -> TrainablePipe:
        """Make a component that finds triggers, the words that signal an event, with its type, arguments and status.

        nlp: The pipeline, whose language chooses the bundled model. It must tag and parse before this component.
        name: The component's name, which becomes the `source` of its events.
        model: The architecture to train. Stored weights bring their own settings.
        pretrained: A bundled model's name, "auto" for the language's default, or None for no weights.
        threshold: The least score of a trigger, or None for the one stored with the weights.
        argument_threshold: The least score of an argument, or None for the stored one.
        schema: Event types and roles in words: a mapping, a YAML or JSON file's path, or a ready schema's name.
        scorer: The metric for `nlp.evaluate`, or None for no scores.
        """
        from .schema_setting import SchemaSetting

        return _make_pipe(
            nlp,
            model,
            name,
            factory=factory,
            pretrained=pretrained,
            thresholds={"event": threshold, "argument": argument_threshold},
            scorer=scorer,
            schema=None if schema is None else SchemaSetting(schema, nlp._pipe_configs),
        )

    return make_trigger_pipe


make_iatrf_decoder = _record_factory("iatrf_decoder", "eventx.IATRF.v1")
make_ter_mcee_extractor = _record_factory("ter_mcee_extractor", "eventx.TERMCEE.v1")
make_mcted_detector = _trigger_factory("mcted_detector", "eventx.MCTED.v1")
