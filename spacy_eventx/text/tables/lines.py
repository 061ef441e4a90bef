"""Regular tables without marks: a row a line, with tabs or spaces between its cells, or a cell a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from .grid import Cell, Row, Table, has_values
from .kinds import Kind

LEAST_COLUMNS = 3
MOST_COLUMNS = 30
LONGEST_CELL = 60
_LEAST_ROWS = 3  # with a cell a line, and counting the header

_LINE = re.compile(r"\S(?:.*\S)?")
_SENTENCE = re.compile(r"^#+ |[。；！？]|，\D|[a-z]{3}[.!?]$")
_SPACED_CELL = re.compile(r"\S+")
_WIDELY_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_TABBED_CELL = re.compile(r"(?:^|(?<=\t))[^\t]*")
_HAN = re.compile("[\u3400-\u9fff]")


def line_tables(text: str) -> Iterator[Table]:
    lines = _LINE.finditer(text)
    rows = ([] if _SENTENCE.search(line[0]) else _cells(text, Cell(*line.span(), line[0])) for line in lines)
    for width, group in groupby(rows, len):
        if width == 1:
            yield from _one_cell_a_line([row[0] for row in group])
        elif width >= LEAST_COLUMNS:
            yield from _one_row_a_line(list(group))


def _cells(text: str, line: Cell) -> Row:
    """Between words in letters, one space parts no cells."""
    pattern = _TABBED_CELL if "\t" in line.text else _SPACED_CELL if _HAN.search(line.text) else _WIDELY_SPACED_CELL
    cells = [Cell.at(text, line.start + it.start(), line.start + it.end()) for it in pattern.finditer(line.text)]
    return cells if all(len(cell.text) <= LONGEST_CELL for cell in cells) else []


def _one_row_a_line(rows: list[Row]) -> Iterator[Table]:
    if len(rows) > 1 and not has_values(rows[0]) and has_values(rows[1]):
        yield Table(rows[0][0].start, rows[-1][-1].end, "spaced", rows[:1], rows[1:])


def _one_cell_a_line(cells: list[Cell]) -> Iterator[Table]:
    """Only the repeating kinds of its rows show how wide such a table is, so it needs two rows."""
    if len(cells) < _LEAST_ROWS * LEAST_COLUMNS:
        return
    start = 0
    while (first := next((i for i in range(start, len(cells)) if cells[i].kind.is_value), None)) is not None:
        fits = [
            (_count_rows(cells, body, width) * width, -width, -body)
            for width in range(LEAST_COLUMNS, min(first - start, MOST_COLUMNS) + 1)
            for body in range(max(first - width + 1, start + width), first + 1)
        ]
        size, narrowness, earliness = max(fits, default=(0, 0, 0))
        width, body = -narrowness, -earliness
        if size < 2 * max(width, 1):
            start = first + 1
            continue
        header, *rows = (cells[index : index + width] for index in range(body - width, body + size, width))
        yield Table(header[0].start, rows[-1][-1].end, "lines", [header], rows)
        start = body + size


def _count_rows(cells: Sequence[Cell], body: int, width: int) -> int:
    def is_like_first(start: int) -> bool:
        pairs = zip(cells[body : body + width], cells[start : start + width], strict=True)
        return all(first.kind == cell.kind or Kind.EMPTY in (first.kind, cell.kind) for first, cell in pairs)

    starts = range(body, len(cells) - width + 1, width)
    return next((count for count, start in enumerate(starts) if not is_like_first(start)), len(starts))
