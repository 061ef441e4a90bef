"""Download a corpus's assets, and build its train, dev and test files beside them."""

import zlib
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from recipes.fetching import chfinann, fewfc, framenet, maintie, maven, propbank, qanom
from recipes.fetching.downloads import download, read_assets
from recipes.running import run
from spacy_eventx import EventxError

BUILDERS: dict[str, Callable[[Path], None]] = {
    "chfinann": chfinann.build,
    "fewfc": fewfc.build,
    "framenet": framenet.build,
    "maintie": maintie.build,
    "maven": maven.build,
    "muc4": lambda folder: None,  # read as it comes
    "propbank_ewt": propbank.build,
    "qanom": qanom.build,
}
NEEDED_FOR = {"chfinann": ("chfinann", "fewfc"), "general": ("maven", "propbank_ewt", "qanom", "framenet")}
_BAD_CONTENT = (BadZipFile, zlib.error, ParseError, LookupError, TypeError, ValueError)


def main(corpus: str, project: Path = Path()) -> None:
    """The files go to assets/CORPUS in the project. `general` is all that en_general_mcted learns from."""
    if corpus not in BUILDERS.keys() | NEEDED_FOR:
        raise EventxError(f"{corpus!r} cannot be fetched. Choose from: {', '.join(sorted({*BUILDERS, *NEEDED_FOR}))}.")
    assets = read_assets(project)
    for name in NEEDED_FOR.get(corpus, (corpus,)):
        folder = project / "assets" / name
        for asset in assets:
            if asset.path.parent == folder:
                download(asset)
        try:
            BUILDERS[name](folder)
        except _BAD_CONTENT as error:
            raise EventxError(
                f"{folder}: a download is damaged, or not in its usual layout: {error!r}. Delete it and fetch again."
            ) from None


if __name__ == "__main__":
    run(main)
