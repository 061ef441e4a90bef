"""Word files (.docx), as they read with all tracked changes accepted."""

import logging
import posixpath
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..events import Document
from .announcements import heading_facts
from .blocks import Block, TableCell, table_blocks, write_blocks
from .characters import as_superscript, plain_characters
from .limits import Refusal, check_estimated_characters
from .office import OLD_OFFICE_START, attribute, check_not_encrypted, name_of, open_archive, parse_part

logger = logging.getLogger(__name__)

# Deleted text, readings above characters, settings, and the second copy of a text box for old programs.
_UNSEEN = frozenset(("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The ticked and empty boxes of forms are characters of the Wingdings fonts.
_SYMBOLS = dict.fromkeys(("F0FE", "F0FC", "F052", "F050", "F0D6"), "√") | dict.fromkeys(("F0A8", "F0A3", "F06F"), "□")
_OFF = ("0", "false", "off")


def read_word(path: Path, data: bytes, max_length: int) -> Document:
    check_not_encrypted(data)
    if data.startswith(OLD_OFFICE_START):
        raise Refusal("is in Word's old format. Save it as .docx")
    with open_archive(data, "a Word file") as archive:
        main = _related(archive, "", "officeDocument")[0]
        (body,) = parse_part(archive, main).iterfind("{*}body")
        if body.find(".//{*}altChunk") is not None:
            logger.warning("%s: embeds another file, which was not read. Open it in Word and save it again.", path)
        check_estimated_characters(sum(len(text.text or "") for text in body.iter("{*}t")), max_length)
        blocks = _blocks_in(body)
        if not blocks and body.find(".//{*}drawing") is not None:
            raise Refusal("holds only pictures. Save it as PDF, which the ocr extra can read")
        for name in _related(archive, main, "footnotes") + _related(archive, main, "endnotes"):
            blocks += _blocks_in(parse_part(archive, name))
        headers = [_blocks_in(parse_part(archive, name)) for name in _related(archive, main, "header")]
    text = write_blocks(blocks, max_length)
    # A page's header is furniture, unless the stock code or the announcement's number stands only there.
    for header in (write_blocks(header, max_length) for header in headers):
        if heading_facts(header).keys() - heading_facts(text).keys():
            text = f"{header}\n\n{text}"
    return Document(text=text)


def _related(archive: zipfile.ZipFile, part: str, kind: str) -> list[str]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = parse_part(archive, listing) if listing in archive.namelist() else ()
    targets = [link.get("Target", "") for link in links if link.get("Type", "").endswith(f"/{kind}")]
    return [posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets]


def _within(element: Any, *names: str) -> Iterator[Any]:
    """The nearest elements of these names, through wrappers such as content controls and tracked insertions."""
    for child in element:
        if (name := name_of(child)) in names:
            yield child
        elif name not in _UNSEEN:
            yield from _within(child, *names)


def _blocks_in(element: Any) -> list[Block]:
    blocks: list[Block] = []
    for child in _within(element, "p", "tbl"):
        if name_of(child) == "tbl":
            blocks += table_blocks(_rows(child))
            continue
        runs = list(_within(child, "r"))
        blocks += filter(None, map(str.strip, plain_characters("".join(map(_text, runs))).split("\n")))
        blocks += [block for run in runs for box in _within(run, "txbxContent") for block in _blocks_in(box)]
    return blocks


def _text(run: Any) -> str:
    parts, is_raised = [], False
    for child in run:
        match name := name_of(child):
            case "rPr":
                if _setting(child, "vanish", absent="off") not in _OFF:
                    return ""
                is_raised = _setting(child, "vertAlign") == "superscript"
            case "t":
                parts.append(child.text or "")
            case "sym":
                parts.append(_SYMBOLS.get(attribute(child, "char").upper(), ""))
            case "ruby":
                parts += map(_text, _within(child, "r"))
            case _:
                parts.append(_CHARACTERS.get(name, ""))
    return as_superscript("".join(parts)) if is_raised else "".join(parts)


def _rows(table: Any) -> list[list[TableCell]]:
    rows: list[list[TableCell]] = []
    above: dict[int, TableCell] = {}  # by the column in which each begins
    for row in _within(table, "tr"):
        settings = row.find("{*}trPr")
        if _setting(settings, "del", absent="off") != "off":
            continue
        column = max(int(_setting(settings, "gridBefore") or 0), 0)
        cells, current = [TableCell([], width=column)] if column else [], {}
        for element in _within(row, "tc"):
            settings = element.find("{*}tcPr")
            cell = TableCell(_blocks_in(element), width=max(int(_setting(settings, "gridSpan") or 1), 1))
            if _setting(settings, "vMerge", absent="restart") != "restart" and column in above:
                current[column] = above[column]
                current[column].height += 1
                current[column].blocks += [block for block in cell.blocks if block not in current[column].blocks]
            elif _setting(settings, "hMerge", absent="restart") != "restart" and cells:
                cells[-1].width += cell.width
                cells[-1].blocks += cell.blocks
            else:
                cells.append(cell)
                current[column] = cell
            column += cell.width
        rows.append(cells)
        above = current
    return rows


def _setting(settings: Any, name: str, absent: str = "") -> str:
    found = None if settings is None else settings.find(f"{{*}}{name}")
    return absent if found is None else attribute(found, "val")
