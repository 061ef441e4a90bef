"""The `schema` setting of a config.

spaCy writes a mapping as sections, which cannot hold a dot in a name, a "$" or an empty part. So the config gets the
schema's own words as a list of one mapping, which it writes as JSON. A saved pipeline then needs no schema file either.
"""

import json
from typing import Any

from ..formats.worded_schema import WordedSchema, read_schema

_DOLLAR, _STORED_DOLLAR = "$", "＄"


class SchemaSetting:
    def __init__(self, setting: Any, pipe_configs: dict[str, Any]):
        """pipe_configs: the pipeline's own, by pipe name."""
        self._pipe_configs = pipe_configs
        if isinstance(setting, list) and len(setting) == 1 and isinstance(setting[0], dict):
            setting = _replaced(setting[0], _STORED_DOLLAR, _DOLLAR)
        self.worded = read_schema(setting)

    def make_config_storable(self, name: str) -> None:
        if config := self._pipe_configs.get(name):
            config["schema"] = storable(self.worded)


def storable(schema: WordedSchema) -> list[WordedSchema]:
    return [_replaced(schema, _DOLLAR, _STORED_DOLLAR)]


def _replaced(schema: WordedSchema, old: str, new: str) -> WordedSchema:
    return json.loads(json.dumps(schema, ensure_ascii=False).replace(old, new))
