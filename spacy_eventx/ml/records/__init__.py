"""Docs to windows for the record extractors, and their outputs to events."""
