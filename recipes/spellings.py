"""The ways in which real announcements spell what ChFinAnn has normalised."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from random import Random

from spacy_eventx.events import Document
from spacy_eventx.formats.eventx import all_mentions
from spacy_eventx.training.editing import Edit, apply_edits, places

Spelling = Callable[[str, Random], Iterator[Edit]]

_QUANTITY = re.compile(r"(?<![\d.,，])[1-9]\d{3,}(?:\.\d+)?(?=股|元)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*%?")
_DATE = re.compile(r"(\d{4}年)(\d{1,2})月(\d{1,2})日")
_CHINESE_DIGITS = str.maketrans("0123456789", "〇一二三四五六七八九")
_FULL_WIDTH = str.maketrans("0123456789.%", "０１２３４５６７８９．％")
_PAGE_NUMBERS = ("{page}", "-{page}-", "- {page} -", "第{page}页", "第 {page} 页 共 {pages} 页", "{page}/{pages}")


def respell(document: Document, spelling: Spelling, rng: Random) -> Document:
    """Apply a spelling wherever it leaves the annotations whole."""
    annotated = set(places(all_mentions(document)))
    edits = spelling(document.text, rng)
    return apply_edits(document, (edit for edit in edits if not any(map(edit.breaks, annotated))))


def in_large_units(value: Decimal, decimals: int = 8) -> str:
    """10740000 becomes 1074万. The default precision loses no whole share."""
    size, unit = (10**8, "亿") if value >= 10**8 else (10**4, "万") if value >= 10**4 else (1, "")
    return f"{round(value / size, decimals).normalize():f}{unit}"


def thousands_separators(text: str, rng: Random) -> Iterator[Edit]:
    for match in _QUANTITY.finditer(text):
        yield Edit(*match.span(), f"{Decimal(match[0]):,}")


def large_units(text: str, rng: Random, decimals: int = 8) -> Iterator[Edit]:
    for match in _QUANTITY.finditer(text):
        yield Edit(*match.span(), in_large_units(Decimal(match[0]), decimals))


def numeric_dates(text: str, rng: Random, layout: str) -> Iterator[Edit]:
    for match in _DATE.finditer(text):
        yield Edit(*match.span(), layout.format(match[1][:4], int(match[2]), int(match[3])))


def chinese_dates(text: str, rng: Random) -> Iterator[Edit]:
    for match in _DATE.finditer(text):
        month, day = _in_chinese(int(match[2])), _in_chinese(int(match[3]))
        yield Edit(*match.span(), f"{match[1].translate(_CHINESE_DIGITS)}{month}月{day}日")


def dates_without_year(text: str, rng: Random) -> Iterator[Edit]:
    """News leaves out the current year, taken to be the commonest one."""
    matches = list(_DATE.finditer(text))
    years = [match[1] for match in matches]
    for match in matches:
        if match[1] == max(years, key=years.count):
            yield Edit(*match.span(1))


def spaces_around_numbers(text: str, rng: Random) -> Iterator[Edit]:
    for match in _NUMBER.finditer(text):
        yield from (Edit(edge, edge, " ") for edge in match.span())


def full_width_digits(text: str, rng: Random) -> Iterator[Edit]:
    for match in _NUMBER.finditer(text):
        yield Edit(*match.span(), match[0].translate(_FULL_WIDTH))


def page_numbers(text: str, rng: Random, header: bool = False) -> Iterator[Edit]:
    """Break pages between lines, far more often than real pages do, so that some breaks fall inside a record."""
    breaks = [match.end() for match in re.finditer("\n", text)][rng.randint(1, 4) :: rng.randint(4, 8)]
    layout = rng.choice(_PAGE_NUMBERS)
    running_head = text.partition("\n")[0][:45] + "\n" if header else ""
    for page, position in enumerate(breaks, start=1):
        yield Edit(position, position, f"{layout.format(page=page, pages=len(breaks) + 1)}\n{running_head}")


def wrapped_lines(text: str, rng: Random) -> Iterator[Edit]:
    """Wrap at a fixed width, even inside numbers and names."""
    width = rng.randint(28, 42)
    for line in re.finditer(r".+", text):
        yield from (Edit(position, position, "\n") for position in range(line.start() + width, line.end(), width))


def no_line_breaks(text: str, rng: Random) -> Iterator[Edit]:
    for match in re.finditer("\n", text):
        yield Edit(*match.span())


def _in_chinese(number: int) -> str:
    tens, ones = divmod(number, 10)
    return ("", "十", "二十", "三十")[tens] + (str(ones).translate(_CHINESE_DIGITS) if ones else "")


# In an order in which any of them can be applied one after another.
SPELLINGS: dict[str, Spelling] = {
    "thousands separators": thousands_separators,
    "万 and 亿 units": large_units,
    "万 and 亿 units, rounded": partial(large_units, decimals=2),
    "dates as 2018-05-04": partial(numeric_dates, layout="{}-{:02}-{:02}"),
    "dates as 2018/5/4": partial(numeric_dates, layout="{}/{}/{}"),
    "dates as 二〇一八年五月四日": chinese_dates,
    "spaces around numbers": spaces_around_numbers,
    "full-width digits": full_width_digits,
    "no line breaks": no_line_breaks,
    "stray page numbers": page_numbers,
    "page numbers and headers": partial(page_numbers, header=True),
    "wrapped lines": wrapped_lines,
}
