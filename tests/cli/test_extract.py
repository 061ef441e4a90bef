import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from spacy_eventx import Document, EventxError
from spacy_eventx.cli import app
from spacy_eventx.jobs import extraction
from spacy_eventx.jobs.extraction import BATCH_DOCUMENTS, extract_batch
from spacy_eventx.jobs.job import run_job
from spacy_eventx.jobs.runners import InProcess
from tests.cli.rules import FIRST, SECOND, UNRELATED, make_pipeline
from tests.formats.samples import write_lines


def test_output_keeps_other_keys_and_adds_scores_and_values(extract):
    write_lines("a.jsonl", {"id": 1, "text": FIRST, "feed": {"name": "wire"}}, {"text": UNRELATED})
    run = extract("a.jsonl")
    first, second = run.lines
    (event,) = first["events"]
    assert (run.status, first["id"], first["feed"]) == (0, 1, {"name": "wire"})
    assert (event["score"], event["source"]) == (0.9, "pledge_rules")
    assert [(argument["value"], argument.get("unit")) for argument in event["arguments"]] == [
        ("2018-05-04", None),
        (None, None),
        (10_740_000, "股"),
        (None, None),
    ]
    assert second == {"text": UNRELATED, "events": []}
    assert run.errors == "documents: 2, events: 1, failed: 0\n"


def test_gold_is_set_apart_and_a_component_replaces_only_its_own_events(extract):
    events = [{"type": "Gold"}, {"type": "Other", "source": "detector"}, {"type": "Stale", "source": "pledge_rules"}]
    (line,) = extract(write_lines("a.jsonl", {"text": FIRST, "events": events})).lines
    assert [event["type"] for event in line["events"]] == ["Pledge", "Other"]
    assert [event["type"] for event in line["gold_events"]] == ["Gold"]


def test_gold_without_events_is_set_apart_too(extract):
    (line,) = extract(write_lines("a.jsonl", {"text": FIRST, "events": []})).lines
    assert (len(line["events"]), line["gold_events"]) == (1, [])


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_gets_readable_records(extract, pipeline, monkeypatch):
    write_lines("a.jsonl", {"id": "a", "text": FIRST})
    text = extract("a.jsonl", "--output-format", "text").output
    assert "    Shares   1,074万股  = 10,740,000 股\n" in text.decode()

    screen, terminal = os.openpty()
    with open(terminal, "w") as stream, open(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr(sys, "stdout", stream)
        app(["extract", str(pipeline), "a.jsonl"], standalone_mode=False)
        assert shown.readline() == b"a: 1 event\r\n"


def test_a_files_name_cannot_steer_the_terminal(extract):
    assert "Error: \\x1b[2J.txt: cannot be read" in extract("\x1b[2J.txt").errors


def test_failures_do_not_lose_the_other_documents(extract):
    good = write_lines("a.jsonl", {"text": FIRST * 9}, {"text": "崩溃"}).read_bytes()
    Path("a.jsonl").write_bytes(good + b'{"text": \n{"text": "\xff"}\n{"text": "last"}\n')
    Path("long.txt").write_text("a" * 1_000_001)
    Path("sheet.xlsx").write_bytes(b"PK")
    run = extract("a.jsonl", "missing.txt", "long.txt", "sheet.xlsx", "-", "-o", "out.jsonl", stdin=SECOND)
    assert run.status == 1
    assert len(Path("out.jsonl").read_bytes().splitlines()) == 3
    expected = [
        "a.jsonl:2: the pipeline failed: RuntimeError: the component broke",
        "a.jsonl:3: not valid JSON",
        "a.jsonl:4: has bytes that do not fit",
        "missing.txt: cannot be read",
        "long.txt: the text is longer than the limit of 1,000,000 characters",
        "sheet.xlsx: is not a workbook",
        "documents: 3, events: 10, failed: 6",
    ]
    for line, message in zip(run.errors.splitlines(), expected, strict=True):
        assert message in line


@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_an_earlier_result_survives_when_nothing_can_be_read(extract, tmp_path, name):
    Path(name).write_text("earlier")
    assert extract("missing.txt", "-o", name).status == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "earlier")]


@pytest.mark.parametrize(
    ("output", "message"),
    [("./a.jsonl", "is an input too"), ("out.docx", "cannot be written"), ("a.jsonl/out.csv", "cannot be written")],
)
def test_outputs_that_are_refused(extract, output, message):
    before = write_lines("a.jsonl", {"text": FIRST}).read_bytes()
    run = extract("a.jsonl", "-o", output)
    assert (run.status, Path("a.jsonl").read_bytes()) == (1, before)
    assert message in run.errors


def test_pipelines_that_are_refused(eventx):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.to_disk("plain")
    assert "no component that extracts events" in eventx("extract", "plain", stdin="a").errors
    assert "zh_equity_iatrf" in eventx("extract", "nowhere", stdin="a").errors


def test_documents_stream_and_the_vocabulary_stops_growing(monkeypatch):
    monkeypatch.setattr(extraction, "WARM_UP_CHARACTERS", BATCH_DOCUMENTS)
    nlp = make_pipeline()
    inputs = iter([Document(text=chr(0x4E00 + number)) for number in range(3 * BATCH_DOCUMENTS)])
    assert next(run_job(InProcess(lambda: nlp), inputs)).text == "一"
    strings, unread = len(nlp.vocab.strings), list(inputs)
    assert len(extract_batch(nlp, unread)) == 2 * BATCH_DOCUMENTS
    assert len(nlp.vocab.strings) == strings and "一" in nlp.vocab.strings


@pytest.mark.parametrize("gap", ["", "\n", "  \n\n "])
def test_offsets_hold_at_the_end_of_a_long_text(gap):
    nlp, text = make_pipeline(), (UNRELATED + gap) * 2000 + FIRST
    (document,) = extract_batch(nlp, [Document(text=text)])
    assert document.events[0].arguments[0].start == len(text) - len(FIRST)


def test_a_batch_can_be_sent_between_processes():
    document, error = pickle.loads(
        pickle.dumps(extract_batch(make_pipeline(), [Document(text=FIRST), EventxError("x")]))
    )
    assert document.events[0].arguments[1].text == "林远舟"
    assert str(error) == "x"


def test_spacy_has_the_same_commands_and_loads_no_heavy_library_for_them():
    command = [sys.executable, "-X", "importtime", "-m", "spacy", "eventx", "score", "missing.jsonl", "other.jsonl"]
    run = subprocess.run(command, capture_output=True, text=True)
    *imports, last = run.stderr.splitlines()
    assert (run.returncode, last) == (1, "Error: missing.jsonl: cannot be read: No such file or directory.")
    modules = {line.rpartition("|")[2].strip() for line in imports}
    assert "spacy_eventx.cli.extract" in modules
    assert not modules & {
        "pandas",
        "pypdfium2",
        "xlsxwriter",
        "cn2an",
        "dask",
        "distributed",
        "spacy_eventx.encoder.layers",
    }
