"""Words a second on one thread: `mcted_detector` alone, spaCy's `ner`, and a BERT-base token classifier."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor, nn
from transformers import AutoModelForTokenClassification, AutoTokenizer

import spacy_eventx
from benchmarks.tables import print_table
from recipes.running import run
from spacy_eventx import formats
from spacy_eventx.encoder.linear import Linear
from spacy_eventx.encoder.pretrained.dense import Dense

ROUNDS = 3
BERT = "google-bert/bert-base-cased"
BERT_BATCH = 16

Reader = Callable[[Sequence[Doc]], object]


class ByteLinear(Dense):
    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(0, -2)).unflatten(0, x.shape[:-1])


# As it comes, and with each of our own ways to multiply.
BERT_FORMS: dict[str, type[nn.Linear]] = {
    "BERT-base": nn.Linear,
    "BERT-base through oneDNN": Linear,
    "BERT-base in 8 bits": ByteLinear,
}


def components(nlp: Language, names: Sequence[str]) -> Reader:
    def read(docs: Sequence[Doc]) -> Sequence[Doc]:
        for name in names:
            docs = list(nlp.get_pipe(name).pipe(docs, batch_size=nlp.batch_size))  # type: ignore[attr-defined]
        return docs

    return read


def bert(labels: int, linear: type[nn.Linear]) -> Reader:
    """Its head is untrained, which does not change its speed. Batches are sorted by length, in its favour."""
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForTokenClassification.from_pretrained(BERT, num_labels=2 * labels + 1).eval()
    for module in model.modules():
        if isinstance(module, nn.Linear):
            module.__class__ = linear

    @torch.inference_mode()
    def read(docs: Sequence[Doc]) -> None:
        for texts in spacy.util.minibatch([doc.text for doc in sorted(docs, key=len)], BERT_BATCH):
            model(**tokenizer(texts, padding=True, return_tensors="pt")).logits.argmax(2)

    return read


def words_a_second(read: Reader, docs: Sequence[Doc]) -> float:
    fresh = [doc.copy() for doc in docs]
    started = time.process_time()
    read(fresh)
    return sum(map(len, docs)) / (time.process_time() - started)


def main(pipeline: str, corpus: Path, ner: Path | None = None) -> None:
    """Time PIPELINE, and the pipeline NER if given, on the texts of CORPUS. Each starts from the Docs that it needs."""
    ours = spacy_eventx.load(pipeline)
    texts = [document.text for document in formats.read(corpus)]
    tokenized = list(map(ours.make_doc, texts))
    parsed = list(ours.pipe(texts, disable=["mcted_detector"]))
    runs: dict[str, tuple[Reader, Sequence[Doc]]] = {
        "mcted_detector alone": (components(ours, ["mcted_detector"]), parsed),
        "with its tagger and parser": (components(ours, ours.pipe_names), tokenized),
    }
    labels = len(ours.pipe_labels["mcted_detector"])
    runs |= {name: (bert(labels, linear), tokenized) for name, linear in BERT_FORMS.items()}
    if ner:
        theirs = spacy.load(ner)
        runs["spaCy ner"] = (components(theirs, theirs.pipe_names), list(map(theirs.make_doc, texts)))
    torch.set_num_threads(1)
    rounds = [{name: words_a_second(*run) for name, run in runs.items()} for _ in range(ROUNDS)]
    speeds = {name: median(speeds[name] for speeds in rounds) for name in runs}
    print_table(
        ["", "Words a second", *(f"Over {form}" for form in BERT_FORMS)],
        (
            [name, f"{speed:,.0f}", *(f"{speed / speeds[form]:.1f}x" for form in BERT_FORMS)]
            for name, speed in speeds.items()
        ),
    )


if __name__ == "__main__":
    run(main)
