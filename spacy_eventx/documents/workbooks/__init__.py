"""Workbooks: one document a row if a sheet has a column of texts, or else one document that holds their tables."""

import logging
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

from ...errors import EventxError
from ...events import Document
from ..blocks import Block, write_blocks
from ..characters import plain_characters
from ..html import read_html
from ..limits import MAX_MARKUP_BYTES, Refusal, check_bytes, check_cells
from ..office import OLD_OFFICE_START, ZIP_START, check_not_encrypted, open_archive
from ..text_rows import ROWS_BEFORE_HEADER, document_of_row, find_text_column
from ..wrapping import is_value, join_wrapped
from .ods import read_ods
from .sheet import Place, Sheet
from .xls import read_xls
from .xlsx import read_xlsx

logger = logging.getLogger(__name__)

Row = dict[int, Place]

_KIND = "a workbook"
_DEFAULT_NAME = re.compile(r"(?:sheet|工作表|table) ?\d*", re.IGNORECASE)
_WEB_PAGE = re.compile(rb"<table\b", re.IGNORECASE)
_FORM_HEADERS = (["项目", "内容"], ["事项", "内容"])  # of a table that is read downward


def read_workbook(
    path: Path, data: bytes, encoding: str | None, text_column: str | None, max_length: int
) -> Iterator[Document | EventxError]:
    if not data.startswith((ZIP_START, OLD_OFFICE_START)) and _WEB_PAGE.search(data) and b"<Workbook" not in data:
        check_bytes(path, len(data), MAX_MARKUP_BYTES)
        yield read_html(path, data, encoding, max_length)  # which is what many sites offer for download as .xls
        return
    sheets = [sheet for sheet in load_sheets(data) if sheet.texts]
    _warn(path, "hidden sheets were not read", [sheet for sheet in sheets if sheet.is_hidden])
    sheets = [sheet for sheet in sheets if not sheet.is_hidden]
    uncomputed = [sheet for sheet in sheets if sheet.has_uncomputed_formulas]
    _warn(path, "formulas without a result are empty until the file is saved in a spreadsheet program", uncomputed)

    headers = [_find_header(sheet, text_column, path) for sheet in sheets]
    if any(headers):
        others = [sheet for sheet, header in zip(sheets, headers, strict=True) if not header]
        _warn(path, "sheets without a text column were not read", others)
        for sheet, header in zip(sheets, headers, strict=True):
            yield from _documents(sheet, *header, path) if header else ()
    elif text_column:
        raise Refusal(f"no sheet has a column named {text_column!r}")
    elif sheets:
        yield Document(text=write_blocks([block for sheet in sheets for block in _blocks(sheet)], max_length))


def load_sheets(data: bytes) -> list[Sheet]:
    check_not_encrypted(data)
    try:
        if data.startswith(OLD_OFFICE_START):
            return list(read_xls(data))
        with open_archive(data, _KIND) as archive:
            return list(read_ods(archive) if "mimetype" in archive.namelist() else read_xlsx(data, archive))
    except Refusal:
        raise
    except Exception as error:  # on a damaged file, openpyxl and xlrd fail in every way
        raise Refusal(f"is not {_KIND}, or is damaged") from error


def _warn(path: Path, problem: str, sheets: list[Sheet]) -> None:
    if sheets:
        logger.warning("%s: %s: %s.", path, problem, ", ".join(repr(sheet.name) for sheet in sheets))


def _cells(sheet: Sheet, row: Row, columns: list[int] | range) -> list[str]:
    return [sheet.texts[row[column]] if column in row else "" for column in columns]


def _find_header(sheet: Sheet, text_column: str | None, path: Path) -> tuple[int, int] | None:
    """The header's row, and the text's column."""
    for number, row in islice(sheet.rows().items(), ROWS_BEFORE_HEADER):
        names = [sheet.texts.get((number, column), "") for column in range(max(row) + 1)]
        if not text_column and [name.strip() for name in names if name] in _FORM_HEADERS:
            return None
        if (column := find_text_column(names, text_column, _origin(path, sheet, number))) is not None:
            return number, column
    return None


def _origin(path: Path, sheet: Sheet, row: int) -> str:
    return f"{path}:{sheet.name}:{row + 1}"


def _documents(sheet: Sheet, header_row: int, text_column: int, path: Path) -> Iterator[Document]:
    rows = sheet.rows()
    columns = range(max(max(row) for row in rows.values()) + 1)
    check_cells(len(rows) * len(columns))
    header = _cells(sheet, rows[header_row], columns)
    for number, row in rows.items():
        if number > header_row and (cells := _cells(sheet, row, columns)) != header:
            yield document_of_row(header, cells, text_column, _origin(path, sheet, number))


def _blocks(sheet: Sheet) -> Iterator[Block]:
    """A row with one cell above or below a table is its title, its unit or a note."""
    if not _DEFAULT_NAME.fullmatch(sheet.name):
        yield sheet.name
    for part in _parts(sheet):
        wide = [index for index, row in enumerate(part) if len(set(row.values())) > 1]
        start, end = (wide[0], wide[-1] + 1) if wide else (0, 0)
        # The last rows under a merged cell may have nothing else.
        while 0 < end < len(part) and set(part[end].values()) <= set(part[end - 1].values()):
            end += 1
        columns = sorted({column for row in part[start:end] for _, column in row.values()})
        check_cells((end - start) * len(columns))
        texts = {place: plain_characters(sheet.texts[place]) for row in part for place in row.values()}
        joined = {place: join_wrapped(text.split("\n")) for place, text in texts.items()}
        yield from dict.fromkeys(texts[place].strip() for row in part[:start] for place in row.values())
        yield [[joined[row[column]] if column in row else "" for column in columns] for row in part[start:end]]
        yield from (texts[place].strip() for place in dict.fromkeys(it for row in part[end:] for it in row.values()))


def _parts(sheet: Sheet) -> Iterator[list[Row]]:
    """Empty rows end a table only where a title or a new header follows them."""
    rows = sheet.rows()
    has_values = {number: any(is_value(sheet.texts[it].strip()) for it in row.values()) for number, row in rows.items()}
    part = [next(iter(rows.values()))]
    for before, number in pairwise(rows):
        is_title = len(set(rows[number].values())) == 1
        if number > before + 1 and (is_title or (has_values[before] and not has_values[number])):
            yield part
            part = []
        part.append(rows[number])
    yield part
