"""spaCy's attribute ruler tries every rule on every token, at a quarter of the cost of tagging and parsing."""

from collections import defaultdict
from itertools import product
from typing import Any

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler
from spacy.strings import get_string_id
from spacy.vocab import Vocab

_ATTRIBUTES = ("TAG", "LOWER", "DEP")
_AS_THE_RULER_ASKS = {"allow_missing": True, "as_spans": False}


class LookupMatcher(Matcher):
    """Looks up the patterns that name one token's tag, form or relation. It is pickled as a plain Matcher."""

    def __init__(self, vocab: Vocab, validate: bool = False):
        super().__init__(vocab, validate)
        self._tables: dict[tuple[str, ...], dict[tuple[int, ...], list[int]]] = defaultdict(dict)
        self._others = Matcher(vocab, validate=False)

    def add(self, key: Any, patterns: Any, **options: Any) -> None:  # type: ignore[override]
        super().add(key, patterns, **options)
        if options or not all(map(_is_plain, patterns)):
            self._others.add(key, patterns, **options)
            return
        for (token,) in patterns:
            for values in product(*(map(get_string_id, _choices(value)) for value in token.values())):
                self._tables[tuple(token)].setdefault(values, []).append(get_string_id(key))

    def __call__(self, doc: Any, **options: Any) -> Any:  # type: ignore[override]
        if options != _AS_THE_RULER_ASKS:
            return super().__call__(doc, **options)
        matches = set(self._others(doc, allow_missing=True) if len(self._others) else ())
        columns = dict(zip(_ATTRIBUTES, doc.to_array(_ATTRIBUTES).T.tolist(), strict=True))
        for attributes, table in self._tables.items():
            for index, values in enumerate(zip(*map(columns.__getitem__, attributes), strict=True)):
                for key in table.get(values, ()):
                    matches.add((key, index, index + 1))
        return list(matches)


def look_up_rules(nlp: Language) -> None:
    """For the attribute rulers that the pipeline has now, and any rules that they get later."""
    for _, ruler in nlp.components:
        if type(ruler) is AttributeRuler and type(ruler.matcher) is Matcher:
            matcher = LookupMatcher(ruler.vocab, ruler.validate)
            for number, rule in enumerate(ruler.patterns):
                matcher.add(str(number), rule["patterns"])
            ruler.matcher = matcher


def _is_plain(pattern: Any) -> bool:
    if len(pattern) != 1 or not pattern[0]:
        return False
    return all(name in _ATTRIBUTES and _choices(value) for name, value in pattern[0].items())


def _choices(value: Any) -> list[str]:
    """The strings that a pattern's value allows, or none if it is anything else than a list of them."""
    choices = value["IN"] if isinstance(value, dict) and list(value) == ["IN"] else [value]
    return choices if all(isinstance(choice, str) for choice in choices) else []
