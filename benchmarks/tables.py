"""Figures as Markdown tables."""

from collections.abc import Iterable, Sequence
from statistics import fmean, stdev


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row shows as soon as it is ready."""
    for part in ([header, ["---"] * len(header)], rows):
        for row in part:
            print(f"| {' | '.join(row)} |", flush=True)
    print()


def percent(*shares: float) -> str:
    """Several give their mean and standard deviation."""
    return f"{100 * fmean(shares):.1f}" + (f" ± {100 * stdev(shares):.1f}" if len(shares) > 1 else "")
