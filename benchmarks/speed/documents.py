"""Each reader at one and ten times a usual size, and the whole way from PDFs to a spreadsheet, in CPU time."""

import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from benchmarks.speed.growth import Feature, Job, print_growth
from benchmarks.speed.processes import Cost, run_module
from benchmarks.speed.sample_files import WRITERS, pledges, write_csv, write_pdf
from benchmarks.tables import print_table
from recipes.running import run
from spacy_eventx import Document, EventxError
from spacy_eventx.documents.inputs import InputSettings, read_inputs
from spacy_eventx.documents.pdf import PAGES_KEY
from spacy_eventx.documents.pipe_rows import pipe_table


def main(
    folder: Path | None = None,
    pipeline: str = "zh_equity_iatrf",
    rows: int = 400,
    copies: int = 5,
    only: str = "",
    commands: bool = True,
) -> None:
    """Times files of --rows rows: reading them from Python, and `eventx extract`, which also loads and runs the model.

    The PDFs in --folder are read --copies times over. --only picks files by a part of their name, and times no folder.
    """
    features = [Feature(name, rows, "rows", partial(_table_job, name, pipeline)) for name in WRITERS]
    features.append(Feature("texts.csv", rows, "rows", partial(_csv_job, pipeline)))
    print_growth(features, only, commands=commands)
    if only:
        return
    with TemporaryDirectory() as scratch:
        if folder is None:
            folder = Path(scratch, "made")
            folder.mkdir()
            for number in range(20):
                write_pdf(folder / f"{number}.pdf", pledges(5 + number))
        _time_folder(sorted(folder.glob("*.pdf")), pipeline, copies, Path(scratch))


def _table_job(name: str, pipeline: str, folder: Path, rows: int) -> Job:
    WRITERS[name](path := folder / name, table := pledges(rows))
    expected = pipe_table(table)

    def read() -> None:
        if [expected in document.text for document in _read([path])[1]] != [True]:
            raise EventxError(f"{name}: the table of {rows} rows was misread.")

    return Job(read, ["extract", pipeline, path])


def _csv_job(pipeline: str, folder: Path, rows: int) -> Job:
    texts = [[f"{start}，{holder}将{count}股质押给{lender}。"] for holder, count, start, _, lender in pledges(rows)[1:]]
    write_csv(path := folder / "texts.csv", [["text"], *texts])
    return Job(lambda: _read([path]), ["extract", pipeline, path])


def _time_folder(files: list[Path], pipeline: str, copies: int, scratch: Path) -> None:
    seconds, documents = _read(files * copies)
    if not documents:
        raise EventxError("The folder holds no PDF that can be read.")
    pages = sum(len(document.extra[PAGES_KEY]) for document in documents)

    def extract(count: int) -> Cost:
        (folder := scratch / f"copies_{count}").mkdir()
        for number, file in enumerate(islice(cycle(files), count)):
            copyfile(file, folder / f"{number}.pdf")
        # To standard output, since a job with a file would take repeated batches from its journal.
        return run_module("spacy_eventx", "extract", pipeline, folder, "--output-format", "xlsx")

    # The difference leaves out starting Python and loading the model.
    short, long = extract(len(files)), extract(len(files) * (copies + 1))
    speeds = [pages / seconds, pages / (long.cpu_seconds - short.cpu_seconds), long.peak_megabytes]
    header = ["Pages", "Reader alone, pages/s", "To a spreadsheet after start-up, pages/s", "Peak MB"]
    print_table(header, [[f"{figure:,.0f}" for figure in (pages, *speeds)]])


def _read(files: list[Path]) -> tuple[float, list[Document]]:
    started = time.process_time()
    documents = [outcome for outcome in read_inputs(files, InputSettings()) if isinstance(outcome, Document)]
    return time.process_time() - started, documents


if __name__ == "__main__":
    run(main)
