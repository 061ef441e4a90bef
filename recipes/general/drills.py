"""The English model's task, and lessons as the arrays that it reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor

from recipes.general.lessons import ROLES, Concept, Filler, Sentence
from recipes.general.maven import read_types
from spacy_eventx.bridge.pretraining import take_pretrained
from spacy_eventx.bridge.task import Piece
from spacy_eventx.papers.mcted.arguments import STATUSES
from spacy_eventx.papers.mcted.inputs import Triggers
from spacy_eventx.papers.mcted.settings import MctedSettings
from spacy_eventx.papers.mcted.task import TriggerTask
from spacy_eventx.text.units import Units

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST_TRIGGER = 4

_PARSING_BATCH = 256


@dataclass
class Drill:
    """A sentence as the network reads it. Its offsets count units, and its ends are inclusive."""

    piece: Piece
    sentence: Sentence
    words: list[str]  # in lower case


@dataclass
class Course:
    drills: dict[str, list[Drill]]  # by corpus
    concepts: dict[str, Concept]


def new_task(encoder: str = ENCODER) -> tuple[TriggerTask, dict[str, Tensor]]:
    """The English model's task, and the pretrained tensors that it starts from."""
    features = TriggerTask.default_features["tokens"]
    settings = MctedSettings(units="tokens", features=features, pretrained_encoder=encoder, line_breaks="join")
    task = TriggerTask(settings)
    for type in sorted(read_types()):
        task.add_label(type, ROLES)
    task.known.statuses, task.known.longest = list(STATUSES), LONGEST_TRIGGER
    pretrained = take_pretrained(task, "mcted_detector", "en")
    task.known.reads_words, task.known.prototypes = True, 0
    return task, pretrained


def make_drills(nlp: Language, task: TriggerTask, sentences: Sequence[Sentence]) -> Iterator[Drill]:
    docs = nlp.pipe((sentence.text for sentence in sentences), batch_size=_PARSING_BATCH)
    for sentence, doc in zip(sentences, docs, strict=True):
        source = task.source(doc, sentence.text)
        if len(source.units):
            piece, *_ = task.pieces_with(Triggers(), source, sentence.text)
            yield Drill(piece, _in_units(sentence, piece.units), _words(doc))


def _words(doc: Doc) -> list[str]:
    return [token.lower_ for token in doc if not token.is_space]


def _in_units(sentence: Sentence, units: Units) -> Sentence:
    def place(start: int, end: int) -> tuple[int, int]:
        first, stop = units.covering(start, end)
        return first, stop - 1

    def placed(fillers: list[Filler] | None) -> list[Filler] | None:
        moved = (Filler(*place(start, end), role) for start, end, role in fillers or ())
        return None if fillers is None else [filler for filler in moved if filler.start <= filler.end]

    occurrences = []
    for it in sentence.occurrences:
        first, last = place(it.start, it.end)
        if 0 <= last - first < LONGEST_TRIGGER and units.sentences[first] == units.sentences[last]:
            occurrences.append(
                type(it)(first, last, it.type, it.status, placed(it.arguments), it.concept, placed(it.fillers))
            )
    return Sentence(sentence.text, occurrences, sentence.complete)
