"""Finds a schema's example words in any of their forms: "lay off" in "laid off", "layoffs" and "laid 300 off"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ...bridge.features import FeatureSource
from ...formats.worded_schema import WordedSchema
from ...text.inflections import IRREGULAR, base_of_past, inflect
from .gold import GoldEvents
from .inputs import table

_WORD = re.compile(r"[^\W_]+")
_MOST_UNITS = 12  # in one trigger
_LEAST_TO_DOUBT = 2  # unmarked uses of a form; one may be a slip
_PARTICLE = "prt"
_VERBS_OF_THEIR_OWN = {"bore", "bound", "fell", "found", "ground", "lay", "saw", "wound"}  # not only past tenses
_BASE_OF_PARTICIPLE = {participle: base for base, (_, participle) in IRREGULAR.items()}
_SHORTEST_BASE = 3
_SHORTEST_STEM = 4  # that is left of a noun without its ending
# A verb's ending, and those of its nouns. Most guesses are no words, and so are never found.
_NOUN_ENDINGS = {
    "": ("ion", "ation", "ment", "al", "ure", "ance", "ence", "y", "ery", "age"),
    "e": ("ion", "ation", "ition", "al", "ure", "ance", "ence", "y", "age"),
    "y": ("ication", "ial"),
    "be": ("ption",),
    "ce": ("ction",),
    "de": ("sion",),
    "ve": ("ution",),
    "d": ("sion",),
    "t": ("sion", "ssion"),
}


class ExampleFinder:
    """Forms are compared by their letters and digits alone, so that case, hyphens and spaces do not matter."""

    def __init__(self, schema: WordedSchema, *, with_kin: bool = False):
        """A word's kin are the nouns made from it, or the verb that it was made from: "induce" and "induction"."""
        self.names = list(schema)
        self._types: dict[str, set[int]] = defaultdict(set)
        self._starts: set[str] = set()
        for index, type in enumerate(schema.values()):
            phrases = [_WORD.findall(trigger.lower()) for trigger in type["triggers"]]
            forms = {form for words in phrases for form in _forms(words)}
            forms.update(form for words in phrases if with_kin and len(words) == 1 for form in _kin(words[0]))
            for form in forms:
                self._types[form].add(index)
                self._starts.update(form[:end] for end in range(1, len(form) + 1))

    def find(self, source: FeatureSource) -> np.ndarray:
        """(matches, 3) first unit, last unit and type. The longest match that starts at a unit wins."""
        strings, sentences = source.doc.vocab.strings, source.units.sentences.tolist()
        texts = [strings[word] for word in source.of_token("LOWER").tolist()]
        words = ["".join(_WORD.findall(text)) for text in texts]
        is_particle = source.of_token("DEP") == strings[_PARTICLE]
        particles = {int(source.parents[unit]): words[unit] for unit in np.flatnonzero(is_particle)}
        matches, taken = [], -1
        for first, word in enumerate(words):
            if first <= taken or word not in self._starts:
                continue
            form, types = "", self._types.get(word + particles.get(int(source.tokens[first]), ""), set())
            taken = first
            for last in range(first, min(first + _MOST_UNITS, len(words))):
                form += words[last]
                if form not in self._starts or sentences[last] != sentences[first] or texts[last] in ",;:":
                    break
                if words[last] and form in self._types and (last > first or not types):
                    taken, types = last, self._types[form]
            matches += [(first, taken, type) for type in sorted(types)]
        return table(3, matches)


def doubted_forms(finder: ExampleFinder, texts: Iterable[tuple[FeatureSource, GoldEvents]]) -> list[str]:
    """The forms that labelled texts show as no trigger of their type. A trained network judges those by itself."""
    unmarked = Counter(
        form_of(source, first, last)
        for source, gold in texts
        for first, last, type in finder.find(source)
        if not any(start <= last and first <= end and name == finder.names[type] for start, end, name in gold.events)
    )
    return sorted(form for form, count in unmarked.items() if count >= _LEAST_TO_DOUBT)


def form_of(source: FeatureSource, first: int, last: int) -> str:
    return " ".join(source.doc[token].lower_ for token in source.tokens[first : last + 1].tolist())


def _forms(words: list[str]) -> Iterator[str]:
    """A phrase is a verb with what follows it, or a noun with what comes before it."""
    for position in {0, len(words) - 1}:
        before, after = "".join(words[:position]), "".join(words[position + 1 :])
        for base in _bases(words[position]):
            forms = inflect(base)
            british = (f"{base}led", f"{base}ling") if base.endswith("l") else ()
            yield from (before + form + after for form in (words[position], *forms, *british, f"{forms.gerund}s"))
    yield "".join(words) + "s"


def _kin(word: str) -> Iterator[str]:
    endings = [(of_verb, of_noun) for of_verb, of_nouns in _NOUN_ENDINGS.items() for of_noun in of_nouns]
    verbs = _bases(word)
    verbs |= {
        base.removesuffix(of_noun) + of_verb
        for base in verbs
        for of_verb, of_noun in endings
        if base.endswith(of_noun) and len(base) - len(of_noun) >= _SHORTEST_STEM
    }
    for verb in verbs:
        yield from inflect(verb)
        for noun in (verb.removesuffix(of_verb) + of_noun for of_verb, of_noun in endings if verb.endswith(of_verb)):
            yield from (noun, inflect(noun).present)


def _bases(word: str) -> set[str]:
    """The word, and those of which it may be a form."""
    guesses = [word[:-1], word[:-2], word[:-3] + "y"] if word.endswith("s") and word != "news" else []
    if word not in _VERBS_OF_THEIR_OWN:
        as_past = word.removesuffix("ing") + "ed" if word.endswith("ing") else word
        guesses += [base_of_past(as_past) or word, _BASE_OF_PARTICIPLE.get(word, word)]
    return {word, *(base for base in guesses if len(base) >= _SHORTEST_BASE and word in inflect(base))}
