"""FewFC in CasEE's split: the makers' four files, parted by the ids of CasEE's dev and test sentences."""

from pathlib import Path

from recipes.fetching.files import read_lines, write_lines
from spacy_eventx import EventxError

PARTS = ("test_base", "test_trans", "train_base", "train_trans")


def build(folder: Path) -> None:
    sentences = [sentence for part in PARTS for sentence in read_lines(folder / f"{part}.json")]
    split_of = {it["id"]: split for split in ("dev", "test") for it in read_lines(folder / f"casee_{split}.json")}
    if missing := split_of.keys() - {it["id"] for it in sentences}:
        raise EventxError(
            f"{folder}: FewFC's files lack {len(missing):,} of CasEE's sentences, such as {min(missing)}."
        )
    for split in ("train", "dev", "test"):
        write_lines(folder / f"{split}.json.gz", (it for it in sentences if split_of.get(it["id"], "train") == split))
