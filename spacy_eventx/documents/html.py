"""The text that a browser would show for a web page. Nothing is fetched and no script runs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..events import Document
from ..formats.files import decode_whole
from .blocks import Block, TableCell, table_blocks, write_blocks
from .characters import UNSPACED_CHARACTER, as_superscript, plain_characters
from .limits import MAX_NESTING, MAX_TAGS, Refusal, check_characters

_UNSEEN = re.compile("head|script|style|template|noscript|iframe|object|svg|canvas|audio|video|select|nav|r[tp]|title")
_BLOCK = re.compile(
    "address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|legend|li|main|[ou]l|p|pre|section|summary|table|tr"
)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n\r\f]+")
_CONTAINER_TAG = re.compile(r"<(/?)(?:div|table|ul|ol|dl|section|article|blockquote|center)\b", re.IGNORECASE)
_LEADING_DIGITS = re.compile(r"\s*(\d{1,9})")
_WIDEST_CELL = 1_000  # as in browsers


def read_html(path: Path, data: bytes, encoding: str | None, max_length: int) -> Document:
    return Document(text=text_of_html(decode_whole(data, str(path), encoding), max_length))


def text_of_html(source: str, max_length: int) -> str:
    from selectolax.lexbor import LexborHTMLParser

    _check_size(source)
    return write_blocks(_Walk(max_length).blocks_in(LexborHTMLParser(source).root), max_length)


def _check_size(source: str) -> None:
    """Before parsing, whose time grows with the square of the depth."""
    if source.count("<") > MAX_TAGS:
        raise Refusal(f"has more than the limit of {MAX_TAGS:,} tags. Split it")
    depth = 0
    for tag in _CONTAINER_TAG.finditer(source):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > MAX_NESTING:
            line = source.count("\n", 0, tag.start()) + 1
            raise Refusal(f"at line {line}, more than {MAX_NESTING:,} elements are open inside each other")


class _Walk:
    """Goes through the tree with a stack of its own, since pages that never close their tags are very deep."""

    def __init__(self, max_length: int):
        self._max_length = max_length
        self._length = 0
        self._blocks: list[Block] = []
        self._line: list[str] = []
        self._preformatted = 0

    def blocks_in(self, root: Any) -> list[Block]:
        stack = [self._visit(root)]
        while stack:
            node = next(stack[-1], None)
            if node is None:
                stack.pop()
            elif node.is_text_node:
                self._line.append(node.text_content)
            elif node.is_element_node and _is_shown(node):
                stack.append(self._visit(node))
        self._end_line()
        return self._blocks

    def _visit(self, node: Any) -> Iterator[Any]:
        """Yields the nodes to go through, and does what the element needs before and after them."""
        tag = node.tag
        is_block = _BLOCK.fullmatch(tag)
        if is_block:
            self._end_line()
        # Announcements that the exchanges' converter made from PDFs keep their section titles here.
        if tag == "div" and node.attrs.get("type") == "paragraph":
            self._line.append(node.attrs.get("title") or "")
            self._end_line()
        if tag == "table":
            yield from self._visit_table(node)
        elif tag == "ol":
            yield from self._visit_list(node)
        elif tag == "sup" and node.text().strip().isdigit():
            self._line.append(as_superscript(node.text().strip()))
        else:
            self._preformatted += tag == "pre"
            yield from node.iter(include_text=True)
        if is_block:
            self._end_line()
        self._preformatted -= tag == "pre"

    def _visit_list(self, node: Any) -> Iterator[Any]:
        number = _number(node, "start")
        for child in node.iter(include_text=True):
            first = len(self._blocks)
            yield child
            if child.tag == "li" and self._blocks[first:] and isinstance(self._blocks[first], str):
                self._blocks[first] = f"{number}. {self._blocks[first]}"
                number += 1

    def _visit_table(self, table: Any) -> Iterator[Any]:
        yield from _children(table, "caption")
        outside, rows = self._blocks, []
        for section in (*_children(table, "thead"), *_children(table, "tbody"), *_children(table, "tfoot")):
            own = _children(section, "tr")
            for index, row in enumerate(own):
                cells = []
                for cell in _children(row, "td", "th"):
                    self._blocks = []
                    yield cell
                    self._end_line()
                    height = min(_number(cell, "rowspan") or len(own), len(own) - index)
                    cells.append(TableCell(self._blocks, height, min(_number(cell, "colspan") or 1, _WIDEST_CELL)))
                rows.append(cells)
        self._blocks = outside
        if table.attrs.get("role") == "presentation":
            outside += [block for row in rows for cell in row for block in cell.blocks]
        else:
            outside += table_blocks(rows)

    def _end_line(self) -> None:
        if not self._line:
            return
        text = plain_characters("".join(self._line)).replace("\xad", "")
        self._line = []
        self._length += sum(map(len, text.split()))
        check_characters(self._length, self._max_length)
        if self._preformatted:
            self._blocks += [line.rstrip() for line in text.split("\n") if line.strip()]
        elif line := _SPACES.sub(_collapsed, text).replace("\xa0", " ").strip():
            self._blocks.append(line)


def _collapsed(spaces: re.Match[str]) -> str:
    """A line break in the source is no space in Chinese."""
    before, after = spaces.span()
    neighbours = spaces.string[max(before - 1, 0) : before] + spaces.string[after : after + 1]
    return "" if "\n" in spaces[0] and UNSPACED_CHARACTER.search(neighbours) else " "


def _is_shown(node: Any) -> bool:
    attributes = node.attributes
    is_hidden = "hidden" in attributes or _HIDDEN_STYLE.search(attributes.get("style") or "")
    return not (is_hidden or _UNSEEN.fullmatch(node.tag))


def _children(node: Any, *tags: str) -> list[Any]:
    return [child for child in node.iter() if child.tag in tags and _is_shown(child)]


def _number(node: Any, attribute: str) -> int:
    found = _LEADING_DIGITS.match(node.attrs.get(attribute) or "")
    return int(found[1]) if found else 1
