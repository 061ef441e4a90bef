"""Every `python` and `bash` block in the docs runs as written. Blocks marked `sh` need other data or machines."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_eventx
from recipes.fetching.__main__ import BUILDERS
from recipes.general import types_page
from recipes.general.maven import read_types

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("spacy_eventx/models/*/README.md"))]
MODULES = {"eventx": "spacy_eventx", "spacy": "spacy"}


def blocks(page):
    return re.findall(r"^```(python|bash)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("chfinann*", *BUILDERS))
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, namespace)
            continue
        for program, *arguments in map(shlex.split, code.splitlines()):
            done = subprocess.run([sys.executable, "-m", MODULES[program], *arguments], capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
    if page.name == "tutorial.md":
        assert "Closure {'Company': 'Kelara', 'City': 'Stanhaven', 'Jobs': '131'}" in capsys.readouterr().out
        assert len(list(tmp_path.glob("recalls/packages/en_recalls-0.1.0/dist/*.whl"))) == 1


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


def test_the_page_of_types_is_current_and_lists_the_models_own():
    assert (ROOT / "docs" / "types.md").read_text(encoding="utf-8") == types_page.page()
    assert sorted(read_types()) == sorted(spacy_eventx.load("en_general_mcted").pipe_labels["mcted_detector"])
