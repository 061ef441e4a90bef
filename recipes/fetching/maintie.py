"""MaintIE as event JSON Lines: its activities, states and processes are triggers, and their participants arguments."""

from pathlib import Path
from typing import Any

from recipes.fetching.files import read_json, write_lines

EVENT_CLASSES = ("Activity", "State", "Process")
ROLES = {"hasParticipant/hasPatient": "Patient", "hasParticipant/hasAgent": "Agent"}
SPLITS = {"train": slice(860), "dev": slice(860, 968), "test": slice(968, None)}  # the makers' 80%, 10% and 10%


def build(folder: Path) -> None:
    documents = [_document(number, note) for number, note in enumerate(read_json(folder / "gold_release.json"))]
    for split, part in SPLITS.items():
        write_lines(folder / f"{split}.jsonl.gz", documents[part])


def _document(number: int, note: dict[str, Any]) -> dict[str, Any]:
    tokens, entities = note["tokens"], note["entities"]

    def mention(entity: dict[str, Any]) -> dict[str, Any]:
        text = " ".join(tokens[entity["start"] : entity["end"]])
        start = sum(len(token) + len(" ") for token in tokens[: entity["start"]])
        return {"text": text, "start": start, "end": start + len(text)}

    events = [
        {
            "type": entity["type"].split("/")[-1],
            "trigger": mention(entity),
            "arguments": [
                {"role": ROLES[relation["type"]]} | mention(entities[relation["tail"]])
                for relation in note["relations"]
                if relation["head"] == index and relation["type"] in ROLES
            ],
        }
        for index, entity in enumerate(entities)
        if entity["type"].startswith(EVENT_CLASSES)
    ]
    return {"id": f"maintie-{number}", "text": " ".join(tokens), "events": events}
