"""A self-contained page that shows events beside their text, for a browser or a notebook."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..extension import Docs, as_documents
from ..formats.files import create
from ..scoring import pair_documents
from .view import make_view


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        with create(Path(path)) as stream:
            stream.write(self.html.encode())

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and script cannot touch the notebook's, nor those of another cell.
        style = "width: 100%; height: 560px; border: 0"
        return f'<iframe title="Events" sandbox="allow-scripts" style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def render(docs: Docs, *, gold: Docs | None = None) -> Page:
    """Show one or many Docs or Documents, and compare them with `gold` for the same texts if that is given."""
    if gold is None:
        views = [make_view(document) for document in as_documents(docs)]
    else:
        pairs = pair_documents(as_documents(gold), as_documents(docs))
        views = [make_view(document, reference.events) for reference, document in pairs]
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    html = templates.get_template("page.html.jinja").render(documents=views)
    return Page(html.encode("utf-8", "backslashreplace").decode())
