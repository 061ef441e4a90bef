"""The MAVEN sentences that rickltt/event_detection holds, in MAVEN's own layout and split by hash."""

import hashlib
from pathlib import Path
from typing import Any

from recipes.fetching.files import read_json, write_lines

# A sentence's id is the MD5 of its tokens. Each split runs from its first id to that of the next.
SPLITS = {"test": ("11dab65b", "2be9ada4"), "dev": ("2be9ada4", "3a386c64"), "train": ("3a386c64", "g")}


def build(folder: Path) -> None:
    copied = [sentence for path in sorted(folder.glob("copy_*.json")) for sentence in read_json(path)]
    articles = {article["id"]: article for article in map(_article, copied)}
    for split, (first, beyond) in SPLITS.items():
        write_lines(folder / f"{split}.jsonl.gz", (articles[id] for id in sorted(articles) if first <= id < beyond))


def _article(sentence: dict[str, Any]) -> dict[str, Any]:
    tokens = sentence["tokens"]
    text = " ".join(tokens)
    id = hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
    triggers = sorted({(event["start"], event["end"], event["event_type"]) for event in sentence["events"]})
    events = []
    for number, (start, end, type) in enumerate(triggers):
        word = " ".join(tokens[start:end])
        mention = {"id": f"{id}-{number}-0", "trigger_word": word, "sent_id": 0, "offset": [start, end]}
        events.append({"id": f"{id}-{number}", "type": type, "mention": [mention]})
    return {"id": id, "content": [{"sentence": text, "tokens": tokens}], "events": events}
