"""Setting a trained component's thresholds, and calibrating its scores, on held-out documents."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..bridge.task import Instance
from ..events import Document, Event
from ..extension import annotate
from ..jobs.extraction import make_batches
from ..jobs.long_docs import process
from ..pipeline.pipe import EventPipe, event_pipes
from ..pipeline.score_weights import score_weights
from ..scoring.counts import EventPair
from ..text.tokenizing import make_doc
from .uncertainty import margin_of_error

STEPS = [round(0.05 * step, 2) for step in range(2, 17)]
LEAST_GAIN = 0.002  # of F1; a smaller one is no reason to move, however sure
FEWEST_TO_TUNE = 10  # documents with events; fewer cannot even show how much the score varies
_GAIN_CONFIDENCE = 0.9  # on both sides, so that chance alone passes once in twenty times

Readings = list[tuple[Instance, Sequence[Any]]]


class Tuning(NamedTuple):
    before: float  # F1 with the default thresholds
    after: float  # and with the chosen ones
    margin: float  # half the 95% interval around `after`


def tune(pipe: EventPipe, docs: Iterable[Doc], gold: Sequence[list[Event]]) -> Tuning:
    return tune_on_readings(pipe, pipe.read(docs), gold)


def tune_on_readings(pipe: EventPipe, readings: Readings, gold: Sequence[list[Event]]) -> Tuning:
    """A threshold leaves its default only for a gain that other documents would show too."""
    task = pipe.task

    def predict(thresholds: dict[str, float]) -> list[EventPair]:
        return [(events, task.decode(*reading, thresholds)) for events, reading in zip(gold, readings, strict=True)]

    def f1(pairs: Sequence[EventPair], part: Iterable[int] = range(len(gold))) -> float:
        return task.metric([pairs[index] for index in part])["f"]

    def gain(old: Sequence[EventPair], new: Sequence[EventPair], part: Sequence[int]) -> float:
        return f1(new, part) - f1(old, part)

    task.thresholds, task.calibration = dict(task.default_thresholds), None
    best = predict(task.thresholds)
    before = f1(best)
    for name in task.thresholds if sum(map(bool, gold)) >= FEWEST_TO_TUNE else ():
        scores = [f1(predict(task.thresholds | {name: step})) for step in STEPS]
        index = _best_step(scores, task.thresholds[name])
        moved = predict(task.thresholds | {name: STEPS[index]})
        noise = margin_of_error(partial(gain, best, moved), len(gold), _GAIN_CONFIDENCE)
        if scores[index] - f1(best) > max(noise, LEAST_GAIN):
            task.thresholds[name], best = STEPS[index], moved
    task.calibrate(readings, gold)
    best = predict(task.thresholds)
    return Tuning(before, f1(best), margin_of_error(partial(f1, best), len(gold)))


def _best_step(scores: Sequence[float], default: float) -> int:
    """A broad rise wins over a lucky spike. On its plateau, the step nearest the default is safest on other text."""
    peak = max(range(1, len(STEPS) - 1), key=lambda index: sum(scores[index - 1 : index + 2]))
    index, towards_default = peak, 1 if STEPS[peak] < default else -1
    while STEPS[index] != default and scores[index + towards_default] >= scores[peak] - LEAST_GAIN:
        index += towards_default
    return index


def read_in_batches(nlp: Language, pipe: EventPipe, documents: Iterable[Document]) -> Readings:
    """The pipe's outputs from raw text. An encoder's activations are held for one batch at a time."""
    earlier = takewhile(lambda name: name != pipe.name, nlp.pipe_names)
    readings: Readings = []
    with nlp.select_pipes(enable=[name for name in earlier if name not in event_pipes(nlp)]):
        for batch in make_batches(documents):
            docs = list(process(nlp, [make_doc(nlp, document.text) for document in batch]))
            readings += pipe.read(docs)
            for doc in docs:
                doc.tensor, doc.user_data = np.zeros(0, np.float32), {}
    return readings


def updated_performance(
    performance: dict[str, Any], pipe: EventPipe, readings: Readings, documents: Sequence[Document]
) -> dict[str, Any]:
    """The scores of a pipeline's meta, with those of this pipe as they now are."""
    docs = [instance.doc for instance, _ in readings]
    references = [annotate(doc.copy(), document) for doc, document in zip(docs, documents, strict=True)]
    pipe.set_annotations(docs, pipe.decode(readings))
    scores = pipe.score(map(Example, docs, references))
    reported = {*performance, *score_weights(pipe.name, pipe.factory)}
    return performance | {key: score for key, score in scores.items() if key in reported}
