"""Markdown without its marks. Its tables may be pipe tables or HTML."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from ..events import Document
from ..formats.files import decode_whole
from .html import text_of_html
from .limits import Refusal, check_estimated_characters

# A stock's *ST, a masked account number and a product are no emphasis.
_LITERAL_STARS = re.compile(r"(?<![\\*])\*(?=ST(?![A-Za-z]))|(?<=\d)\*+(?=\d)")
# CommonMark does not close bold type between Chinese punctuation and a letter.
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,200})(?<=\S)\*\*")
_RULE_ROW = re.compile(r"[ \t:|-]+")
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_DEEPEST_LIST = 100


def read_markdown(path: Path, data: bytes, encoding: str | None, max_length: int) -> Document:
    from markdown_it.token import Token

    source = _EMBEDDED_PICTURE.sub("", decode_whole(data, str(path), encoding))
    check_estimated_characters(len(source) - sum(map(len, _HTML_TAG.findall(source))), max_length)
    source = _BOLD.sub(r"\1", _LITERAL_STARS.sub(lambda stars: "&#42;" * len(stars[0]), source))
    tokens = _parser().parse(source)
    for token in tokens:
        if token.level >= _DEEPEST_LIST - 1:  # the parser would leave out what lies deeper
            raise Refusal(f"has lists or quotations nested more than {_DEEPEST_LIST // 2} deep")
        if token.type == "inline" and "|" in token.content:
            token.children = [Token("html_inline", "", 0, content=_with_tables(token.content))]
    return Document(text=text_of_html(_parser().renderer.render(tokens, _parser().options, {}), max_length))


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # Indented paragraphs are not code, and `[注1]: …` is a note that must not vanish as a link's address would.
    return MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST_LIST}).disable(["code", "reference"])


def _with_tables(paragraph: str) -> str:
    """The parser's own tables need a `---` line, and drop the cells that their header lacks."""
    parts = []
    for has_bars, run in groupby((line.strip() for line in paragraph.split("\n")), key=lambda line: "|" in line):
        lines = list(run)
        rows = [line for index, line in enumerate(lines) if not _is_rule(line, index)]
        if has_bars and (len(rows) < len(lines) or all(line.startswith("|") for line in lines)):
            parts.append(f"<table>{''.join(map(_row, rows))}</table>")
        else:
            parts.append(_parser().renderInline("\n".join(lines)))
    return "".join(f"<div>{part}</div>" for part in parts)


def _is_rule(line: str, index: int) -> bool:
    """Further down, `| - | - |` is a row with nothing to report."""
    return _RULE_ROW.fullmatch(line) is not None and ("---" in line or (index == 1 and "-" in line))


def _row(line: str) -> str:
    from markdown_it.rules_block.table import escapedSplit

    cells = escapedSplit(line.removeprefix("|"))
    cells = cells if cells[-1] else cells[:-1]
    return "<tr>" + "".join(f"<td>{_parser().renderInline(cell.strip())}</td>" for cell in cells) + "</tr>"
