"""The texts in users' own files. A document that cannot be read becomes an error value, and reading goes on."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from pathlib import Path

from ..errors import EventxError
from ..events import Document
from ..formats.eventx import parse_document
from ..formats.files import STANDARD_STREAM, check_decoded, open_text, suffix_of
from ..formats.json_values import parse_values, read_values
from ..formats.placing import Report
from .announcements import add_announcement_facts
from .csv_texts import read_csv
from .html import read_html
from .limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, Refusal, read_whole
from .markdown import read_markdown
from .pdf import read_pdf
from .word import read_word
from .workbooks import read_workbook

logger = logging.getLogger(__name__)

Outcome = Document | EventxError


class InputFormat(StrEnum):
    TEXT = "text"
    LINES = "lines"
    JSONL = "jsonl"
    CSV = "csv"
    PDF = "pdf"
    HTML = "html"
    MARKDOWN = "markdown"
    WORD = "word"
    EXCEL = "excel"
    SPACY = "spacy"


_BY_SUFFIX = {
    **dict.fromkeys((".txt", ".text"), InputFormat.TEXT),
    **dict.fromkeys((".md", ".markdown"), InputFormat.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), InputFormat.HTML),
    **dict.fromkeys((".docx", ".docm"), InputFormat.WORD),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), InputFormat.EXCEL),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), InputFormat.JSONL),
    **dict.fromkeys((".csv", ".tsv"), InputFormat.CSV),
    ".pdf": InputFormat.PDF,
    ".spacy": InputFormat.SPACY,
}
_EXPORT_FIRST = {
    **dict.fromkeys((".xlsb", ".et", ".numbers"), "Save it as .xlsx"),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".wps", ".mht", ".mhtml"), "Save it as .docx or PDF"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff"), "Save it as PDF, which the ocr extra can read"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".rar", ".7z"), "Unpack it, and name the folder"),
}
# The formats that are read whole, and at some cost, with the most bytes that such a file may have.
_WHOLE_FILE_LIMITS: dict[InputFormat | None, int] = {
    **dict.fromkeys((InputFormat.PDF, InputFormat.WORD, InputFormat.EXCEL), MAX_FILE_BYTES),
    **dict.fromkeys((InputFormat.HTML, InputFormat.MARKDOWN), MAX_MARKUP_BYTES),
}
_LOOKS_LIKE_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


@dataclass(frozen=True, kw_only=True)
class InputSettings:
    format: InputFormat | None = None  # by default, from each file's suffix
    encoding: str | None = None  # by default, from each file's bytes
    text_column: str | None = None
    max_length: int = 1_000_000  # no more of a text is read than it takes to see that it is too long


@dataclass(frozen=True)
class LoadedFile:
    """A file that can be read where its disk cannot be seen."""

    path: Path
    content: bytes


def list_files(paths: Iterable[Path], exclude: Path | None = None) -> list[Path | EventxError]:
    """Replace each folder by its readable files, in order of their names. `exclude` is the output file."""
    files: list[Path | EventxError] = []
    for path in paths:
        files += _list_folder(path, exclude) if path != STANDARD_STREAM and os.path.isdir(path) else [path]
    return files


def is_read_whole(path: Path, settings: InputSettings) -> bool:
    return _format_of(path, settings) in _WHOLE_FILE_LIMITS


def load_file(path: Path, settings: InputSettings) -> LoadedFile | EventxError:
    """For a file that is read whole."""
    try:
        return LoadedFile(path, read_whole(path, _WHOLE_FILE_LIMITS[_format_of(path, settings)]))
    except EventxError as error:
        return error


def read_inputs(files: Iterable[Path | LoadedFile | EventxError], settings: InputSettings) -> Iterator[Outcome]:
    for given in files:
        file = load_file(given, settings) if isinstance(given, Path) and is_read_whole(given, settings) else given
        if isinstance(file, EventxError):
            yield file
            continue
        path = file if isinstance(file, Path) else file.path
        try:
            outcomes = _read_stream(file, settings) if isinstance(file, Path) else _read_loaded(file, settings)
            if first := next(outcomes, None):
                yield from (_completed(outcome, path) for outcome in chain([first], outcomes))
            else:
                logger.warning("%s: holds no documents.", path)
        except EventxError as error:
            yield error
        except Refusal as refusal:
            yield EventxError(f"{path}: {refusal}.")
        except Exception as error:  # one odd file must not end a long job
            logger.debug("%s: the reader failed.", path, exc_info=True)
            yield EventxError(f"{path}: the reader failed: {type(error).__name__}: {error}")


def _completed(outcome: Outcome, path: Path) -> Outcome:
    if isinstance(outcome, Document):
        if not outcome.origin:  # the whole file is this document
            outcome.id, outcome.origin = _name(path), str(path)
        add_announcement_facts(outcome)
    return outcome


def _list_folder(folder: Path, exclude: Path | None) -> list[Path | EventxError]:
    found: list[Path | EventxError] = []
    skipped = []

    def fail(error: OSError) -> None:
        found.append(EventxError(f"{error.filename}: cannot be read: {error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=fail):
        # Hidden files, Office's lock files and macOS's archive debris are nobody's documents.
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            if exclude and path.resolve() == exclude.resolve():
                continue
            if suffix_of(path) in _BY_SUFFIX:
                found.append(path)
            else:
                skipped.append(path.name)
    if skipped:
        logger.warning("%s: files of other kinds, skipped: %d. First: %s", folder, len(skipped), ", ".join(skipped[:3]))
    return found or [EventxError(f"{folder}: holds no file that can be read ({', '.join(_BY_SUFFIX)}).")]


def _format_of(path: Path, settings: InputSettings) -> InputFormat | None:
    return settings.format or _BY_SUFFIX.get(suffix_of(path))


def _read_loaded(file: LoadedFile, settings: InputSettings) -> Iterator[Outcome]:
    path, data = file.path, file.content
    match _format_of(path, settings):
        case InputFormat.PDF:
            yield read_pdf(path, data, settings.max_length)
        case InputFormat.HTML:
            yield read_html(path, data, settings.encoding, settings.max_length)
        case InputFormat.MARKDOWN:
            yield read_markdown(path, data, settings.encoding, settings.max_length)
        case InputFormat.WORD:
            yield read_word(path, data, settings.max_length)
        case InputFormat.EXCEL:
            yield from read_workbook(path, data, settings.encoding, settings.text_column, settings.max_length)


def _read_stream(path: Path, settings: InputSettings) -> Iterator[Outcome]:
    suffix, format = suffix_of(path), _format_of(path, settings)
    if format is None and suffix in _EXPORT_FIRST:
        raise EventxError(f"{path}: {suffix} files cannot be read. {_EXPORT_FIRST[suffix]}.")
    match format:
        case InputFormat.JSONL:
            yield from _parse_lines(read_values(path, settings.encoding), path)
        case InputFormat.CSV:
            yield from read_csv(path, settings.encoding, settings.text_column)
        case InputFormat.SPACY:
            from ..formats.docbin import read_docbin

            yield from read_docbin(path)
        case InputFormat.LINES:
            yield from _read_lines(path, settings)
        case _:
            yield from _read_text(path, settings, may_be_json=format is None)


def _read_text(path: Path, settings: InputSettings, *, may_be_json: bool) -> Iterator[Outcome]:
    with open_text(path, settings.encoding) as stream:
        text = stream.readline(settings.max_length + 1)
        if may_be_json and _LOOKS_LIKE_JSON.match(text):
            yield from _parse_lines(parse_values(stream, str(path), already_read=text), path)
        else:
            text += stream.read(settings.max_length + 1 - len(text))
            yield Document(text=check_decoded(text, path))


def _read_lines(path: Path, settings: InputSettings) -> Iterator[Outcome]:
    with open_text(path, settings.encoding) as stream:
        for number, line in enumerate(stream, 1):
            try:
                if text := check_decoded(line, path, number).strip():
                    yield Document(id=f"{_name(path)}:{number}", text=text, origin=f"{path}:{number}")
            except EventxError as error:
                yield error


def _parse_lines(values: Iterable[tuple[str, object]], path: Path) -> Iterator[Outcome]:
    report = Report()
    for origin, value in values:
        try:
            yield parse_document(value, origin, report)
        except EventxError as error:
            yield error
    report.log(path)


def _name(path: Path) -> str:
    # An archive made on Windows unpacks to names that are not UTF-8.
    return os.fsencode(path.as_posix()).decode("utf-8", "backslashreplace")
