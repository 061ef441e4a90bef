"""A transformer as the encoder. The tests that need the `transformers` extra fetch a small model by name."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc
from thinc.api import Adam

from spacy_eventx import EventxError, formats, load
from spacy_eventx.encoder.pretrained.bert import Bert
from spacy_eventx.encoder.pretrained.hub import read_bert
from spacy_eventx.training.project import write_project
from spacy_eventx.training.recipe import COMPONENTS, TRANSFORMER_RATE, Recipe, Schedule
from spacy_eventx.training.spans import make_bounded_spans
from spacy_eventx.training.tuning import read_in_batches
from tests.small import NEWS, contents, dicts, labelled, make_examples, parsing_pipeline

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


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    pytest.importorskip("spacy_transformers")
    recipe = Recipe(component="iatrf_decoder", lang="en", schedule=Schedule(4, 20), transformer=MODEL)
    nlp = spacy.util.load_model_from_config(spacy.util.load_config_from_str(recipe.config()), auto_fill=True)
    examples = make_examples(spacy.blank("en", vocab=nlp.vocab), NEWS)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(TRANSFORMER_RATE))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(path := tmp_path_factory.mktemp("transformer"))
    return path


def test_threads_get_the_results_of_one(saved):
    nlp, texts = spacy.load(saved), [document.text for document in NEWS] * 12
    expected = [dicts(nlp(text)) for text in texts]
    with ThreadPoolExecutor(8) as server:
        assert list(server.map(lambda text: dicts(nlp(text)), texts)) == expected and any(expected)


def test_texts_without_tokens_run_and_train(saved):
    nlp = spacy.load(saved)
    assert [nlp(text)._.events for text in ("", " ", "\n")] == [[], [], []]
    assert [bool(doc._.events) for doc in nlp.pipe(["", NEWS[0].text, " "])] == [False, True, False]
    for documents in ([labelled("")], [labelled(""), NEWS[0], labelled(" ")]):
        examples = make_examples(spacy.blank("en", vocab=nlp.vocab), documents)
        assert (nlp.update(examples, sgd=Adam(TRANSFORMER_RATE))["iatrf_decoder"] > 0) == (NEWS[0] in documents)


def test_a_long_doc_goes_through_the_transformer_in_parts(saved):
    nlp, text, sizes = spacy.load(saved), " ".join(document.text for document in NEWS) * 100, []
    model = nlp.get_pipe("transformer").model
    model.transformer.embeddings.register_forward_hook(lambda _, __, output: sizes.append(output.shape[:2].numel()))
    in_parts = nlp(text)._.trf_data.model_output.last_hidden_state
    assert len(sizes) > 1 and max(sizes) <= 4096
    del model.layers[0].shims[0].predict  # back to Thinc's own
    assert in_parts == pytest.approx(nlp(text)._.trf_data.model_output.last_hidden_state, abs=1e-4)


def test_two_processes_after_torch_has_used_two_threads(saved):
    nlp, texts, threads = spacy.load(saved), [document.text for document in NEWS], torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        expected = [contents(nlp(text)._.events) for text in texts]
        assert [contents(doc._.events) for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == expected
    finally:
        torch.set_num_threads(threads)


def test_tuning_keeps_no_activations(saved):
    nlp = spacy.load(saved)
    readings = read_in_batches(nlp, nlp.get_pipe("iatrf_decoder"), NEWS)
    assert [instance.doc._.trf_data for instance, _ in readings] == [None] * len(NEWS)


@pytest.mark.skipif(spacy.util.is_package("spacy-transformers"), reason="needs the extra to be missing")
def test_without_the_extra_the_error_names_it(tmp_path):
    formats.write(corpus := tmp_path / "news.jsonl", NEWS)
    with pytest.raises(EventxError, match=r'pip install "\.\[transformers\]"'):
        write_project(
            tmp_path / "new", component="iatrf_decoder", lang="en", train=corpus, dev=corpus, transformer=MODEL
        )
    assert not (tmp_path / "new").exists()
    recipe = Recipe(component="iatrf_decoder", lang="en", schedule=Schedule(4, 20), transformer=MODEL)
    (tmp_path / "config.cfg").write_text(recipe.config())
    with pytest.raises(EventxError, match="has a transformer"):
        load(tmp_path)


@pytest.mark.parametrize(("as_in_training", "least"), [(True, 0.999), (False, 0.995)], ids=["floats", "bytes"])
def test_our_bert_agrees_with_the_reference(as_in_training, least):
    transformers = pytest.importorskip("transformers")
    words = ["Rebels", "besieged", "Ulm", "in", "1805", "."]
    shape, pieces, tensors = read_bert(MODEL)
    ours = Bert(shape).eval()
    ours.load_state_dict(tensors)
    inputs = transformers.AutoTokenizer.from_pretrained(MODEL)(words, is_split_into_words=True, return_tensors="pt")
    subwords = pieces.of_units(words)
    with torch.no_grad():
        theirs = transformers.AutoModel.from_pretrained(MODEL)(**inputs).last_hidden_state[0, 1:-1]
    with torch.set_grad_enabled(as_in_training):
        states = ours(subwords, np.array([len(words)])).in_context
    assert subwords.ids.tolist() == inputs["input_ids"][0, 1:-1].tolist()
    expected = torch.stack([part.mean(0) for part in theirs.split(subwords.counts.tolist())])
    assert torch.cosine_similarity(states, expected).min() > least
