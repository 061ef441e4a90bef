"""`eventx check`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..training.sheets.texts import Texts
from .shared import ComponentName, DocumentFolders, ListedOnly, import_spacy


def check(
    corpus: Annotated[Path, Argument(help="The training file: event JSON Lines, .spacy, or a sheet of records.")],
    dev: Annotated[Path | None, Option(help="The dev file, to check too and to compare with it.")] = None,
    documents: DocumentFolders = None,
    listed_only: ListedOnly = False,
    component: ComponentName = None,
    lang: Annotated[str | None, Option(help="The texts' language. Default: from --base or the texts.")] = None,
    base: Annotated[str | None, Option(help="A pipeline that tags and parses. Default: spaCy's small one.")] = None,
) -> None:
    """Count a corpus's labels, and list what is wrong with it by line.

    The exit status is 1 if there are errors, and 0 if there are only warnings.
    """
    import_spacy()
    from ..training.checking.corpus import check_corpus
    from ..training.checking.summary import describe

    texts = Texts(documents or (), listed_only)
    result = check_corpus(corpus, dev, component=component, lang=lang, base=base, texts=texts)
    typer.echo("\n".join(describe(result)))
    if result.errors:
        raise typer.Exit(1)
