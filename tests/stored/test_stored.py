"""What a release stored opens whole in every later one. Never rewrite these files: add a folder for a new format."""

import json
from pathlib import Path

import pytest

from spacy_eventx import EventxError, formats
from spacy_eventx.ml.model import shim_of
from spacy_eventx.training.recipe import COMPONENTS
from tests.small import NEWS, contents, parsing_pipeline

STORED = Path(__file__).with_name("format_1")


def stored_pipeline(component):
    """Its config block and its `model` file are all that a saved pipeline holds of a component."""
    config = json.loads((STORED / f"{component}.json").read_text())
    nlp = parsing_pipeline()
    pipe = nlp.add_pipe(config.pop("factory"), config=config)
    pipe.model.from_bytes((STORED / f"{component}.model").read_bytes())
    return nlp


@pytest.mark.parametrize(("line", "component"), list(enumerate(COMPONENTS)))
def test_stored_weights_docs_and_event_files_still_agree(line, component):
    from_lines, from_docs = (list(formats.read(STORED / name))[line] for name in ("events.jsonl", "docs.spacy"))
    assert from_lines == from_docs
    predicted = stored_pipeline(component)(from_lines.text)._.events
    assert contents(predicted) == contents(from_lines.events) == contents(NEWS[1].events, component)
    assert [event.score for event in predicted] == pytest.approx([event.score for event in from_lines.events], abs=0.01)


def test_weights_from_a_later_release_are_refused():
    shim = shim_of(stored_pipeline("iatrf_decoder").get_pipe("iatrf_decoder").model)
    with pytest.raises(EventxError, match="Upgrade"):
        shim.from_bytes(shim.to_bytes().replace(b'format\\": 1', b'format\\": 9'))
