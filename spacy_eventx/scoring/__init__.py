"""The record and trigger metrics."""

from .documents import pair_documents, score_documents
from .records import RecordPair, pair_records, score_records
from .triggers import score_triggers

__all__ = ["RecordPair", "pair_documents", "pair_records", "score_documents", "score_records", "score_triggers"]
