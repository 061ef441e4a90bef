"""spaCy, with PyTorch, takes seconds to import, so it is imported only by what needs it."""

import subprocess
import sys

import pytest

from spacy_eventx import formats
from tests.small import NEWS

SLOW = {"spacy", "thinc", "torch", "scipy"}


def imported_by(*arguments, folder=None):
    done = subprocess.run([sys.executable, "-X", "importtime", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("command", ["--help", "render news.jsonl -o news.html", "convert news.jsonl news.xlsx"])
def test_commands_that_run_no_pipeline_import_nothing_slow(tmp_path, command):
    formats.write(tmp_path / "news.jsonl", NEWS)
    modules = imported_by("-m", "spacy_eventx", *command.split(), folder=tmp_path)
    assert "typer" in modules and not modules & SLOW


@pytest.mark.parametrize("modules", ["spacy_eventx, spacy", "spacy, spacy_eventx", "spacy_eventx.text.tokenizing"])
def test_docs_have_events_whatever_the_order_of_imports(modules):
    script = f"import {modules}; from spacy.tokens import Doc; print(Doc.has_extension('events'))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True\n"
