"""A transformer as the encoder. The tests that need the `transformers` extra fetch a small model by name."""

from random import Random

import pytest
import spacy
from spacy.tokens import Doc
from thinc.api import Adam

from spacy_eventx.training.recipe import COMPONENTS, TRANSFORMER_RATE, Recipe, Schedule
from spacy_eventx.training.spans import make_bounded_spans
from tests.small import NEWS, make_examples, parsing_pipeline

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.parametrize("seed", range(20))
def test_windows_hold_every_token_and_overflow_only_for_one(seed):
    rng = Random(seed)
    words = [rng.choice("a股😀") * rng.choice([1, 1, 1, 3, 9, 60]) for _ in range(rng.randrange(200))]
    (spans,) = make_bounded_spans(size=50, overlap=20)([Doc(spacy.blank("en").vocab, words=words)])
    assert {token.i for span in spans for token in span} == set(range(len(words)))
    assert all(len(span) == 1 or len(span.text.encode()) <= 50 for span in spans)


def test_one_transformer_feeds_every_component_and_learns_more_slowly(tmp_path):
    pytest.importorskip("spacy_transformers")
    config, *others = (
        spacy.util.load_config_from_str(
            Recipe(component=name, lang="en", schedule=Schedule(4, 20), transformer=MODEL).config()
        )
        for name in COMPONENTS
    )
    for other in others:
        config = config.merge(other)
    config["nlp"]["pipeline"] = ["transformer", *COMPONENTS]
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    parser = parsing_pipeline()
    examples = make_examples(parser, NEWS)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(TRANSFORMER_RATE))

    def first_weights(name):
        return next(nlp.get_pipe(name).model.layers[0].shims[0]._model.encoder.parameters()).detach().clone()

    before = first_weights("transformer")
    losses = [nlp.update(examples, sgd=optimizer) for _ in range(12)]
    assert 0 < (first_weights("transformer") - before).abs().max() < 0.002
    assert all(losses[-1][name] < losses[0][name] * 0.8 for name in COMPONENTS)

    long_doc = nlp(parser("Supercalifragilistic 9f8e7d6c5b4a " * 300))
    listener = nlp.get_pipe("iatrf_decoder").model.get_ref("tok2vec")
    assert abs(listener.predict([long_doc])[0]).sum(1).min() > 0
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(parser(NEWS[0].text))._.events == nlp(parser(NEWS[0].text))._.events
