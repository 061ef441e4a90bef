"""Workers and resuming. Every cluster is started here, on loopback and without a dashboard."""

import gzip
import json
import logging
import os
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import openpyxl
import psutil
import pytest
import spacy
import torch
from distributed import LocalCluster

from spacy_eventx import Document, EventxError
from spacy_eventx.documents import inputs as reading
from spacy_eventx.jobs import extraction, worker
from spacy_eventx.jobs.extraction import BATCH_DOCUMENTS
from spacy_eventx.jobs.job import run_job
from spacy_eventx.jobs.journal import open_journal
from spacy_eventx.jobs.runners import InProcess
from tests.cli.probe import DIE, FAIL, STALL
from tests.cli.rules import FIRST, SECOND, UNRELATED, make_pipeline
from tests.documents.making import pledges, table, write_story
from tests.formats.samples import write_lines

ROOT = Path(__file__).parents[2]
DOCUMENTS = 6 * BATCH_DOCUMENTS
CUE = 4 * BATCH_DOCUMENTS + 5
COMMAND = ("extract", "pipeline", "in.jsonl", "-o")
JOURNAL = Path(".out.jsonl.unfinished")


@pytest.fixture(autouse=True)
def probed_pipeline(eventx, tmp_path, monkeypatch):
    """Other processes find the test components as they would a user's: through an installed entry point."""
    package = tmp_path / "site" / "probe-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: probe\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[spacy_factories]\nprobe = tests.cli.probe:probe\n")
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(package.parent), str(ROOT)]))
    monkeypatch.setenv("PROBE", str(tmp_path))
    nlp = make_pipeline()
    nlp.add_pipe("probe")
    nlp.to_disk("pipeline")


