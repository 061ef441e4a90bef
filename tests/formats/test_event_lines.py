import gzip
import json
from copy import deepcopy

import pytest
import spacy

from spacy_eventx import Document, EventxError, formats
from spacy_eventx.extension import annotate
from spacy_eventx.formats.docbin import write_docs
from tests.formats.samples import SAMPLES, write_lines

LINE = SAMPLES["eventx"]


def with_argument(**argument):
    return {"text": "Mara sold it.", "events": [{"type": "Sale", "arguments": [argument]}]}


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_line_survives_writing_and_reading(tmp_path, name):
    formats.write(tmp_path / name, formats.read(write_lines(tmp_path / "in.jsonl", LINE)))
    (document,) = formats.read(tmp_path / name)
    assert document.to_dict() == LINE
    assert document.origin == f"{tmp_path / name}:1"


def test_a_line_survives_a_docbin(tmp_path):
    (document,) = formats.read(write_lines(tmp_path / "in.jsonl", LINE))
    write_docs(tmp_path / "a.spacy", [annotate(spacy.blank("en")(document.text), document)])
    assert list(formats.read(tmp_path / "a.spacy")) == [document]


def test_no_events_differs_from_not_annotated(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", {"text": "a"}, {"text": "b", "events": []})
    assert [document.events for document in formats.read(path)] == [None, []]


@pytest.mark.parametrize(
    "source",
    [
        json.dumps([LINE, LINE]),
        json.dumps([LINE, LINE], indent=2),
        json.dumps(LINE, indent=2) + "\n" + json.dumps(LINE, indent=2),
        f"\n{json.dumps(LINE)}\r\n  \r\n\ufeff{json.dumps(LINE)}",
    ],
    ids=["array", "indented array", "indented objects", "joined files"],
)
def test_other_ways_to_save_json(tmp_path, source):
    (tmp_path / "a.json").write_bytes(source.encode())
    assert [document.to_dict() for document in formats.read(tmp_path / "a.json")] == [LINE, LINE]


def test_a_unicode_line_separator_does_not_end_the_line(tmp_path):
    (document,) = formats.read(write_lines(tmp_path / "a.jsonl", {"text": "a\u2028b\x85c"}))
    assert document.text == "a\u2028b\x85c"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not valid JSON"),
        ('"text"', "expected a JSON object"),
        ('{"text": "\\ud83d"}', "surrogate"),
        ('{"a": ' * 5000, "nested too deeply"),
        ({"body": "a"}, '"text" is missing'),
        (with_argument(text="Mara"), r'"events\[0\].arguments\[0\].role" is missing'),
        (with_argument(role="Price", text=5), "should be a valid string"),
        (with_argument(role="Seller", text="Mara", start=1, end=5), "offsets 1-5 of 'Mara' cover 'ara '"),
        (with_argument(role="Seller", text="Mara", start=-13, end=4), "not a span of the text"),
        (with_argument(role="Seller", text="Mara", start=0), 'both "start" and "end"'),
        (SAMPLES["fewfc"], "--format fewfc"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_file_the_line_and_the_cause(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_text('{"text": "fine"}\n\n' + (line if isinstance(line, str) else json.dumps(line)))
    with pytest.raises(EventxError, match=f"a.jsonl:3: .*{cause}"):
        list(formats.read(tmp_path / "a.jsonl"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", None, "No such file"),
        ("a.jsonl.gz", b"plain", "Not a gzipped file"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 99)[:-12], "ended before"),
        ("a.spacy", b"plain", "not a DocBin"),
    ],
    ids=["missing", "not gzip", "cut gzip", "not a docbin"],
)
def test_unreadable_files(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(EventxError, match=f"{name}: .*{cause}"):
        list(formats.read(tmp_path / name))


def test_labels_under_other_keys_are_reported(tmp_path, caplog):
    line = deepcopy(LINE)
    line["events"][0]["args"] = line["events"][0].pop("arguments")
    list(formats.read(write_lines(tmp_path / "a.jsonl", line, SAMPLES["duee"])))
    assert "'args'" in caplog.text
    assert "--format duee" in caplog.text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def documents():
        yield Document(text="new")
        raise EventxError("bad line")

    path = write_lines(tmp_path / "a.jsonl", {"text": "old"})
    with pytest.raises(EventxError, match="bad line"):
        formats.write(path, documents())
    assert [document.text for document in formats.read(path)] == ["old"]
    assert list(tmp_path.iterdir()) == [path]
