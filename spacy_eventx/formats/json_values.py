"""JSON Lines and JSON arrays, value by value, each checked against the layout of its format."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..errors import EventxError
from .files import open_text

Layout = TypeVar("Layout", bound=BaseModel)


def read_values(path: Path) -> Iterator[tuple[str, Any]]:
    """Yield the place and the value of each line."""
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            if line.strip():
                yield f"{path}:{number}", parse(line, path, number)


def parse(source: str, path: Path, first_line: int = 1) -> Any:
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise EventxError(f"{path}:{line}: not valid JSON: {error.msg} (column {error.colno}).") from None


def check_layout(layout: type[Layout], value: Any, origin: str) -> Layout:
    try:
        return layout.model_validate(value)
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in problem["loc"]).lstrip(".")
        raise EventxError(f"{origin}: {place}: {problem['msg']}.") from None


def write_values(stream: IO[bytes], values: Iterable[Any]) -> None:
    for value in values:
        # A lone surrogate has no UTF-8 form; the backslash escape is its JSON spelling.
        stream.write(json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n")