@pytest.fixture(scope="module")
def scheduler():
    """One worker with several threads, which is what `dask worker` starts by default."""
    threads = torch.get_num_threads()
    with LocalCluster(
        n_workers=1,
        threads_per_worker=3,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster.scheduler_address
    torch.set_num_threads(threads)


def write_input(cue=UNRELATED):
    texts = [f"{(FIRST, SECOND + FIRST, UNRELATED)[number % 3]}{number}" for number in range(DOCUMENTS)]
    texts[CUE] = cue
    earlier = [{"type": "Gold"}, {"type": "Other", "source": "detector"}]
    write_lines("in.jsonl", *({"id": n, "text": text, "events": earlier[: n % 3]} for n, text in enumerate(texts)))
    return texts


def take_log():
    seen = [json.loads(line) for line in Path("seen").read_text().splitlines()]
    Path("seen").unlink()
    return seen


def take_texts():
    return [entry["text"] for entry in take_log() if entry["text"] != "Ready."]


def content(name):
    if name.endswith(".xlsx"):
        return [list(sheet.values) for sheet in openpyxl.load_workbook(name)]
    return gzip.decompress(Path(name).read_bytes()) if name.endswith(".gz") else Path(name).read_bytes()


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("gave up waiting")


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def interrupt(eventx, monkeypatch):
    """Run the command in this process, with Ctrl-C arriving in the batch that holds the cue."""

    def run():
        make_doc, count = extraction.make_doc, iter(range(DOCUMENTS))

        def interrupted(nlp, text):
            if next(count) == CUE:
                raise KeyboardInterrupt
            return make_doc(nlp, text)

        with monkeypatch.context() as patch:
            patch.setattr(extraction, "make_doc", interrupted)
            assert eventx(*COMMAND, "out.jsonl").status != 0
        take_log()

    return run


def test_a_killed_worker_costs_no_document(eventx):
    texts = write_input(DIE)
    Path(DIE).touch()
    assert eventx(*COMMAND, "out.jsonl", "--workers", 2).status == 0
    log = take_log()
    assert not Path(DIE).exists()
    assert content("out.jsonl") == eventx(*COMMAND, "-").output
    loads = [entry["pid"] for entry in log if entry["text"] == "Ready."]
    assert len(loads) == len(set(loads)) >= 2
    assert {entry["threads"] for entry in log} == {1}
    assert {entry["text"] for entry in log} == {*texts, "Ready."}


@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_a_command_with_workers_is_stopped_and_resumed(eventx, how):
    texts = write_input(STALL)
    Path(STALL).touch()
    Path("out.jsonl").write_text("earlier")
    command = [sys.executable, "-m", "spacy_eventx", *COMMAND, "out.jsonl", "--workers", "1"]
    with Path("stdout").open("wb") as stdout:
        job = psutil.Popen(
            command,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            # A suite that runs in the background ignores Ctrl-C, and its children would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        wait_until(lambda: not Path(STALL).exists() or job.poll() is not None)
        family = [job, *job.children(recursive=True)]
        sockets = [socket for process in family for socket in process.net_connections()]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
        assert "another job is writing" in eventx(*COMMAND, "out.jsonl").errors
        job.kill() if how == "kill" else os.killpg(job.pid, signal.SIGINT)
        wait_until(lambda: all(map(is_gone, family)))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(job.pid, signal.SIGKILL)
        job.wait()
    assert (content("out.jsonl"), content("stdout")) == (b"earlier", b"")

    take_log()
    run = eventx(*COMMAND, "out.jsonl")
    redone = take_texts()
    assert set(redone).isdisjoint(texts[: 2 * BATCH_DOCUMENTS])
    assert f"failed: 0, resumed: {DOCUMENTS - len(redone)}" in run.errors
    assert content("out.jsonl") == eventx(*COMMAND, "-").output
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("suffix", ["jsonl", "jsonl.gz", "csv", "xlsx"])
def test_a_scheduler_gives_the_output_of_one_process(eventx, scheduler, suffix):
    texts = write_input("崩溃")
    with Path("in.jsonl").open("a") as stream:
        stream.write("not JSON\n")
    shared = eventx(*COMMAND, f"shared.{suffix}", "--scheduler", scheduler)
    log = [entry["text"] for entry in take_log()]
    alone = eventx(*COMMAND, f"alone.{suffix}")
    assert content(f"shared.{suffix}") == content(f"alone.{suffix}")
    assert (shared.status, alone.status) == (1, 1)
    assert shared.errors.replace("noise\n", "") == alone.errors.replace("noise\n", "")
    # Loaded once, though the worker served earlier jobs, and no batch ran inside another's memory zone.
    assert log.count("Ready.") == 1
    first = log.index(texts[0])
    assert log[first : first + BATCH_DOCUMENTS] == texts[:BATCH_DOCUMENTS]


def write_folder():
    """Every kind of file that workers read, among others, with some that fail and some that warn."""
    Path("in").mkdir()
    for number in range(40):
        Path(f"in/{number:02}.{('html', 'md', 'txt')[number % 3]}").write_text(f"{FIRST}{number}", encoding="utf-8")
    for number in range(3):
        write_story(f"in/{number}0.pdf", table(pledges(3, seed=number)))
    book = openpyxl.Workbook()
    for row in ("text", FIRST, SECOND):
        book.active.append([row])
    book.create_sheet("secret").append(["hidden"])
    book["secret"].sheet_state = "hidden"
    book.save("in/11.xlsx")
    Path("in/12.pdf").write_bytes(b"no PDF")
    Path("in/13.docx").write_bytes(b"no Word file")
    Path("in/14.html").write_bytes("Café déjà vu, à côté de la forêt.".encode("cp1252"))
    return ("extract", "pipeline", "in", "missing.pdf")


def test_workers_read_files_as_one_process_does(eventx, caplog, monkeypatch):
    command = write_folder()
    monkeypatch.setattr(caplog.handler, "filters", [logging.Filter("spacy_eventx")])
    alone, warnings = eventx(*command), list(caplog.messages)
    assert len(alone.lines) == 46 and "failed: 3" in alone.errors and len(warnings) == 2
    caplog.clear()
    monkeypatch.delattr(reading, "_read_loaded")  # in this process only
    shared = eventx(*command, "--workers", 2)
    assert (shared.status, shared.output, caplog.messages) == (1, alone.output, warnings)
    assert re.findall(".*(?:Error|failed).*", shared.errors) == re.findall(".*(?:Error|failed).*", alone.errors)


def test_a_worker_needs_only_what_it_is_sent():
    Path("a.html").write_text(f"<p>{FIRST}", encoding="utf-8")
    parcel = [reading.load_file(Path("a.html"), reading.InputSettings())]
    Path("a.html").unlink()
    (((document,), _),) = worker.read(parcel, reading.InputSettings(), with_scans=worker.can_read_scans())
    assert (document.id, document.text) == ("a.html", FIRST)


def test_the_command_reads_for_a_worker_whose_ocr_differs(eventx, scheduler, monkeypatch):
    command = write_folder()
    has_ocr = worker.can_read_scans()
    monkeypatch.setattr(worker, "can_read_scans", lambda: not has_ocr)
    monkeypatch.delattr(worker, "read_parcel")
    assert eventx(*command, "--scheduler", scheduler).output == eventx(*command).output


def test_workers_resume_what_one_process_began(eventx, interrupt, scheduler):
    texts = write_input()
    interrupt()
    assert not Path("out.jsonl").exists()
    assert eventx(*COMMAND, "out.jsonl", "--scheduler", scheduler).status == 0
    assert sorted(take_texts()) == sorted(texts[4 * BATCH_DOCUMENTS :])
    assert content("out.jsonl") == eventx(*COMMAND, "-").output


def replace_in(path, old, new):
    assert old in Path(path).read_text(encoding="utf-8")
    Path(path).write_text(Path(path).read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "options", "kept_batches"),
    [
        (("in.jsonl", "林远舟", "周清和"), [], 3),
        (("in.jsonl", '"Other"', '"Third"'), [], 3),
        (("in.jsonl", '"id": 0', '"feed": 1, "id": "new"'), [], 4),
        (("pipeline/config.cfg", "disabled = []", 'disabled = ["pledge_rules"]'), [], 0),
        (("pipeline/tokenizer/cfg", "{", "{ "), [], 0),
        (None, ["--input-format", "lines"], 0),
        (None, ["--output-format", "csv"], 4),
    ],
)
def test_a_change_is_never_resumed_into_a_wrong_result(eventx, interrupt, change, options, kept_batches):
    write_input()
    interrupt()
    if change:
        replace_in(*change)
    eventx(*COMMAND, "out.jsonl", *options)
    assert len(take_texts()) == DOCUMENTS - kept_batches * BATCH_DOCUMENTS
    assert content("out.jsonl") == eventx(*COMMAND, "-", *options).output


def test_a_document_that_failed_is_tried_again():
    batch, runner = [Document(text=FAIL)], InProcess(lambda: spacy.load("pipeline"))
    Path(FAIL).touch()
    with open_journal(Path("out.jsonl"), "") as journal:
        assert [type(item) for item in run_job(runner, batch, journal)] == [EventxError]
        assert [type(item) for item in run_job(runner, batch, journal)] == [Document]


def test_a_damaged_journal_is_named(eventx, interrupt):
    write_input()
    interrupt()
    (JOURNAL / "journal.sqlite").write_bytes(b"damaged" * 1000)
    assert f"{JOURNAL}: cannot hold the job's progress" in eventx(*COMMAND, "out.jsonl").errors


def test_a_worker_with_another_pipeline_is_refused():
    pipeline = worker.JobPipeline(make_pipeline)
    other = InProcess(lambda: spacy.load("pipeline"))
    with pytest.raises(EventxError, match="pipelines differ"):
        worker.extract(pipeline, other.facts, [])


def test_a_pipeline_that_is_saved_anew_while_it_loads_is_refused():
    def load():
        nlp = spacy.load("pipeline")
        os.utime("pipeline/tokenizer/cfg", (0, time.time()))
        return nlp

    with pytest.raises(EventxError, match="changed while the pipeline was loading"):
        InProcess(load)


def test_mistakes_in_the_command(eventx, scheduler, monkeypatch):
    assert eventx(*COMMAND, "-", "--workers", 2, "--scheduler", scheduler).status == 2
    assert "There is no pipeline" in eventx("extract", "nowhere", "--scheduler", scheduler, stdin="a").errors
    assert "Cannot connect to the scheduler" in eventx(*COMMAND, "-", "--scheduler", "nonsense://").errors
    monkeypatch.delitem(sys.modules, "spacy_eventx.jobs.dask_runner")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in eventx(*COMMAND, "-", "--workers", 2).errors


class Shuffling(InProcess):
    """Finishes its batches in a random order."""

    def __init__(self, generator):
        super().__init__(make_pipeline)
        self.generator, self.pool = generator, ThreadPoolExecutor(3)

    def capacity(self):
        return self.generator.randint(1, 4)

    def submit(self, batch):
        outcomes, delay = super().submit(batch).result(), self.generator.random() / 100
        return self.pool.submit(lambda: time.sleep(delay) or outcomes)


@pytest.mark.parametrize("seed", range(5))
def test_any_interruptions_give_the_same_documents_with_little_read_ahead(monkeypatch, seed):
    monkeypatch.setattr(extraction, "BATCH_DOCUMENTS", 3)
    generator = random.Random(seed)
    broken = EventxError("broken")
    inputs = [generator.choice([broken, Document(id=n, text=FIRST * generator.randint(0, 2))]) for n in range(60)]
    runner = Shuffling(generator)
    for taken in generator.sample(range(1, 60), 3):
        with pytest.raises(KeyboardInterrupt), open_journal(Path("out.jsonl"), "") as journal:
            unread = iter(inputs)
            list(islice(run_job(runner, unread, journal), taken))
            assert len(inputs) - len(list(unread)) <= taken + 4 * 3
            raise KeyboardInterrupt
    with open_journal(Path("out.jsonl"), "") as journal:
        assert list(run_job(runner, inputs, journal)) == extraction.extract_batch(make_pipeline(), inputs)
        assert journal.restored
