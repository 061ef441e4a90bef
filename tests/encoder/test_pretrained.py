import json
import os
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
import spacy
import torch
from safetensors.torch import save_file
from torch.nn import functional as F

from spacy_eventx import EventxError
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.bridge.weights import quantized, read_weights, write_weights
from spacy_eventx.encoder.pretrained.bert import LONGEST_RUN, Bert
from spacy_eventx.encoder.pretrained.dense import MULTIPLIES_BYTES, Dense
from spacy_eventx.encoder.pretrained.hub import read_bert
from spacy_eventx.encoder.pretrained.word_pieces import MOST_PIECES
from spacy_eventx.training.recipe import COMPONENTS
from tests.small import NEWS, contents, overfit, parsing_pipeline, untrained

LETTERS = "abcdefghijklmnopqrstuvwxyz"
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "bought", "'", ".", ",", *LETTERS, *(f"##{it}" for it in LETTERS)]
WIDTH, DEPTH = 16, 2


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A tiny BERT with random weights, in Hugging Face's layout."""
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    rows = {"word": len(VOCABULARY), "position": 512, "token_type": 2}
    tensors = {f"embeddings.{name}_embeddings.weight": torch.randn(count, WIDTH) for name, count in rows.items()}
    layers = [f"encoder.layer.{layer}." for layer in range(DEPTH)]
    for name in ("embeddings.", *(layer + part for layer in layers for part in ("attention.output.", "output."))):
        tensors |= {f"{name}LayerNorm.gamma": torch.ones(WIDTH), f"{name}LayerNorm.beta": torch.zeros(WIDTH)}
    linear = ["attention.self.query", "attention.self.key", "attention.self.value"]
    linear += ["attention.output.dense", "intermediate.dense", "output.dense"]
    for name in (layer + part for layer in layers for part in linear):
        tensors |= {f"{name}.weight": torch.randn(WIDTH, WIDTH) / 4, f"{name}.bias": torch.zeros(WIDTH)}
    save_file({f"bert.{name}": tensor for name, tensor in tensors.items()}, folder / "model.safetensors")
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 2, "num_hidden_layers": DEPTH}
    config = {"model_type": "bert", "hidden_act": "gelu", "vocab_size": len(VOCABULARY), "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config | sizes))
    (folder / "tokenizer_config.json").write_text("{}")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n")
    return folder


@pytest.fixture(scope="module")
def bert(folder):
    shape, pieces, tensors = read_bert(str(folder))
    bert = Bert(shape).eval()
    bert.load_state_dict(tensors)
    return bert, pieces


def test_every_unit_has_some_word_pieces_and_not_too_many(bert):
    pieces = pickle.loads(pickle.dumps(bert[1]))
    subwords = pieces.of_units(["Bought", "\u200b", "😀", "’", "a" * 90])
    assert subwords.counts.tolist() == [1, 1, 1, 1, MOST_PIECES]
    assert [VOCABULARY[it] for it in subwords.ids[:4]] == ["bought", "[UNK]", "[UNK]", "'"]


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_of_any_length_reads_the_same_alone_and_among_others(bert, seed):
    (bert, pieces), rng = bert, Random(seed)
    lengths = rng.choices([1, 3, 20, LONGEST_RUN], k=6)
    sentences = [["".join(rng.choices(LETTERS, k=rng.randint(1, 6))) for _ in range(length)] for length in lengths]
    with torch.no_grad():
        together = bert(pieces.of_units(sum(sentences, [])), np.array(lengths)).in_context
        alone = [bert(pieces.of_units(it), np.array([len(it)])).in_context for it in sentences]
    torch.testing.assert_close(together, torch.cat(alone), atol=0.05, rtol=0)


@pytest.mark.parametrize("component", COMPONENTS)
def test_each_component_trains_on_it_and_needs_its_folder_no_more(folder, component, tmp_path):
    nlp = overfit(component, NEWS, pretrained_encoder=str(folder), frozen_depth=1)
    trained = shim_of(nlp.get_pipe(component).model).for_prediction().encoder.pretrained.state_dict()
    changed = {name.split(".")[1] for name, it in read_bert(str(folder))[2].items() if not it.equal(trained[name])}
    assert changed == {"1"}
    nlp.get_pipe_config(component)["model"]["pretrained_encoder"] = "gone"
    nlp.to_disk(tmp_path)
    assert contents(spacy.load(tmp_path)(NEWS[1].text)._.events) == contents(NEWS[1].events)


def test_layers_can_be_left_out(folder):
    _, pipe, _ = untrained("iatrf_decoder", NEWS, pretrained_encoder=str(folder), pretrained_depth=1)
    assert len(shim_of(pipe.model).for_prediction().encoder.pretrained.layers) == 1


@pytest.mark.parametrize("component", COMPONENTS)
def test_english_starts_from_the_bundled_encoder(component):
    _, pipe, _ = untrained(component, NEWS, pretrained_encoder="auto")
    general = parsing_pipeline().add_pipe("mcted_detector")
    general.require_weights()
    torch.testing.assert_close(
        *(shim_of(it.model).for_prediction().encoder.pretrained.state_dict() for it in (pipe, general))
    )
    assert pipe.labels == ("Hire", "Purchase")


def test_what_is_no_bert_is_refused(tmp_path):
    with pytest.raises(EventxError, match="has no config.json.*--transformer"):
        read_bert(str(tmp_path))
    with pytest.raises(EventxError, match="zh_equity_iatrf cannot be the encoder"):
        untrained("iatrf_decoder", NEWS, pretrained_encoder="zh_equity_iatrf")


def test_quantized_weights_come_back_close():
    tensors = {"matrix": torch.randn(200, 100) * torch.rand(200, 1), "bias": torch.randn(9)}
    tensors["matrix"][0] = 0
    data = write_weights(quantized(tensors), {"task": "TriggerTask", "settings": {}, "labels": {}})
    assert len(data) < 1.1 * tensors["matrix"].numel()
    torch.testing.assert_close(read_weights(data)[0], tensors, atol=0.02, rtol=0, check_dtype=False)


def random_dense(width, outputs):
    dense = Dense(width, outputs)
    dense.load_state_dict(
        {"weight": torch.randn(outputs, width) * torch.rand(outputs, 1), "bias": torch.randn(outputs)}
    )
    return dense


@pytest.mark.parametrize(("rows", "width", "outputs"), [(1, 5, 3), (4, 16, 48), (37, 384, 100), (300, 130, 64)])
def test_a_product_in_bytes_is_close_for_rows_of_any_size_and_ignores_other_rows(rows, width, outputs):
    torch.manual_seed(rows)
    dense, sizes = random_dense(width, outputs), 10 ** torch.empty(rows, 1).uniform_(-1, 3)
    x = (torch.randn(rows, width) + torch.randn(rows, 1)) * sizes
    x[1:2] = 0
    with torch.no_grad():
        y = dense(x)
        error = (y - F.linear(x, dense.weight, dense.bias)) / (sizes * width**0.5)
        assert error.abs().max() < 0.1
        if MULTIPLIES_BYTES:
            assert torch.equal(dense(x[-1:]), y[-1:])


def test_products_do_not_overflow_on_a_cpu_without_vnni():
    program = """if True:
        import torch
        from spacy_eventx.encoder.pretrained.dense import Dense
        dense = Dense(384, 96).requires_grad_(False)
        dense.weight.fill_(1), dense.bias.zero_()
        with torch.no_grad():
            print(dense(torch.ones(32, 384).triu())[1, 0].item())"""
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"})
    assert float(output) == pytest.approx(383, abs=1)


def test_weights_may_be_loaded_in_inference_mode():
    with torch.inference_mode():
        assert random_dense(16, 8)(torch.randn(4, 16)).isfinite().all()


def test_packed_weights_follow_updates_and_copies():
    torch.manual_seed(0)
    dense, x = random_dense(16, 8), torch.randn(4, 16)
    with torch.no_grad():
        before = dense(x)
        copied = pickle.loads(pickle.dumps(dense))
        dense.weight.neg_()
        torch.testing.assert_close(dense(x) - dense.bias, dense.bias - before, atol=0.05, rtol=0)
        assert torch.equal(copied(x), before)
