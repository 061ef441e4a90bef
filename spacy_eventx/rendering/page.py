"""One HTML file, for a browser or a notebook, that needs no network or server."""

import json
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..errors import EventxError
from ..events import Document
from ..formats.files import create, is_replaceable, suffix_of
from .bundling import bundle_script
from .page_data import make_page_data, title_of

if TYPE_CHECKING:
    from ..extension import Docs

_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        check_page_name(Path(path))
        with create(Path(path)) as stream:
            stream.write(self.html.encode())

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and script cannot touch the notebook's, nor those of another cell.
        frame = 'title="Events" sandbox="allow-scripts allow-downloads" style="width: 100%; height: 640px; border: 0"'
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'


def render(docs: "Docs", *, gold: "Docs | None" = None, title: str | None = None) -> Page:
    """Show one or many Docs or Documents, and compare them with `gold`, which may cover only some of them."""
    from ..extension import as_documents

    return make_page(list(as_documents(docs)), None if gold is None else list(as_documents(gold)), title)


def make_page(documents: list[Document], gold: list[Document] | None, title: str | None) -> Page:
    data = make_page_data(documents, gold)
    html = _TEMPLATES.get_template("page.html.jinja").render(
        title=title or _default_title(documents),
        # Without a "<", nothing can end the script element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=bundle_script(),
    )
    return Page(html.encode("utf-8", "backslashreplace").decode())


def check_page_name(path: Path) -> None:
    """A slip of the hand must not replace a file of events by HTML."""
    if is_replaceable(path) and suffix_of(path) not in (".html", ".htm"):
        raise EventxError(f"{path}: the page is HTML, so end its name in .html.")


def _default_title(documents: list[Document]) -> str:
    if len(documents) > 1:
        return f"{title_of(documents[0])} and {len(documents) - 1:,} more"
    return title_of(documents[0]) if documents else "No documents"
