"""QANom, whose CSV files are read as they come."""

from pathlib import Path

from recipes.fetching.files import unpack


def build(folder: Path) -> None:
    for split in ("train", "dev", "test"):
        unpack(folder / "qanom_dataset.zip", f"annot.{split}.csv", folder / f"annot.{split}.csv.gz")
