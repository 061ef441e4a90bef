"""Converting, checking and showing labelled data, and starting a project from it, at one and ten times a usual size.

Each is timed on many short documents and on one long one. The data is model-written, and needs the test extra.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.speed.growth import Feature, Job, print_growth
from benchmarks.speed.sample_files import HEADER, TITLE, pledges, write_csv, write_html
from recipes.running import run
from spacy_eventx import Argument, Document, Event, formats
from spacy_eventx.documents.pipe_rows import pipe_table
from spacy_eventx.rendering import render
from spacy_eventx.training.checking.corpus import check_corpus
from spacy_eventx.training.project import write_project
from spacy_eventx.training.sheets.texts import Texts
from tests.formats.tools import exports

ROLES = ["Pledger", "Shares", "Start", "End", "Pledgee"]
FEW_RECORDS = 3

Prepare = Callable[[Path, int, int], Job]  # from a folder, a number of documents and the events in each


def main(only: str = "", commands: bool = True) -> None:
    """--only picks features by a part of their name."""
    features = [
        *(it for name in exports.LAYOUTS for it in _both_ways(f"convert {name}", partial(_import, name), 200, 100)),
        *_both_ways("convert --to label-studio", _export, 200, 400),
        *_both_ways("init from a sheet", _init, 100, 400),
        *_both_ways("check a sheet", _check_sheet, 100, 400),
        *_both_ways("check event lines", _check_lines, 200, 400),
        *_both_ways("render with gold", _render, 200, 400),
    ]
    print_growth(features, only, commands=commands)


def _both_ways(name: str, prepare: Prepare, documents: int, events: int) -> Iterator[Feature]:
    yield Feature(name, documents, "documents", lambda folder, size: prepare(folder, size, FEW_RECORDS))
    yield Feature(name, events, "events in one", lambda folder, size: prepare(folder, 1, size))


def _import(name: str, folder: Path, documents: int, events: int) -> Job:
    format, make = exports.LAYOUTS[name]
    copies, width, marks = -(-events // len(exports.EVENTS)), len(exports.TEXT) + len(" "), len(exports.SPANS)
    spans = [(start + n * width, end + n * width, label) for n in range(copies) for start, end, label in exports.SPANS]
    links = [(a + n * marks, b + n * marks, role) for n in range(copies) for a, b, role in exports.LINKS]
    contents = [make(f"{exports.TEXT} " * copies + str(number), spans, links) for number in range(documents)]
    if format == "inception":
        (path := folder / "export").mkdir()
        for number, content in enumerate(contents):
            (path / f"{number}-{name}").write_bytes(content.encode())
    else:
        values = [json.loads(content) for content in contents]
        lines = [json.dumps([task for (task,) in values])] if format == "label-studio" else contents
        (path := folder / name).write_text("\n".join(lines), encoding="utf-8")
    output = folder / "out.jsonl"
    return Job(lambda: formats.write(output, formats.read(path, format)), ["convert", path, output, "-f", format])


def _export(folder: Path, documents: int, events: int) -> Job:
    path, output = _write_lines(folder / "in.jsonl", documents, events), folder / "tasks.json"
    command: list[str | Path] = ["convert", path, output, "--to", "label-studio"]
    return Job(lambda: formats.write(output, formats.read(path), "label-studio"), command)


def _init(folder: Path, documents: int, events: int) -> Job:
    sheet, texts = _write_sheet(folder, documents, events)
    command: list[str | Path] = ["init", folder / "project", "--train", sheet, "--documents", texts]
    return Job(lambda: write_project(Path(mkdtemp(dir=folder)), train=sheet, texts=Texts([texts], False)), command)


def _check_sheet(folder: Path, documents: int, events: int) -> Job:
    sheet, texts = _write_sheet(folder, documents, events)
    return Job(lambda: check_corpus(sheet, texts=Texts([texts], False)), ["check", sheet, "--documents", texts])


def _check_lines(folder: Path, documents: int, events: int) -> Job:
    path = _write_lines(folder / "in.jsonl", documents, events)
    return Job(lambda: check_corpus(path), ["check", path])


def _render(folder: Path, documents: int, events: int) -> Job:
    gold, page = _write_lines(folder / "gold.jsonl", documents, events), folder / "page.html"
    found = _write_lines(folder / "found.jsonl", documents, events, source="model")
    command: list[str | Path] = ["render", found, "--gold", gold, "-o", page]
    return Job(lambda: render(formats.read(found), gold=formats.read(gold)).save(page), command)


def _tables(documents: int, events: int) -> Iterator[list[list[str]]]:
    rows = pledges(documents * events)[1:]
    return (rows[start : start + events] for start in range(0, len(rows), events))


def _write_sheet(folder: Path, documents: int, events: int) -> tuple[Path, Path]:
    (texts := folder / "texts").mkdir()
    records = [["file", *ROLES]]
    for number, rows in enumerate(_tables(documents, events)):
        write_html(texts / f"{number}.html", [HEADER, *rows])
        records += ([str(number), *row] for row in rows)
    write_csv(folder / "records.csv", records)
    return folder / "records.csv", texts


def _write_lines(path: Path, documents: int, events: int, source: str | None = None) -> Path:
    formats.write(path, (_document(number, rows, source) for number, rows in enumerate(_tables(documents, events))))
    return path


def _document(id: int, rows: list[list[str]], source: str | None) -> Document:
    text, end, events = f"{TITLE}\n{pipe_table([HEADER, *rows])}", 0, []
    for row in rows:
        arguments = []
        for role, cell in zip(ROLES, row, strict=True):
            end = text.index(cell, end) + len(cell)
            arguments.append(Argument(role=role, text=cell, start=end - len(cell), end=end))
        events.append(Event(type="Pledge", arguments=arguments, source=source))
    return Document(id=id, text=text, events=events)


if __name__ == "__main__":
    run(main)
