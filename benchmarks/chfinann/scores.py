"""Record F1 on ChFinAnn from raw text, on all of the gold and on gold cut as the papers cut it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer
from scipy.stats import mannwhitneyu
from spacy.language import Language

from benchmarks.predicting import Pair, predict
from benchmarks.tables import percent, print_table
from spacy_eventx import Argument, Document, Event
from spacy_eventx.scoring import pair_records, score_records
from spacy_eventx.scoring.records import as_scored
from spacy_eventx.training.editing import Place, places

MAX_SENTENCES = 64
MAX_SENTENCE_LENGTH = 128
GROUPS = ("I", "II", "III", "IV")
BINS = 5  # of the records' scores
SCORE_RANGES = ((0, 1), (0.5, 1), (0.7, 1), (0.9, 1), (0.85, 0.95))

JsonOption = Annotated[Path | None, typer.Option("--json", help="Also write the figures to this file.")]


def cut(text: str, pair: Pair) -> Pair:
    """Empty the gold values that the papers' models cannot see, and the predicted values that are not in view."""
    sentences = list(re.finditer("^.*$", text, re.MULTILINE))[:MAX_SENTENCES]
    visible = [(line.start(), min(line.end(), line.start() + MAX_SENTENCE_LENGTH)) for line in sentences]

    def has_visible_mention(argument: Argument) -> bool:
        return any(left <= start and end <= right for start, end in _places(argument) for left, right in visible)

    def occurs_in_view(argument: Argument) -> bool:
        return any(argument.text in text[left:right] for left, right in visible)

    gold, predicted = pair
    return _keep_arguments(gold, has_visible_mention), _keep_arguments(predicted, occurs_in_view)


def sentences_spanned(document: Document) -> float:
    """The mean, over records, of the number of sentences that mention one of the record's values."""
    counts = [
        len({document.text.count("\n", 0, start) for argument in event.arguments for start, _ in _places(argument)})
        for event in document.events or ()
    ]
    return fmean(counts or [0])


def score(documents: Sequence[Document], pairs: Sequence[Pair]) -> dict[str, Any]:
    """The record metric, with the mean over types and the IATRF paper's four equal groups by sentences spanned."""
    scores = score_records(pairs)
    order = sorted(range(len(documents)), key=lambda index: sentences_spanned(documents[index]))
    bounds = [len(order) * number // len(GROUPS) for number in range(len(GROUPS) + 1)]
    return scores | {
        "mean_over_types": fmean(counts["f"] for counts in scores["per_type"].values()),
        # TER-MCEE's own measure looks only at cells that have a gold role, so no false positive counts.
        "gold_cell_accuracy": fmean(counts["r"] for counts in scores["per_type"].values()),
        "record_scores": record_chances(pairs),
        "by_sentences_spanned": {
            name: score_records(pairs[index] for index in order[bounds[number] : bounds[number + 1]])["f"]
            for number, name in enumerate(GROUPS)
        },
    }


def threshold_rows(pairs: Sequence[Pair]) -> Iterator[list[str]]:
    """What a user gets who keeps only the arguments whose scores lie in a range."""
    gold = sum(len(event.arguments) for events, _ in pairs for event in events)
    judged = [
        (argument.score or 0.0, pair.is_right(argument))
        for events in pairs
        for pair in pair_records(*events)
        for argument in (pair.predicted.arguments if pair.predicted else ())
    ]
    for low, high in SCORE_RANGES:
        kept = [is_right for score, is_right in judged if low <= score <= high]
        yield [f"{low} to {high}", f"{len(kept):,}", percent(fmean(kept or [0])), percent(sum(kept) / gold)]


def record_chances(pairs: Sequence[Pair]) -> dict[str, Any]:
    """How well the records' scores tell, and foretell, which of them are wholly right."""
    judged = [
        (pair.predicted.score or 0.0, pair.is_whole)
        for events in as_scored(pairs)
        for pair in pair_records(*events)
        if pair.predicted
    ]
    right, wrong = ([score for score, is_whole in judged if is_whole == side] for side in (True, False))
    bins = [[case for case in judged if min(int(case[0] * BINS), BINS - 1) == index] for index in range(BINS)]
    return _reliability(judged) | {
        "auroc": float(mannwhitneyu(right, wrong).statistic) / len(right) / len(wrong) if right and wrong else None,
        "by_score": {f"{index / BINS} to {(index + 1) / BINS}": _reliability(own) for index, own in enumerate(bins)},
    }


def print_record_chances(figures: dict[str, Any], gold: str) -> None:
    print_table(
        [f"Record score, {gold} gold", "Records", "Mean score", "Wholly right", "Gap"],
        (
            [name, f"{it['records']:,}", f"{it['mean']:.3f}", f"{it['wholly_right']:.3f}", f"{it['gap']:+.3f}"]
            for name, it in (figures["by_score"] | {"All": figures}).items()
            if it["records"]
        ),
    )
    if figures["auroc"] is not None:
        print(f"AUROC of the score for wholly right records: {figures['auroc']:.3f}\n")


def report(nlp: Language, documents: Sequence[Document], *, with_cut: bool = True) -> dict[str, Any]:
    """Prints the tables, and returns their figures. Other corpora have no cut."""
    pairs = predict(nlp, documents)
    figures = {"uncut": score(documents, pairs)}
    if with_cut:
        cut_pairs = [cut(document.text, pair) for document, pair in zip(documents, pairs, strict=True)]
        figures = {"cut": score(documents, cut_pairs)} | figures
    columns = [_cells(scores) for scores in figures.values()]
    print_table(
        [f"{len(documents):,} documents", *(f"{name.title()} gold" for name in figures)],
        ([name, *(column.get(name, "") for column in columns)] for name in columns[-1]),
    )
    print_table(["Argument score, uncut gold", "Arguments", "Precision", "Recall"], threshold_rows(pairs))
    gold = next(iter(figures))
    print_record_chances(figures[gold]["record_scores"], gold)
    return figures


def _reliability(judged: Sequence[tuple[float, bool]]) -> dict[str, Any]:
    mean, right = map(fmean, zip(*judged or [(0.0, False)], strict=True))
    return {"records": len(judged), "mean": mean, "wholly_right": right, "gap": mean - right}


def _cells(scores: dict[str, Any]) -> dict[str, str]:
    shares = {
        "Micro F1": scores["f"],
        "Precision": scores["p"],
        "Recall": scores["r"],
        **{f"F1, {name}": counts["f"] for name, counts in scores["per_type"].items()},
        "F1, mean over types": scores["mean_over_types"],
        "Gold-cell accuracy, mean over types": scores["gold_cell_accuracy"],
        "F1, single-record documents": scores["single"]["f"],
        "F1, multi-record documents": scores["multi"]["f"],
        **{f"F1, group {name} by sentences spanned": f for name, f in scores["by_sentences_spanned"].items()},
    }
    cells = {name: percent(share) for name, share in shares.items()}
    return cells | {"Gold arguments": f"{scores['tp'] + scores['fn']:,}"}


def _places(argument: Argument) -> list[Place]:
    return places([argument, *argument.mentions])


def _keep_arguments(events: Sequence[Event], keep: Callable[[Argument], bool]) -> list[Event]:
    return [replace(event, arguments=list(filter(keep, event.arguments))) for event in events]
