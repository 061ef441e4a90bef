"""Rebuild this project's train and dev split from ChFinAnn's official files."""

from pathlib import Path

import srsly

from recipes.running import run
from spacy_eventx import EventxError
from spacy_eventx.formats.json_values import read_values


def main(official_files: list[Path], output: Path) -> None:
    """Pick the listed documents from the official train.json and dev.json into OUTPUT, in the same format."""
    documents = dict(pair for path in official_files for _, pair in read_values(path))
    splits = {name: (Path(__file__).parent / f"{name}_ids.txt").read_text().split() for name in ("train", "dev")}
    missing = [id for ids in splits.values() for id in ids if id not in documents]
    if missing:
        raise EventxError(f"{len(missing):,} listed documents, such as {missing[0]}, are in none of the files.")
    output.mkdir(parents=True, exist_ok=True)
    for name, ids in splits.items():
        srsly.write_gzip_json(output / f"{name}.json.gz", [[id, documents[id]] for id in ids], indent=0)


if __name__ == "__main__":
    run(main)
