"""The record and trigger metrics."""

from .records import RecordPair, pair_records, score_records
from .triggers import score_triggers

__all__ = ["RecordPair", "pair_records", "score_records", "score_triggers"]
