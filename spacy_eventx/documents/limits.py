"""How large a file may be. Past these limits it is refused before it can exhaust the memory."""

from pathlib import Path

from ..errors import EventxError
from ..formats.files import decode_whole, open_bytes

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_MARKUP_BYTES = 100 * MEGABYTE  # HTML, or the unpacked XML of a Word or Excel file. Its tree is ten times as large
MAX_PAGES = 5_000
MAX_CELLS = 2_000_000  # of one table or sheet, where a merged cell counts once for each place that it covers
MAX_BLANK_CELLS = 50_000_000  # before and between the filled cells of a sheet
MAX_TAGS = 2_000_000  # of HTML
MAX_NESTING = 10_000  # of HTML elements


class Refusal(ValueError):
    """Why a file is not read, raised where its name is not known."""


def read_whole(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    data = bytearray()
    with open_bytes(path) as stream:
        while len(data) <= limit and (chunk := stream.read(MEGABYTE)):
            data += chunk
    check_bytes(path, len(data), limit)
    return bytes(data)


def read_whole_text(path: Path, encoding: str | None, limit: int) -> str:
    return decode_whole(read_whole(path, limit), str(path), encoding)


def check_bytes(path: Path, count: int, limit: int) -> None:
    if count > limit:
        raise EventxError(f"{path}: is larger than the limit of {limit / MEGABYTE:g} MB. Split it.")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Refusal(f"has a table or sheet with more than the limit of {MAX_CELLS:,} cells. Split it")


def check_estimated_characters(estimate: int, limit: int) -> None:
    """Refuse, before the slow part of reading, a text that is clearly too long."""
    check_characters(estimate // 2, limit)


def check_characters(count: int, limit: int) -> None:
    if count > limit:
        raise Refusal(f"the text is longer than the limit of {limit:,} characters. Split it")
