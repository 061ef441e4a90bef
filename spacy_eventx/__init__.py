"""Event extraction for spaCy.

Every `spacy.blank()` in the environment imports this package, so nothing here may import the networks. Nor may it
import spaCy, which brings PyTorch: that takes seconds, and most commands need neither.
"""

from importlib import import_module

from wrapt import register_post_import_hook

from .bundled import load
from .errors import EventxError
from .events import Argument, Document, Entity, Event, Mention

__all__ = ["Argument", "Document", "Entity", "Event", "EventxError", "Mention", "load"]

# Doc._.events and Span._.events exist as soon as spaCy does, whichever is imported first.
register_post_import_hook(lambda _: import_module(".extension", __name__), "spacy")
