"""Puts a type's example words into short sentences, where the encoder reads them as it reads triggers in a text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spacy.lang.en import English
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...formats.worded_schema import WordedType
from ...text.inflections import inflect
from ...text.searching import Place
from .wording import spelled_out

USED_EXAMPLES = 12  # of a type; more would add little to its meaning

_TOKEN = re.compile(r"\w+|\S")
_NO_BASE_FORM = ("ion", "ed", "ing")


class Usages(NamedTuple):
    doc: Doc  # it has no parse, which makes no difference to such short sentences
    places: list[list[Place]]  # of the description, and then of each example in each of its sentences


def usages_of(name: str, type: WordedType) -> Usages:
    name, description = spelled_out(name), type["description"]
    groups = [[("", description or name, ".")]]
    groups += [[*_sentences(word, name, description)] for word in type["triggers"][:USED_EXAMPLES]]
    words: list[str] = []
    opens: list[bool] = []
    places: list[list[Place]] = [[] for _ in groups]
    for own, sentences in zip(places, groups, strict=True):
        for before, phrase, after in (map(_TOKEN.findall, sentence) for sentence in sentences):
            start = sum(len(word) + 1 for word in (*words, *before))
            own.append((start, start + len(" ".join(phrase))))
            opens += [True] + [False] * (len(before + phrase + after) - 1)
            words += before + phrase + after
    return Usages(Doc(_english(), words, sent_starts=[*opens]), places)


def _sentences(word: str, name: str, description: str | None) -> Iterator[tuple[str, str, str]]:
    """Nothing says whether the word is a verb or a noun, so it stands as both."""
    yield f"{name}, {description or ''}:", word, "."
    yield "They", word, "it."
    yield "They", word if word.endswith(_NO_BASE_FORM) else inflect(word).past, "it."
    yield "The", word, "took place."


@cache
def _english() -> Vocab:
    return English().vocab
