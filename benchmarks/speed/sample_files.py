"""A model-written announcement with one table, in each kind of file. Writing them needs the test extra."""

import csv
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from spacy_eventx.documents.pipe_rows import pipe_table

Rows = list[list[str]]

TITLE = "栖岚科技股份有限公司关于股东股份质押的公告"
HEADER = ["股东名称", "本次质押数量（股）", "质押起始日", "质押到期日", "质权人"]


def pledges(count: int) -> Rows:
    holders = cycle(["林远舟", "沈若川", "宁波望汐投资管理合伙企业（有限合伙）"])
    days = cycle(f"年{month}月{day}日" for month in range(1, 13) for day in range(1, 29))
    body = zip(range(1, count + 1), holders, days, strict=False)
    return [HEADER, *([name, f"{n * 1_000:,}", f"2024{day}", f"2025{day}", "青禾证券"] for n, name, day in body)]


def write_pdf(path: Path, rows: Rows, is_ruled: bool = True) -> None:
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas
    from reportlab.platypus import LongTable, Paragraph, SimpleDocTemplate

    font = cidfonts.UnicodeCIDFont("STSong-Light")
    pdfmetrics.registerFont(font)
    style = ParagraphStyle("cell", fontName=font.fontName, fontSize=9, wordWrap="CJK")

    def furniture(canvas: Canvas, document: SimpleDocTemplate) -> None:
        canvas.setFont(font.fontName, 9)
        canvas.drawString(72, 800, "栖岚科技股份有限公司 临时公告")
        canvas.drawString(280, 36, f"第 {document.page} 页")

    cells = [[Paragraph(cell, style) for cell in row] for row in rows]
    table = LongTable(cells, 90, repeatRows=1, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")] * is_ruled)
    SimpleDocTemplate(str(path)).build([Paragraph(TITLE, style), table], onFirstPage=furniture, onLaterPages=furniture)


def write_html(path: Path, rows: Rows) -> None:
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>\n" for row in rows)
    path.write_text(f"<h1>{TITLE}</h1><table>{body}</table>", encoding="utf-8")


def _write_markdown(path: Path, rows: Rows) -> None:
    path.write_text(f"# {TITLE}\n\n{pipe_table([rows[0], ['---'] * len(HEADER), *rows[1:]])}\n", encoding="utf-8")


def _write_word(path: Path, rows: Rows) -> None:
    import docx

    document = docx.Document()
    document.add_heading(TITLE)
    table = document.add_table(0, len(HEADER))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(str(path))


def _write_xlsx(path: Path, rows: Rows) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def _write_xls(path: Path, rows: Rows) -> None:
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            sheet.write(number, column, text)
    book.save(path)


def _write_ods(path: Path, rows: Rows) -> None:
    from zipfile import ZipFile

    cells = ("".join(f"<table-cell><p>{text}</p></table-cell>" for text in row) for row in rows)
    table = "".join(f"<table-row>{row}</table-row>" for row in cells)
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<all><body><spreadsheet><table>{table}</table></spreadsheet></body></all>")


def write_csv(path: Path, rows: Rows) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    "ruled.pdf": write_pdf,
    "aligned.pdf": lambda path, rows: write_pdf(path, rows, is_ruled=False),
    "table.html": write_html,
    "table.md": _write_markdown,
    "table.docx": _write_word,
    "table.xlsx": _write_xlsx,
    "table.xls": _write_xls,
    "table.ods": _write_ods,
}
