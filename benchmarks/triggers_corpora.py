"""Parses the four trigger corpora once, for the other trigger benchmarks."""

from pathlib import Path

from recipes.corpora import CORPORA, SPLITS, find_split
from recipes.running import run
from spacy_eventx import formats
from spacy_eventx.bundled import default_base
from spacy_eventx.cli.convert import convert

NAMES = ("maven", "phee", "fewfc", "maintie")


def parsed(folder: Path, name: str, split: str) -> Path:
    return folder / f"{name}.{split}.spacy"


def main(data: Path, folder: Path) -> None:
    """Parse the splits in DATA/<corpus>/ from raw text into FOLDER/<corpus>.<split>.spacy."""
    for name in NAMES:
        corpus = CORPORA[name]
        base = default_base(corpus.lang)
        for split in SPLITS:
            convert(find_split(data / name, split), parsed(folder, name, split), corpus.format, base=base)
        if corpus.variants:
            variants = folder / f"{name}.variants.jsonl"
            formats.write(variants, corpus.variants(list(formats.read(parsed(folder, name, "train"))), data / name))
            convert(variants, parsed(folder, name, "variants"), base=base)


if __name__ == "__main__":
    run(main)
