"""PDF files, read as a person reads them: in columns, with their tables, and without their page furniture."""

import logging
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ...events import Document
from ..limits import MAX_PAGES, Refusal, check_characters
from .page import Page

logger = logging.getLogger(__name__)

PAGES_KEY = "page_starts"
SCANNED_KEY = "scanned_pages"  # those that were not read
OCR_KEY = "ocr_pages"

_OCR_ADVICE = 'Scans need the ocr extra. In a clone of spacy-eventx, run: pip install ".[ocr]"'
# A scanned page often carries a little real text: a stamp, a header or its number.
_STAMP_LENGTH = 50


def can_read_scans() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read_pdf(path: Path, data: bytes, max_length: int) -> Document:
    import pypdfium2

    from .flow import write_pages

    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            pages, recognised, unread = _read_pages(pdf, max_length)
    except pypdfium2.PdfiumError as error:
        raise Refusal(
            "needs a password" if "password" in str(error).lower() else "is not a PDF, or is damaged"
        ) from None

    advice = "OCR found none either" if can_read_scans() else _OCR_ADVICE
    if not any(page.blocks for number, page in enumerate(pages, 1) if number not in unread):
        raise Refusal(f"has no text layer. It is probably a scan. {advice}")
    text, starts = write_pages(pages)
    if unread:
        logger.warning(
            "%s: no text on these scanned pages, so their events are missed: %s. %s.", path, str(unread)[1:-1], advice
        )
    extra = {PAGES_KEY: starts, SCANNED_KEY: unread, OCR_KEY: recognised}
    return Document(text=text, extra={key: value for key, value in extra.items() if value})


def _read_pages(pdf: Any, max_length: int) -> tuple[list[Page], list[int], list[int]]:
    """The pages, and the numbers of the scanned ones that were read by OCR and that were not."""
    from . import ocr
    from .ruled import find_ruled_tables
    from .text_layer import load_text, read_drawing

    if len(pdf) > MAX_PAGES:
        raise Refusal(f"has {len(pdf):,} pages, more than the limit of {MAX_PAGES:,}. Split it")
    pages: list[Page] = []
    recognised: list[int] = []
    unread: list[int] = []
    length = 0
    for number, page in enumerate(pdf, 1):
        with closing(page), closing(load_text(page)) as text_page:
            check_characters(text_page.count_chars(), max_length)
            drawing = read_drawing(page, text_page)
            if sum(len(word.text) for word in drawing.words) < _STAMP_LENGTH and _is_a_picture(page):
                seen = ocr.read_scan(page) if can_read_scans() else None
                (recognised if seen else unread).append(number)
                drawing = seen or drawing
        length += sum(len(word.text) for word in drawing.words)
        check_characters(length, max_length)
        pages.append(find_ruled_tables(drawing))
    return pages, recognised, unread


def _is_a_picture(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    bounds = [image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return covered > page.get_width() * page.get_height() / 2
