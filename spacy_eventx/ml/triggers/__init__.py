"""Trigger detection: Docs to the arrays of MC-TED, and its outputs to events."""
