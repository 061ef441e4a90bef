"""What a detector costs on one thread as texts grow tenfold, and as a schema's types do. Times are CPU time."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import torch

import spacy_eventx
from benchmarks.tables import print_table
from recipes.running import run
from spacy_eventx import formats
from spacy_eventx.formats.worded_schema import read_schema
from spacy_eventx.pipeline.detector import DetectorPipe

SENTENCES = 300
SENTENCES_A_TEXT = (1, 30, 300)
SCHEMA_COPIES = (1, 10)


def seconds(call: Callable[[], object]) -> float:
    started = time.process_time()
    call()
    return time.process_time() - started


def rows(pipeline: str, sentences: Sequence[str], schema: str | None) -> Iterator[list[str]]:
    """The parser's time is left out."""
    nlp = spacy_eventx.load(pipeline)
    name, pipe = nlp.pipeline[-1]
    assert isinstance(pipe, DetectorPipe)
    groupings = [
        list(nlp.pipe((" ".join(sentences[at : at + size]) for at in range(0, len(sentences), size)), disable=[name]))
        for size in SENTENCES_A_TEXT
    ]

    def timed(label: str, set_up: Callable[[], object]) -> list[str]:
        ready = seconds(set_up)
        pipe.predict(groupings[0])
        each = (seconds(partial(pipe.predict, docs)) / len(sentences) for docs in groupings)
        return [f"{len(pipe.labels)} types, {label}", f"{ready:.2f} s", *(f"{1000 * it:.1f} ms" for it in each)]

    yield timed("its own", pipe.require_weights)
    for copies in SCHEMA_COPIES if schema else ():
        types = {type + "." * copy: words for copy in range(copies) for type, words in read_schema(schema).items()}
        yield timed("in words", partial(pipe.follow, types))


def main(pipeline: str, corpus: Path, schema: str | None = None) -> None:
    """Time PIPELINE's detector for each sentence of CORPUS, also when it follows SCHEMA and ten copies of that."""
    torch.set_num_threads(1)
    sentences = [document.text for document in formats.read(corpus)][:SENTENCES]
    header = ["", "Set-up", *(f"A sentence, in texts of {size}" for size in SENTENCES_A_TEXT)]
    print_table(header, rows(pipeline, sentences, schema))


if __name__ == "__main__":
    run(main)
