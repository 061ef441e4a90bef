"""The text that a character model sees: one width, case and script, with no whitespace and no page numbers.

Layout is hidden rather than learned, so that wrapping prose differently seldom changes its events.
"""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np

BARRIER = " "  # the only whitespace left: it keeps two numbers apart
PROSE_LINE = 16  # a line this long is running text, not a table cell
# Digits grouped by spaces, which only a unit after them tells from a row of cells.
GROUP_SPACE = re.compile(
    r"(?<![0-9.,])[1-9][0-9]{0,2}(?:(?: [0-9]{3}){2,4}| 0[0-9]{2}|(?<=[^ 0-9][0-9]) [0-9]{3}"
    r"|(?<=[^ 0-9][0-9]{2}) [0-9]{3}|(?<=[^ 0-9][0-9]{3}) [0-9]{3})(?=(?:\.[0-9]+)? ?[万亿]?[股元])"
)

_REACH = 4 * PROSE_LINE  # how far the lines around a gap are read
_ZERO_WIDTH = "\0"  # stands for every character that takes no room
_HAN = "\u3400-\u9fff"
_PAGE_LINE = re.compile(
    r"^ *(?:(?P<bare>\d{1,3})|[-—–] *\d{1,4} *[-—–]|\d{1,3} */ *\d{1,3}"
    r"|[-—–= ]*第 *\d{1,4} *页(?:[ ,/]*共 *\d{1,4} *页)?[-—–= ]*|page +\d{1,4}(?: +of +\d{1,4})?) *$",
    re.MULTILINE | re.ASCII,
)
# News sites put a live quote after every listed company's name, even inside a longer one.
_QUOTE = re.compile(r"\([0-9]+\.[0-9]+, ?-?[0-9]+\.[0-9]+, ?-?[0-9]+\.[0-9]+%\)")
_SPACE_IN_NUMBERS = re.compile(r"[0-9]([ \n][ \n\0]*)(?=[0-9])")
_CELL_GAP = re.compile(r"[0-9%] +[0-9]")
_OPEN_NUMBER = re.compile(rf"[{_HAN}] ?[0-9][0-9,.]*$")
_NUMBER_TAIL = re.compile(r"[0-9][0-9,.]* ?[万亿]?[股元日月年]")
_WHOLE_DECIMAL = re.compile(r"[0-9]\.[0-9]{2,}$")
_LAYOUT = re.compile(rf"[\n\r\f\v\x85\xad\u200b-\u200f\u2028\u2029\u2060\ufeff(（]|[{_HAN}]\s+[{_HAN}]")


def visible_text(text: str, *, fold_script: bool = True) -> tuple[str, np.ndarray]:
    """The visible characters, and the offset of each in `text`."""
    return _visible_text(text, fold_script)


@lru_cache(maxsize=1)  # several steps in a row ask for one document's
def _visible_text(text: str, fold_script: bool) -> tuple[str, np.ndarray]:
    codes = code_points(text)
    codes = np.where(codes < 0x10000, _folding(fold_script)[codes & 0xFFFF], codes)
    folded = _PAGE_LINE.sub(_blank_page_number, _string(codes))
    folded = _QUOTE.sub(lambda quote: _ZERO_WIDTH * len(quote[0]), folded)
    if " " in folded:
        folded = GROUP_SPACE.sub(lambda number: number[0].replace(" ", _ZERO_WIDTH), folded)
    codes = code_points(folded).copy()
    visible = codes > ord(" ")
    for gap in _SPACE_IN_NUMBERS.finditer(folded):
        if not _is_wrap(folded, gap):
            visible[gap.start(1)] = True
            codes[gap.start(1)] = ord(BARRIER)
    offsets = np.flatnonzero(visible)
    offsets.flags.writeable = False
    return _string(codes[visible]), offsets


def joined_text(text: str, start: int, end: int) -> str:
    """A stretch of text as it is written, but without the line breaks and page numbers that interrupt it."""
    if not _LAYOUT.search(text, start, end):
        return text[start:end]
    origin = max(0, start - 2 * _REACH)
    visible, offsets = visible_text(text[origin : end + 2 * _REACH])
    parts, previous = [], None
    for seen, offset in zip(visible, (offsets + origin).tolist(), strict=True):
        if not start <= offset < end:
            continue
        if previous is not None and _needs_space(text[previous], text[previous + 1 : offset], text[offset]):
            parts.append(" ")
        parts.append(BARRIER if seen == BARRIER else text[offset])
        previous = offset
    return "".join(parts)


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _string(codes: np.ndarray) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def _needs_space(left: str, gap: str, right: str) -> bool:
    if not any(map(str.isspace, gap)) or left.isspace() or (left in "0123456789,." and right in "0123456789,."):
        return False
    return not any(unicodedata.east_asian_width(character) in "WF" for character in (left, right))


def _blank_page_number(line: re.Match[str]) -> str:
    """A bare number is a page number only amid running text; among short lines or after a colon it is a value."""
    if line["bare"]:
        before = line.string[max(0, line.start() - _REACH) : line.start()].rstrip().rpartition("\n")[2]
        after = line.string[line.end() : line.end() + _REACH].lstrip().partition("\n")[0]
        in_prose = max(len(before), len(after)) >= PROSE_LINE or _splits_a_value(before, after)
        if before.endswith(":") or not in_prose:
            return line[0]
    return " " * len(line[0])


def _splits_a_value(before: str, after: str) -> bool:
    """Whether one line breaks off in a number, and the next has the rest of it and its unit."""
    return bool(_OPEN_NUMBER.search(before) and _NUMBER_TAIL.match(after))


def _is_wrap(text: str, gap: re.Match[str]) -> bool:
    """Whether a line of running text broke inside a number, as against a table row that ends with one."""
    line = text[max(0, gap.start(1) - _REACH) : gap.start(1)].rpartition("\n")[2]
    if "\n" not in gap[1] or _CELL_GAP.search(line):
        return False
    if _splits_a_value(line, text[gap.end() : gap.end() + _REACH]):
        return True
    return len(line) >= PROSE_LINE and not _WHOLE_DECIMAL.search(line)


@cache
def _folding(fold_script: bool) -> np.ndarray:
    """One character for each character of the basic plane, so that offsets are kept."""
    codes = code_points("".join(map(_fold, map(chr, range(0x10000))))).copy()
    if fold_script:
        from opencc import OpenCC

        han = np.flatnonzero((codes >= ord(_HAN[0])) & (codes <= ord(_HAN[-1])))
        # One a line, so that no character is read as part of a phrase.
        codes[han] = [ord(line) for line in OpenCC("t2s").convert("\n".join(_string(codes[han]))).split("\n")]
    return codes


def _fold(character: str) -> str:
    if character in "\n\f\v\x85\u2028\u2029":
        return "\n"
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf"):
        return _ZERO_WIDTH
    folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character
