"""Reading downloads and writing what is built from them."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile

from spacy_eventx import EventxError
from spacy_eventx.formats.files import create
from spacy_eventx.formats.json_values import write_values


def members(archive: Path, pattern: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The files of a zip archive whose paths end in a glob pattern, in order of their names."""
    with ZipFile(archive) as opened:
        paths = [PurePosixPath(name) for name in sorted(opened.namelist())]
        # An archive made on a Mac has a hidden twin of each file.
        paths = [path for path in paths if path.match(pattern) and not path.name.startswith(".")]
        if not paths:
            raise EventxError(f"{archive}: holds no {pattern}. Delete it and fetch again.")
        yield from ((path, opened.read(str(path))) for path in paths)


def unpack(archive: Path, pattern: str, target: Path) -> None:
    ((_, content),) = members(archive, pattern)
    write_bytes(target, content)


def write_bytes(path: Path, content: bytes) -> None:
    with create(path) as stream:
        stream.write(content)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def write_lines(path: Path, values: Iterable[Any]) -> None:
    lines = list(values)
    with create(path) as stream:
        write_values(stream, lines)
    print(f"{path}: {len(lines):,} lines")
