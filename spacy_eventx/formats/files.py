"""Opening files: text in, with gzip unpacked, and output that is never left half written."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast
from uuid import uuid4

from ..errors import EventxError


def suffix_of(path: Path) -> str:
    """The suffix that tells a file's kind: `.jsonl` for `a.JSONL.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        with _open(path, "rb", like=path) as stream:
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        raise EventxError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    with open_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding="utf-8-sig")
        except UnicodeError:
            raise EventxError(f"{path}: is not UTF-8 text.") from None


@contextmanager
def create(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, and move the result into place only if the block ends well."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _open(draft, "wb", like=path) as stream:
                yield stream
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise EventxError(f"{path}: cannot be written: {error.strerror or error}.") from None


def _open(path: Path, mode: str, *, like: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path, mode) if like.suffix.lower() == ".gz" else open(path, mode))  # noqa: SIM115
