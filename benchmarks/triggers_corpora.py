"""The four trigger corpora, and parsing them once for the other trigger benchmarks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from recipes import trigger_variants
from recipes.running import run
from spacy_eventx import Document, formats
from spacy_eventx.cli.convert import convert


@dataclass(frozen=True)
class Corpus:
    format: str
    extension: str
    lang: str
    forms: Callable[[Sequence[Document], Random], dict[str, list[Document]]] | None = None  # as people write it

    @property
    def base(self) -> str:
        return f"{self.lang}_core_web_sm"


CORPORA = {
    "maven": Corpus("maven", "jsonl", "en", trigger_variants.prose_forms),
    "phee": Corpus("textee", "json", "en"),
    "fewfc": Corpus("fewfc", "json", "zh"),
    "maintie": Corpus("eventx", "jsonl", "en", trigger_variants.note_forms),
}


def parsed(folder: Path, name: str, split: str) -> Path:
    return folder / f"{name}.{split}.spacy"


def main(data: Path, folder: Path) -> None:
    """Parse DATA/<corpus>/<split>.<extension>.gz from raw text into FOLDER/<corpus>.<split>.spacy."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, corpus in CORPORA.items():
        for split in ("train", "dev", "test"):
            source = data / name / f"{split}.{corpus.extension}.gz"
            convert(source, parsed(folder, name, split), corpus.format, base=corpus.base)
    variants = folder / "maintie.variants.jsonl"
    notes = list(formats.read(parsed(folder, "maintie", "train")))
    formats.write(variants, trigger_variants.note_variants(notes, Random(0)))
    convert(variants, parsed(folder, "maintie", "variants"), base=CORPORA["maintie"].base)


if __name__ == "__main__":
    run(main)
