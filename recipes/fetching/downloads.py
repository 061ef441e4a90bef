"""The assets of project.yml. `spacy project assets` downloads the same files, but ends well when one fails."""

import hashlib
import socket
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlretrieve

import srsly

from spacy_eventx import EventxError
from spacy_eventx.formats.files import DRAFT_SUFFIX

SILENCE_SECONDS = 120


class Asset(NamedTuple):
    path: Path
    url: str
    sha256: str | None


def read_assets(project: Path) -> list[Asset]:
    listed = srsly.read_yaml(project / "project.yml")["assets"]
    return [Asset(project / asset["dest"], asset["url"], asset.get("sha256")) for asset in listed]


def download(asset: Asset) -> None:
    """A file that is already there is kept, so one that was fetched by hand serves too."""
    if not asset.path.exists():
        print(f"Downloading {asset.url}", flush=True)
        _retrieve(asset.url, asset.path)
    with asset.path.open("rb") as stream:
        found = hashlib.file_digest(stream, "sha256").hexdigest()
    if asset.sha256 not in (None, found):
        raise EventxError(f"{asset.path}: its SHA-256 is {found}, and not {asset.sha256}. Delete it and fetch again.")


def _retrieve(url: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}{DRAFT_SUFFIX}")
    socket.setdefaulttimeout(SILENCE_SECONDS)
    try:
        urlretrieve(url, draft)
        draft.replace(path)
    except (OSError, HTTPException) as error:
        raise EventxError(f"{path}: cannot be downloaded from {url}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)
