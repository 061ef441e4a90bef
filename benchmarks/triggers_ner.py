"""The baseline: spaCy's own `ner`, in its default configuration, trained to mark triggers."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import filter_spans

from benchmarks.triggers_corpora import parsed
from recipes.corpora import CORPORA
from recipes.running import run
from spacy_eventx import Event, Mention, formats
from spacy_eventx.scoring import score_triggers


def as_entities(nlp: Language, path: Path) -> DocBin:
    """Entities cannot overlap, so of overlapping triggers the longest stays."""
    docs = DocBin()
    for document in formats.read(path):
        doc = nlp.make_doc(document.text)
        triggers = [(event.trigger, event.type) for event in document.events or () if event.trigger]
        spans = [doc.char_span(it.start or 0, it.end or 0, type, alignment_mode="expand") for it, type in triggers]
        doc.set_ents(filter_spans(filter(None, spans)))
        docs.add(doc)
    return docs


def as_events(doc: Doc) -> list[Event]:
    return [
        Event(type=span.label_, trigger=Mention(text=span.text, start=span.start_char, end=span.end_char))
        for span in doc.ents
    ]


def main(folder: Path, corpus: str, output: Path, seed: int = 0, max_steps: int = 20000) -> None:
    """Train on the parsed CORPUS in FOLDER, save to OUTPUT, and print test F1. Chinese is read by character."""
    lang = CORPORA[corpus].lang
    with TemporaryDirectory() as scratch:
        config = init_config(lang=lang, pipeline=["ner"], optimize="efficiency", silent=True)
        for split in ("train", "dev"):
            config["paths"][split] = f"{scratch}/{split}.spacy"
            as_entities(spacy.blank(lang), parsed(folder, corpus, split)).to_disk(config["paths"][split])
        config.to_disk(f"{scratch}/config.cfg", interpolate=False)
        train(f"{scratch}/config.cfg", output, overrides={"system.seed": seed, "training.max_steps": max_steps})
    documents = formats.read(parsed(folder, corpus, "test"))
    texts = ((document.text, document.events or []) for document in documents)
    found = spacy.load(output / "model-best").pipe(texts, as_tuples=True)
    f = score_triggers((gold, as_events(doc)) for doc, gold in found)["f"]
    print(srsly.json_dumps({"corpus": corpus, "model": "ner", "seed": seed, "test": round(100 * f, 2)}))


if __name__ == "__main__":
    run(main)
