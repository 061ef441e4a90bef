from pathlib import Path

import pytest
import srsly

from recipes import chfinann_split
from recipes.chfinann_split.__main__ import main
from spacy_eventx import EventxError, formats

IDS = {
    name: (Path(chfinann_split.__file__).parent / f"{name}_ids.txt").read_text().split() for name in ("train", "dev")
}


def official_file(path, ids):
    srsly.write_json(path, [[id, {"sentences": ["公告"]}] for id in ids], indent=0)
    return path


def test_split_is_rebuilt_in_the_listed_order(tmp_path):
    ids = sorted([*IDS["train"], *IDS["dev"], "unlisted"])
    main([official_file(tmp_path / "a.json", ids[::2]), official_file(tmp_path / "b.json", ids[1::2])], tmp_path)
    for name, listed in IDS.items():
        assert [document.id for document in formats.read(tmp_path / f"{name}.json.gz", "chfinann")] == listed
    assert set(IDS["train"]).isdisjoint(IDS["dev"])


def test_missing_documents_are_reported_before_anything_is_written(tmp_path):
    with pytest.raises(EventxError, match="400 listed documents"):
        main([official_file(tmp_path / "a.json", IDS["train"])], tmp_path / "split")
    assert not (tmp_path / "split").exists()
