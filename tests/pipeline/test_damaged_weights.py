"""Weights that are not whole are refused, with the file's name."""

import shutil

import pytest
import spacy

import spacy_eventx
from spacy_eventx import EventxError, bundled
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.bundled import BUNDLED
from tests.small import NEWS, untrained


def zeroed(data, start):
    return data[:start] + bytes(400) + data[start + 400 :]


DAMAGE = {
    "zeroed tensors": lambda data: zeroed(data, len(data) // 2),
    "zeroed header": lambda data: zeroed(data, 300),
    "zeroed start": lambda data: zeroed(data, 0),
    "changed description": lambda data: data.replace(b'\\"argument\\": 0', b'\\"argument\\": 1'),
    "cut": lambda data: data[: len(data) // 2],
    "cut in the header": lambda data: data[:5],
    "empty": lambda data: b"",
}


@pytest.fixture(scope="module")
def nlp():
    return untrained("iatrf_decoder", NEWS)[0]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_saved_pipeline(nlp, tmp_path, damage):
    nlp.to_disk(tmp_path)
    path = tmp_path / "iatrf_decoder" / "model"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with pytest.raises(EventxError, match="damaged") as caught:
        spacy.load(tmp_path)
    assert str(caught.value).startswith(f"{path}: ")


def test_a_missing_file(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (tmp_path / "iatrf_decoder" / "model").unlink()
    with pytest.raises(EventxError, match="model: cannot be read"):
        spacy.load(tmp_path)


def test_a_pipe_from_bytes(nlp):
    data = nlp.get_pipe("iatrf_decoder").to_bytes(exclude=["vocab"])
    with pytest.raises(EventxError, match="iatrf_decoder.*checksum"):
        spacy.blank("en").add_pipe("iatrf_decoder").from_bytes(DAMAGE["zeroed tensors"](data))


def test_saving_twice_gives_the_same_bytes(nlp):
    data = shim_of(nlp.get_pipe("iatrf_decoder").model).to_bytes()
    assert shim_of(spacy.blank("en").add_pipe("iatrf_decoder").model).from_bytes(data).to_bytes() == data


@pytest.mark.parametrize("damage", ["zeroed tensors", "cut", "empty"])
@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_model_neither_runs_nor_is_saved(tmp_path, monkeypatch, name, damage):
    model = BUNDLED[name]
    for needed in filter(None, (name, model.shares)):
        shutil.copytree(BUNDLED[needed].weights.parent, tmp_path / needed)
    monkeypatch.setattr(bundled, "MODELS_FOLDER", tmp_path)
    model.weights.write_bytes(DAMAGE[damage](model.weights.read_bytes()))
    nlp = spacy.blank(model.lang)
    nlp.add_pipe(model.component, config={"pretrained": name})
    for use in (lambda: nlp(""), nlp.to_bytes):
        with pytest.raises(EventxError, match="model.safetensors: .*(damaged|empty)"):
            use()


def test_a_bundled_model_loads_no_component_that_it_does_not_read():
    names = spacy_eventx.load("en_general_mcted").component_names
    assert names == ["tok2vec", "tagger", "parser", "attribute_ruler", "mcted_detector"]
