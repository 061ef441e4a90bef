"""A component that logs what it sees, and dies or stalls on cue. Its files are in the folder that PROBE names."""

import json
import os
import signal
import time
from pathlib import Path

import torch
from spacy.language import Language

from tests.cli import rules  # noqa: F401  (registers pledge_rules in the workers)

DIE, STALL, FAIL = "die", "stall", "fail"


@Language.component("probe")
def probe(doc):
    folder = Path(os.environ["PROBE"])
    with (folder / "seen").open("a") as log:
        log.write(json.dumps({"text": doc.text, "pid": os.getpid(), "threads": torch.get_num_threads()}) + "\n")
    print("noise")
    cue = folder / doc.text
    if doc.text in (DIE, STALL, FAIL) and cue.exists():
        cue.unlink()
        if doc.text == DIE:
            os.kill(os.getpid(), signal.SIGKILL)
        if doc.text == FAIL:
            raise MemoryError
        while True:
            time.sleep(0.1)
    return doc
