"""PropBank's English Web Treebank: its skeleton files with the words of UD, its frame files, and factuality ratings."""

import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

from recipes.fetching.files import members, unpack, write_bytes
from recipes.general.treebank import ID_PREFIX, WORD
from spacy_eventx import EventxError

Rows = list[list[str]]


def build(folder: Path) -> None:
    skeletons = dict(_read_skeletons(folder / "propbank-release.zip"))
    for split in ("train", "dev", "test"):
        _fill_in(skeletons, folder / f"en_ewt-ud-{split}.conllu", folder / f"{split}.gold_conll.gz")
    _repack_frames(folder / "propbank-frames.zip", folder / "frames.tar.gz")
    unpack(folder / "factuality.zip", "*.json", folder / "uds_factuality.json.gz")
    write_bytes(folder / "uds_sentence_ids.json.gz", (folder / "ud_ids.json").read_bytes())


def _read_skeletons(archive: Path) -> Iterator[tuple[str, Rows]]:
    """Each sentence, under the id that UD gives it."""
    for path, content in members(archive, "google/ewt/*/*/*.xml.gold_skel"):
        genre, document = path.parent.parent.name, path.name.removesuffix(".xml.gold_skel")
        for number, block in enumerate(content.decode().strip().split("\n\n"), 1):
            yield f"{genre}-{document}-{number:04}", [line.split() for line in block.split("\n")]


def _read_words(path: Path) -> Iterator[tuple[str, list[str]]]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        (id,) = (line.removeprefix(ID_PREFIX) for line in lines if line.startswith(ID_PREFIX))
        # Lines numbered 1-2 or 8.1 are contractions and elided words, which the treebank does not count.
        yield id, [cells[1] for cells in (line.split("\t") for line in lines) if cells[0].isdigit()]


def _fill_in(skeletons: dict[str, Rows], treebank: Path, output: Path) -> None:
    sentences = dict(_read_words(treebank))
    blocks = []
    for id, words in sorted(sentences.items()):
        if len(rows := skeletons.get(id, ())) == len(words):
            lines = ["\t".join([*row[:WORD], word, *row[WORD + 1 :]]) for row, word in zip(rows, words, strict=True)]
            blocks.append("\n".join([ID_PREFIX + id, *lines, "\n"]))
    if not blocks:
        raise EventxError(f"{treebank}: none of its sentences is among PropBank's.")
    write_bytes(output, "".join(blocks).encode())
    print(f"{output}: {len(blocks):,} of {len(sentences):,} sentences. PropBank has other tokens for the rest, or none")


def _repack_frames(archive: Path, output: Path) -> None:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for path, content in members(archive, "frames/*.xml"):
            entry = tarfile.TarInfo(f"frames/{path.name}")
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    write_bytes(output, packed.getvalue())
