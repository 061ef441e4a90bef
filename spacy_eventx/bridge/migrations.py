"""Bringing the description in a stored weights file up to the current format."""

from collections.abc import Mapping
from typing import Any

FORMAT = 3

_WHOLE_RECORD_SCORES = 3  # the format that brought them
_RECORD_TASKS = ("IatrfTask", "TerMceeTask")
# By the format that brought them: settings at the values under which earlier weights were trained.
_ADDED_FOR_ALL: dict[int, dict[str, Any]] = {2: {"bfloat16": False}, 3: {"fold_script": False}}
_ADDED_FOR_RECORDS: dict[int, dict[str, Any]] = {
    2: {"arithmetic": False, "noise_tolerance": 0.0},
    3: {"tables": True, "name_lists": False},
}


def migrate(description: Mapping[str, Any]) -> dict[str, Any]:
    settings = dict(description["settings"])
    for format in range(description["format"] + 1, FORMAT + 1):
        settings |= _ADDED_FOR_ALL.get(format, {})
        if description["task"] in _RECORD_TASKS:
            settings |= _ADDED_FOR_RECORDS.get(format, {})
    # Before format 3, record extractors had learned neither tables nor the habits of roles.
    unlearned: dict[str, Any] = {"habits": {}, "tables": None} if description["task"] in _RECORD_TASKS else {}
    if description["task"] not in _RECORD_TASKS and "labels" not in description:
        # Nor had detectors learned arguments or a status.
        labels = {key: description[key] for key in ("types", "longest", "overlapping")}
        unlearned = {"labels": labels | {"type_roles": [[] for _ in labels["types"]]}}
    migrated = {"word_pieces": None, **unlearned, **description, "format": FORMAT, "settings": settings}
    if description["task"] in _RECORD_TASKS and "event" in description["thresholds"]:
        migrated |= _record_scores(description)
    return migrated


def _record_scores(description: Mapping[str, Any]) -> dict[str, Any]:
    """Only values were calibrated, and a record was kept for its score: the network's belief that it exists.

    Formats 1 and 2 keep that score until they are tuned again, since a threshold in their config applies to it.
    """
    thresholds = {"keep": description["thresholds"]["event"], "argument": description["thresholds"]["argument"]}
    values = dict(zip(("value", "belief", "bias"), description["calibration"] or (1.0, 0.0, 0.0), strict=True))
    records = {"record": None} if description["format"] < _WHOLE_RECORD_SCORES else {}
    return {"thresholds": thresholds, "calibration": {"value": values, **records}}
