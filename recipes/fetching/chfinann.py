"""ChFinAnn: the official files in a folder of their own, and the bundled models' part of them."""

from pathlib import Path

from recipes.chfinann_split.__main__ import main as pick_listed
from recipes.fetching.files import unpack


def build(folder: Path) -> None:
    archive, official = folder / "Data.zip", folder.with_name("chfinann_official")
    for split in ("train", "dev", "test"):
        unpack(archive, f"{split}.json", official / f"{split}.json")
    pick_listed([official / "train.json", official / "dev.json"], folder)
    unpack(archive, "test.json", folder / "test.json.gz")
