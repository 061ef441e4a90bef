import json
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from spacy_eventx.cli import app
from tests.cli.rules import make_pipeline


@dataclass
class Run:
    status: int
    output: bytes
    errors: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]


@pytest.fixture(scope="session")
def pipeline(tmp_path_factory):
    path = tmp_path_factory.mktemp("pipeline")
    make_pipeline().to_disk(path)
    return path


@pytest.fixture
def eventx(tmp_path, monkeypatch):
    """Run a command in the test's own folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        return Run(result.exit_code, result.stdout_bytes, result.stderr)

    return run


@pytest.fixture
def extract(eventx, pipeline):
    return lambda *arguments, stdin=None: eventx("extract", pipeline, *arguments, stdin=stdin)
