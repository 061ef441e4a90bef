"""What a release stored opens whole in every later one. Never rewrite these files: add a folder for a new format."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_eventx import EventxError, formats
from spacy_eventx.bridge.migrations import FORMAT
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.training.recipe import COMPONENTS
from spacy_eventx.training.tuning import tune
from tests.small import NEWS, contents, parsing_pipeline

FOLDERS = [Path(__file__).with_name(f"format_{number}") for number in range(1, FORMAT + 1)]
STORED = [
    (folder, line, name)
    for folder in FOLDERS
    for line, name in enumerate(COMPONENTS)
    if (folder / f"{name}.model").exists()
]
EARLIER_RECORD_MODELS = [entry for entry in STORED if entry[0] in FOLDERS[:2] and entry[2] != "mcted_detector"]


def stored_pipeline(folder, component):
    """Its config block and its `model` file are all that a saved pipeline holds of a component."""
    config = json.loads((folder / f"{component}.json").read_text())
    nlp = parsing_pipeline()
    pipe = nlp.add_pipe(config.pop("factory"), config=config)
    pipe.model.from_bytes((folder / f"{component}.model").read_bytes())
    return nlp


@pytest.mark.parametrize(("folder", "line", "component"), STORED)
def test_stored_weights_docs_and_event_files_still_agree(folder, line, component):
    from_lines, from_docs = (list(formats.read(folder / name))[line] for name in ("events.jsonl", "docs.spacy"))
    assert from_lines == from_docs
    predicted = stored_pipeline(folder, component)(from_lines.text)._.events
    has_arguments = component != "mcted_detector" or folder != FOLDERS[0]
    gold = [event if has_arguments else replace(event, arguments=[]) for event in NEWS[1].events]
    assert contents(predicted) == contents(from_lines.events) == contents(gold)
    assert [event.score for event in predicted] == pytest.approx([event.score for event in from_lines.events], abs=0.01)


def test_every_format_has_samples():
    assert {folder for folder, _, _ in STORED} == set(FOLDERS)


def test_weights_from_a_later_release_are_refused():
    shim = shim_of(stored_pipeline(FOLDERS[-1], "iatrf_decoder").get_pipe("iatrf_decoder").model)
    with pytest.raises(EventxError, match="Upgrade"):
        shim.from_bytes(shim.to_bytes().replace(b'format\\": %d' % FORMAT, b'format\\": 9'))


def test_a_stored_table_reader_still_reads_its_rows():
    folder = FOLDERS[2]
    (from_lines,), (from_docs,) = (formats.read(folder / name) for name in ("tables.jsonl", "tables.spacy"))
    assert from_lines == from_docs
    predicted = stored_pipeline(folder, "iatrf_decoder")(from_lines.text)._.events

    def values(events):
        return [[(it.role, it.text, it.value, it.unit) for it in event.arguments] for event in events]

    assert len(predicted) == 2
    assert values(predicted) == values(from_lines.events)


@pytest.mark.parametrize(("line", "name"), [(0, "pretrained_detector"), (1, "schema_detector")])
def test_a_stored_detector_keeps_its_encoder_arguments_status_and_schema(line, name):
    stored = list(formats.read(FOLDERS[2] / "detectors.jsonl"))[line]
    predicted = stored_pipeline(FOLDERS[2], name)(stored.text)._.events
    assert stored.events and contents(predicted) == contents(stored.events)
    assert [event.status for event in predicted] == [event.status for event in stored.events]
    assert [event.score for event in predicted] == pytest.approx([event.score for event in stored.events], abs=0.02)


@pytest.mark.parametrize(("folder", "line", "component"), EARLIER_RECORD_MODELS)
def test_earlier_record_models_keep_their_scores_until_they_are_tuned(folder, line, component):
    """A threshold that was stored with one still lets the same records pass, also after it is saved again."""
    stored = list(formats.read(folder / "events.jsonl"))[line]
    nlp = stored_pipeline(folder, component)
    pipe = nlp.get_pipe(component)
    pipe.thresholds["event"] = min(event.score for event in stored.events) - 0.01
    pipe.model.from_bytes(pipe.model.to_bytes())
    doc = nlp(stored.text)
    assert contents(doc._.events) == contents(stored.events)
    values = [[it.score for event in events for it in event.arguments] for events in (doc._.events, stored.events)]
    assert values[0] == pytest.approx(values[1], abs=0.01)

    pipe.thresholds.clear()
    tune(pipe, [doc], [[replace(event, arguments=event.arguments[1:]) for event in stored.events]])
    assert all(new.score < old.score - 0.2 for new, old in zip(nlp(stored.text)._.events, stored.events, strict=True))
