"""Installs spaCy's small English and Chinese pipelines, if they are missing.

They come from conda-forge where a conda client is on PATH, as many users cannot reach spaCy's download site.
"""

import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

PARSERS = ("en_core_web_sm", "zh_core_web_sm")


def install_from_conda(client: str, name: str) -> None:
    with TemporaryDirectory() as scratch:
        prefix = Path(scratch, "env")
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([client, "create", *options, "--prefix", prefix, f"spacy-model-{name}=3.8"], check=True)
        metadata = next(prefix.rglob(f"{name}-*.dist-info"))
        for folder in (metadata, metadata.with_name(name)):
            shutil.copytree(folder, Path(sysconfig.get_path("purelib"), folder.name), dirs_exist_ok=True)


def main() -> None:
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    for name in PARSERS:
        if find_spec(name):
            continue
        if client:
            install_from_conda(client, name)
        else:
            subprocess.run([sys.executable, "-m", "spacy", "download", name], check=True)


if __name__ == "__main__":
    main()
