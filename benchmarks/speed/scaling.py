"""`eventx extract` as the job grows: memory against the number of documents, and speed against workers."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from benchmarks.speed.processes import Cost, run_module
from benchmarks.tables import print_table
from recipes.running import run
from spacy_eventx import Document, EventxError, formats

HEADER = ["", "Documents", "Documents/s", "CPU ms a document: command", "workers", "Peak MB of a process"]


def main(
    pipeline: str, corpus: Path, format: str = "eventx", documents: int = 2000, workers: int = 2, growth: int = 10
) -> None:
    """CORPUS is a file of texts, which are numbered so that all differ, or a folder of PDFs, which are copied.

    One process also reads --growth times as many. Start-up is left out. The speed needs an idle machine, and the CPU
    times do not.
    """

    def extract(count: int, *options: str) -> Cost:
        with TemporaryDirectory() as scratch:
            if corpus.is_dir():
                _copy_pdfs(corpus, Path(scratch), count)
            else:
                _write_texts(corpus, format, Path(scratch), count)
            return run_module("spacy_eventx", "extract", pipeline, scratch, *options)

    def rows(factors: list[int], *options: str) -> Iterator[list[str]]:
        start = extract(1, *options)
        for count in (documents * factor for factor in factors):
            cost = extract(count, *options)
            own = cost.own_cpu_seconds - start.own_cpu_seconds
            shared = cost.cpu_seconds - start.cpu_seconds - own
            yield [
                " ".join(options) or "one process",
                f"{count:,}",
                f"{count / (cost.seconds - start.seconds):.1f}",
                f"{1000 * own / count:.1f}",
                f"{1000 * shared / count:.1f}" if options else "",
                f"{cost.peak_megabytes:.0f}",
            ]

    print_table(HEADER, [*rows(sorted({1, growth})), *rows([workers], "--workers", str(workers))])


def _write_texts(corpus: Path, format: str, folder: Path, count: int) -> None:
    texts = islice(cycle(document.text for document in formats.read(corpus, format)), count)
    formats.write(folder / "in.jsonl", (Document(text=f"No. x{number}y\n{text}") for number, text in enumerate(texts)))


def _copy_pdfs(source: Path, folder: Path, count: int) -> None:
    if not (files := sorted(source.rglob("*.pdf"))):
        raise EventxError(f"{source}: holds no PDF.")
    for number, file in enumerate(islice(cycle(files), count)):
        copyfile(file, folder / f"{number:06}.pdf")


if __name__ == "__main__":
    run(main)
