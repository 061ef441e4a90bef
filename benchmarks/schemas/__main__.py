"""Events from a schema in words and no labels, beside matching the schema's example words in all their forms."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

import spacy_eventx
from benchmarks.schemas.corpora import SCHEMAS, read_corpus
from benchmarks.schemas.overlap import score_overlap
from benchmarks.tables import percent, print_table
from recipes.running import run
from spacy_eventx import Event, Mention
from spacy_eventx.bundled import ENGLISH_MODEL
from spacy_eventx.formats.worded_schema import WordedSchema
from spacy_eventx.papers.mcted.examples import ExampleFinder
from spacy_eventx.papers.mcted.task import TriggerTask
from spacy_eventx.pipeline.detector import DetectorPipe


def matched_words(schema: WordedSchema, task: TriggerTask, docs: list[Doc]) -> Iterator[list[Event]]:
    finder, types = ExampleFinder(schema), list(schema)
    for doc in docs:
        source = task.source(doc, doc.text)
        starts, ends = source.units.starts.tolist(), source.units.ends.tolist()
        yield [
            Event(type=types[type], trigger=Mention(text="", start=starts[first], end=ends[last]))
            for first, last, type in finder.find(source)
        ]


def rows(nlp: Language, data: Path, split: str) -> Iterator[list[str]]:
    _, pipe = nlp.pipeline[-1]
    assert isinstance(pipe, DetectorPipe)
    for name in SCHEMAS:
        schema, documents = read_corpus(data, name, split)
        pipe.follow(schema)
        gold, docs = [it.events or [] for it in documents], list(nlp.pipe(it.text for it in documents))
        words, _ = score_overlap(zip(gold, matched_words(schema, pipe.task, docs), strict=True))
        triggers, arguments = score_overlap(zip(gold, (doc._.events for doc in docs), strict=True))
        yield [name, percent(words["f"]), *(percent(triggers[key]) for key in "fpr"), percent(arguments["f"])]


def main(data: Path, split: str = "test", pipeline: str = ENGLISH_MODEL) -> None:
    """DATA has the folders wikievents, phee, maintie and genia2013."""
    header = ["Schema", "Matching the words", "Triggers", "Precision", "Recall", "Arguments of the events found"]
    print_table(header, rows(spacy_eventx.load(pipeline), data, split))


if __name__ == "__main__":
    run(main)
