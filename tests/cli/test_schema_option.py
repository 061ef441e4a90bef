import json

import pytest
import spacy

from spacy_eventx.formats.worded_schema import read_schema
from spacy_eventx.pipeline.schema_setting import SchemaSetting

SCHEMA = "Theft:\n  triggers: [steal]\n  roles: {Thief: who steals, Goods: what is stolen}\n"


@pytest.mark.parametrize("options", [(), ("--workers", 1)])
def test_a_schema_file_gives_its_types_and_roles(eventx, tmp_path, options):
    (tmp_path / "my schema.yml").write_bytes(SCHEMA.replace("\n", "\r\n").encode("utf-16"))
    run = eventx("extract", "en_general_mcted", "--schema", "my schema.yml", *options, stdin="Hackers stole the data.")
    ((event,),) = (line["events"] for line in run.lines)
    assert (event["type"], event["status"]) == ("Theft", "actual")
    assert [(it["role"], it["text"]) for it in event["arguments"]] == [("Thief", "Hackers"), ("Goods", "the data")]


@pytest.mark.parametrize(
    ("model", "schema", "cause"),
    [
        ("en_general_mcted", "none.yaml", "none.yaml: is no schema file"),
        ("zh_equity_iatrf", "business_news", "--schema needs a pipeline with one mcted_detector"),
        ("zh_finance_mcted", "business_news", "works for English"),
    ],
)
def test_what_cannot_follow_a_schema_says_so(eventx, model, schema, cause):
    run = eventx("extract", model, "--schema", schema, stdin="Text.")
    assert run.status == 1 and cause in run.errors


@pytest.fixture
def labels(tmp_path):
    (tmp_path / "schema.yml").write_text(SCHEMA.replace("what is stolen", '"the $ or ${goods}"'))
    event = {"type": "theft", "trigger": {"text": "stole"}, "arguments": [{"role": "Thief", "text": "He"}]}
    (tmp_path / "labels.jsonl").write_text(json.dumps({"text": "He stole the money.", "events": [event]}))
    return "init", "mine", "--train", "labels.jsonl", "--schema", "schema.yml"


def test_init_puts_the_schema_into_the_config_and_names_labels_outside_it(eventx, tmp_path, labels):
    run = eventx(*labels, "--lang", "en")
    assert "learned from the labels alone: theft." in run.errors
    config = spacy.util.load_config(tmp_path / "mine" / "configs" / "config.cfg", interpolate=True)
    assert SchemaSetting(config["components"]["mcted_detector"]["schema"], {}).worded == read_schema(
        tmp_path / "schema.yml"
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--lang", "en", "--component", "iatrf_decoder"), "--schema works for mcted_detector in English"),
        (("--lang", "zh"), "--schema works for mcted_detector in English"),
        (("--from", "en_maintenance_mcted"), "leave out --from"),
        (("--lang", "en", "--encoder", "none"), "leave out --from, --transformer and --encoder"),
    ],
)
def test_init_refuses_a_schema_that_it_could_not_use(eventx, labels, options, cause):
    run = eventx(*labels, *options)
    assert run.status == 1 and cause in run.errors
