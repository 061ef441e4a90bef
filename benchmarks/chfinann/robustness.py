"""How an equity model fares on what ChFinAnn lacks: real spellings, two types at once, news and unrelated text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any

import srsly
import typer
from spacy.language import Language

import spacy_eventx
from benchmarks.chfinann.scores import JsonOption
from benchmarks.predicting import Pair, predict
from benchmarks.tables import print_table
from recipes.running import run
from recipes.spellings import SPELLINGS, respell
from spacy_eventx import Document, Event, formats
from spacy_eventx.scoring import score_records
from spacy_eventx.training.editing import join

UNRELATED_LINES = Path(__file__).with_name("unrelated_lines.txt")
CHFINANN_TYPES = {
    "质押": "EquityPledge",
    "解除质押": "EquityPledge",
    "股份回购": "EquityRepurchase",
    "股东增持": "EquityOverweight",
    "股东减持": "EquityUnderweight",
}


def spelling_scores(nlp: Language, documents: Sequence[Document], rng: Random) -> Iterator[tuple[str, float]]:
    for name, spelling in SPELLINGS.items():
        yield name, _f1(predict(nlp, (respell(document, spelling, rng) for document in documents)))


def couples_of_different_types(documents: Sequence[Document]) -> Iterator[tuple[int, int]]:
    """Indices of documents that share no type, each used at most once."""
    waiting: list[int] = []
    for index, document in enumerate(documents):
        types = _types(document.events)
        partner = next((other for other in waiting if types.isdisjoint(_types(documents[other].events))), None)
        if partner is None:
            waiting.append(index)
        else:
            waiting.remove(partner)
            yield partner, index


def joining_scores(nlp: Language, documents: Sequence[Document], pairs: Sequence[Pair]) -> dict[str, Any]:
    couples = list(couples_of_different_types(documents))
    return {
        "pairs": len(couples),
        "apart": _f1([pairs[index] for couple in couples for index in couple]),
        "joined": _f1(predict(nlp, (join([documents[first], documents[second]]) for first, second in couples))),
    }


def news_outcomes(documents: Sequence[Document], pairs: Sequence[Pair]) -> dict[str, list[bool]]:
    """A hit is an event of a matching type. DuEE-Fin does not label freezes, so texts with 冻结 raise no alarm."""
    hits, false_alarms = [], []
    by_type: dict[str, list[bool]] = {name: [] for name in CHFINANN_TYPES}
    for document, (gold, predicted) in zip(documents, pairs, strict=True):
        found = {name: CHFINANN_TYPES[name] in _types(predicted) for name in _types(gold) & CHFINANN_TYPES.keys()}
        for name, is_found in found.items():
            by_type[name].append(is_found)
        if found:
            hits.append(any(found.values()))
        elif "冻结" not in document.text:
            false_alarms.append(bool(predicted))
    return {
        "DuEE-Fin, equity news with a matching event": hits,
        **{f"DuEE-Fin, {name} with a matching event": outcomes for name, outcomes in by_type.items()},
        "DuEE-Fin, other news with any event": false_alarms,
    }


def unrelated_outcomes(nlp: Language) -> dict[str, list[bool]]:
    lines = ["", " \n", *UNRELATED_LINES.read_text(encoding="utf-8").splitlines()]
    return {"Empty and unrelated lines with any event": [bool(doc._.events) for doc in nlp.pipe(lines)]}


def main(
    pipeline: str,
    chfinann_file: Path,
    duee_file: Path,
    limit: Annotated[int | None, typer.Option(min=1, help="Use a seeded sample of the announcements.")] = None,
    json_file: JsonOption = None,
) -> None:
    """Measure PIPELINE on files in ChFinAnn's and DuEE-Fin's own formats. F1 is on uncut gold."""
    rng = Random(0)
    announcements = _sample(chfinann_file, "chfinann", limit, rng)
    news = list(formats.read(duee_file, "duee"))
    nlp = spacy_eventx.load(pipeline)
    pairs = predict(nlp, announcements)
    outcomes = news_outcomes(news, predict(nlp, news)) | unrelated_outcomes(nlp)
    report = {
        "documents": len(announcements),
        "as_published": _f1(pairs),
        "spellings": dict(spelling_scores(nlp, announcements, rng)),
        "joining": joining_scores(nlp, announcements, pairs),
        "rates": {name: {"count": sum(flags), "of": len(flags)} for name, flags in outcomes.items() if flags},
    }
    _print_report(report)
    if json_file:
        srsly.write_json(json_file, report)


def _print_report(report: dict[str, Any]) -> None:
    joining = report["joining"]
    changes = {name: (report["as_published"], f1) for name, f1 in report["spellings"].items()}
    changes[f"two types joined ({joining['pairs']:,} pairs)"] = joining["apart"], joining["joined"]
    print_table(
        [f"{report['documents']:,} announcements", "F1 before", "F1 after", "Change"],
        (
            [name, f"{100 * old:.1f}", f"{100 * new:.1f}", f"{100 * (new - old):+.1f}"]
            for name, (old, new) in changes.items()
        ),
    )
    print_table(
        ["Documents", "Count", "Share"],
        ([name, f"{r['count']} of {r['of']}", f"{r['count'] / r['of']:.1%}"] for name, r in report["rates"].items()),
    )


def _sample(path: Path, format: str, limit: int | None, rng: Random) -> list[Document]:
    documents = list(formats.read(path, format))
    rng.shuffle(documents)
    return documents[:limit]


def _types(events: Sequence[Event] | None) -> set[str]:
    return {event.type for event in events or ()}


def _f1(pairs: Sequence[Pair]) -> float:
    return score_records(pairs)["f"]


if __name__ == "__main__":
    run(main)
