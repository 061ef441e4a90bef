"""The project's `fetch` step, against a server on this machine."""

import gzip
import hashlib
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import srsly

from recipes.corpora import CORPORA, find_split
from recipes.fetching.__main__ import BUILDERS, main
from recipes.general.factuality import read_ratings
from recipes.general.frame_corpus import Element, Frame, read_frames, read_texts
from recipes.general.rolesets import read_rolesets
from recipes.general.treebank import read_trees
from spacy_eventx import EventxError, formats
from tests.recipes.public_files import FILES, LISTED, SPLITS, zipped

ROOT = Path(__file__).parents[2]
CUT_SHORT = b"the connection is closed after this"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """What the server has. The working folder holds project.yml, with every address turned to that server."""
    files = {name: it if isinstance(it, bytes) else it.encode() for name, it in FILES.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if (content := files.get(self.path[1:])) is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(content) + (content == CUT_SHORT)))
            self.end_headers()
            self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        project = srsly.read_yaml(ROOT / "project.yml")
        for asset in project["assets"]:
            name = asset["dest"].removeprefix("assets/")
            asset["url"] = f"http://127.0.0.1:{server.server_port}/{name}"
            if "sha256" in asset:
                asset["sha256"] = hashlib.sha256(files[name]).hexdigest()
        srsly.write_yaml(tmp_path / "project.yml", project)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield files
        server.shutdown()


def documents(corpus, split, folder=None):
    return list(formats.read(find_split(Path("assets", folder or corpus), split), CORPORA[corpus].format))


def ids(corpus, folder=None):
    return [[document.id for document in documents(corpus, split, folder)] for split in SPLITS]


def test_every_asset_belongs_to_a_corpus():
    assert {Path(asset["dest"]).parent.name for asset in srsly.read_yaml(ROOT / "project.yml")["assets"]} == {*BUILDERS}


def test_chfinann_comes_in_both_splits_and_with_fewfc(served):
    main("chfinann")
    assert ids("chfinann") == [LISTED["train"], LISTED["dev"], ["tested"]]
    assert list(map(len, ids("chfinann", "chfinann_official"))) == [501, 3187, 1]
    assert ids("fewfc") == [["d", "b", "c"], ["a"], ["e"]]


def test_maintie_has_its_states_as_events(served):
    main("maintie")
    assert list(map(len, ids("maintie"))) == [860, 108, 108]
    (event,) = documents("maintie", "dev")[0].events
    assert (event.type, event.trigger.text, event.trigger.start) == ("DegradedState", "worn out", 13)
    assert [(argument.role, argument.text) for argument in event.arguments] == [("Patient", "seal")]


def test_a_maven_sentence_is_in_one_split_however_often_it_was_copied(served):
    main("maven")
    texts = [[document.text for document in documents("maven", split)] for split in SPLITS]
    assert all(texts) and sum(map(len, texts)) == len(set().union(*texts))
    assert {(event.type, event.trigger.text) for it in documents("maven", "train") for event in it.events} == {
        ("Destroying", "sank")
    }


def test_the_general_corpora_are_what_their_readers_take(served, capsys):
    main("general")
    propbank, framenet = Path("assets/propbank_ewt"), Path("assets/framenet")
    (tree,) = read_trees(propbank / "dev.gold_conll.gz")
    assert (tree.id, tree.words, tree.predicates[0].roleset) == ("reviews-dev-0001", ["Cooks", "did", "n't"], "do.01")
    assert "1 of 2 sentences" in capsys.readouterr().out
    assert list(read_rolesets(propbank / "frames.tar.gz")) == ["do.01"]
    assert read_ratings(propbank) == {tree.id: {1: (-1.2, 1.0)}}
    assert gzip.decompress(Path("assets/qanom/annot.dev.csv.gz").read_bytes()) == b"qasrl_id\ndev\n"

    roles = {"Assailant": Element(True, "Who attacks."), "Time": Element(False, "")}
    attack = Frame("Attack", "An Assailant sets upon someone.", roles, ["raid.v"], ["Intentionally_affect"])
    assert read_frames(framenet) == {"Attack": attack}
    assert [text.id for text in read_texts(framenet, "dev")] == ["3"]
    texts = list(read_texts(framenet, "train"))
    assert [text.id for text in texts] == ["4", "1"]
    for text in texts:
        assert text.annotations == [("Attack", "raid", "v", 8, 14, [(0, 7, "Assailant")], False)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("maintie/gold_release.json", None, "gold_release.json: cannot be downloaded from .*404"),
        ("maintie/gold_release.json", CUT_SHORT, "gold_release.json: cannot be downloaded from .*incomplete"),
        ("maintie/gold_release.json", b"<html>Sign in</html>", "maintie: a download is damaged"),
        ("qanom/qanom_dataset.zip", b"another release", "qanom_dataset.zip: its SHA-256 is"),
        ("chfinann/Data.zip", b"<html>Sign in</html>", "chfinann: a download is damaged"),
        ("chfinann/Data.zip", zipped({"README": ""}), "Data.zip: holds no train.json"),
        ("fewfc/test_trans.json", b"", "lack 1 of CasEE's sentences"),
    ],
    ids=range(7),
)
def test_a_bad_download_is_an_error_and_builds_nothing(served, name, content, message):
    served[name] = content
    with pytest.raises(EventxError, match=message):
        main(Path(name).parent.name)
    assert not list(Path("assets").rglob("*.gz")) and not list(Path("assets").rglob(".*"))


def test_files_that_are_there_are_checked_and_not_downloaded_again(served):
    main("muc4")
    served.clear()
    main("muc4")
    Path("assets/muc4/dev.json").write_text("[]")
    with pytest.raises(EventxError, match="dev.json: its SHA-256"):
        main("muc4")


def test_a_failed_download_stops_the_workflow(served):
    served.clear()
    command = [sys.executable, "-m", "spacy", "project", "run", "rebuild", ".", "--vars.corpus", "maintie"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "cannot be downloaded" in done.stderr and "recipes.prepare" not in done.stdout
