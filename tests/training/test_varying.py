"""Variations keep every label true to the text, and reach training but not initialising."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import spacy
from thinc.api import fix_random_seed

from spacy_eventx import formats
from spacy_eventx.training.corpus import make_corpus
from spacy_eventx.training.varying import Varier
from tests.small import SMALL, labelled

DEMO = Path("assets/demo_records/train.jsonl")
FIRMS = [first + last for first in ("Nor", "Al", "Hal", "Dor", "Lum") for last in ("vik", "tena", "den", "ran", "en")]


def purchases(template="{0} bought {1} in March. The weather was mild. {0}son said nothing of {0}."):
    pairs = zip(FIRMS, FIRMS[1:], strict=False)
    return [labelled(template.format(a, b), ("Purchase", "bought", ("Buyer", a), ("Target", b))) for a, b in pairs]


def without_offsets(document):
    def unplaced(mention):
        return mention and replace(mention, start=None, end=None)

    events = [
        replace(event, trigger=unplaced(event.trigger), arguments=list(map(unplaced, event.arguments)))
        for event in document.events
    ]
    return replace(document, events=events)


def shape(events):
    return [(event.type, [argument.role for argument in event.arguments]) for event in events]


@pytest.mark.parametrize("form", [lambda document: document, without_offsets])
def test_labels_follow_the_text(form):
    documents = list(map(form, formats.read(DEMO)))
    varier, rng = Varier(documents), Random(0)
    varied = [varier.vary(document, rng) for document in documents]
    assert sum(new != old for new, old in zip(varied, documents, strict=True)) > len(documents) / 2
    for new, old in zip(varied, documents, strict=True):
        assert shape(new.events)[: len(old.events)] == shape(old.events)
        assert len(new.events) <= max(len(document.events) for document in documents)
        for before, after in zip(old.events, new.events, strict=False):
            for was, argument in zip(before.arguments, after.arguments, strict=True):
                assert (argument.text in new.text) == (was.text in old.text)
                assert argument.start is None or new.text[argument.start : argument.end] == argument.text
                assert argument.text == was.text or not any(map(str.isdigit, was.text))


@pytest.mark.parametrize("form", [lambda document: document, without_offsets])
def test_a_name_changes_wherever_it_stands_as_a_word(form):
    documents = list(map(form, purchases()))
    varier, rng, old = Varier(documents), Random(0), FIRMS[0]
    varied = [varier.vary(documents[0], rng) for _ in range(50)]
    assert len({document.events[0].arguments[0].text for document in varied}) > 10
    assert any("weather" not in document.text for document in varied)
    for document in varied:
        buyer, target = (argument.text for argument in document.events[0].arguments)
        assert document.text.startswith(f"{buyer} bought {target} in March.") and buyer != target
        assert "said" not in document.text or document.text.endswith(f"{old}son said nothing of {buyer}.")


def test_a_role_with_few_values_keeps_them():
    documents = purchases()[:10]
    varier, rng = Varier(documents), Random(0)
    assert {varier.vary(documents[0], rng).events[0].arguments[0].text for _ in range(30)} == {FIRMS[0]}


def test_tables_keep_their_rows():
    documents = purchases("{0} bought {1}.\n| Note. One. | Two. |\n<tr><td>Three. Four.</td></tr>")
    varier, rng = Varier(documents), Random(0)
    for document in documents * 4:
        assert "\n| Note. One. | Two. |\n<tr><td>Three. Four.</td></tr>" in varier.vary(document, rng).text


def test_each_epoch_has_new_variations_once_there_are_weights(tmp_path):
    formats.write(tmp_path / "train.jsonl", purchases())
    real = sorted(document.text for document in purchases())
    nlp, corpus = spacy.blank("en"), make_corpus(tmp_path / "train.jsonl", varied=0.8)
    nlp.add_pipe("iatrf_decoder", config={"pretrained": None, "model": SMALL["iatrf_decoder"]})

    def epoch(seed):
        fix_random_seed(seed)
        examples = corpus(nlp)
        assert not any(example.predicted._.events for example in examples)
        return sorted(example.reference.text for example in examples)

    assert epoch(0) == real
    nlp.initialize(lambda: corpus(nlp))
    assert real != epoch(0) == epoch(0) != epoch(1)
    assert len(epoch(0)) == len(real)
    assert nlp.update(corpus(nlp))["iatrf_decoder"] > 0
