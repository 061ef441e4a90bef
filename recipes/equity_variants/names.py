"""Names of every kind, so that a model finds them by their context and not by their characters."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

from recipes.grammar import Grammar
from spacy_eventx.events import Document
from spacy_eventx.training.editing import Edit, apply_edits, places

_COMMON_ROWS, _CELLS = range(0xB0, 0xD7), range(0xA1, 0xFF)  # GB2312's commonest characters
_NEVER_IN_NAMES = "的了将于把被及与给在是或已未拟从自到至对因等并股年月日持质押减增冻解购"
_NAME_ROLES = ("Pledger", "EquityHolder", "Pledgee")
_RULES_OF_ROLES = {"firm": ("Pledger", "EquityHolder"), "lender": ("Pledgee",), "court": ("LegalInstitution",)}
_ORGANISATION = re.compile(r"[\w（）]{4,30}")
_LEGAL_FORM = re.compile("(?:投资|控股|集团|实业|科技|证券|银行|信托|资产|股份|有限).*")


def with_rare_names(grammar: Grammar, announcements: Sequence[Document]) -> Grammar:
    """A third of given names and brands then draw on thousands of characters, and some names on the corpus's own."""
    arguments = [it for document in announcements for event in document.events or () for it in event.arguments]
    for rule, roles in _RULES_OF_ROLES.items():
        names = {it.text for it in arguments if it.role in roles and _ORGANISATION.fullmatch(it.text)}
        grammar.rules[f"known_{rule}"] = sorted(names) or grammar.rules[rule]
        grammar.rules[rule] = [*grammar.rules[rule], f"<known_{rule}>"]
    characters = (bytes([row, cell]).decode("gb2312") for row in _COMMON_ROWS for cell in _CELLS)
    grammar.rules["any_character"] = [character for character in characters if character not in _NEVER_IN_NAMES]
    grammar.rules["given"] = grammar.rules["given"] * 2 + ["<any_character>"]
    grammar.rules["surname"] = grammar.rules["surname"] * 5 + ["<rare_surname>"]
    grammar.rules["brand"] = grammar.rules["brand"] * 2 + ["<any_character><any_character>[||<any_character>]"]
    grammar.rules["firm"] = grammar.rules["firm"] * 2 + ["<rare_firm>"]
    return grammar


def renamed(document: Document, grammar: Grammar, rng: Random) -> Document:
    """Each person gets a new name, and each firm a new brand, wherever the text has them."""
    arguments = (it for event in document.events or () for it in event.arguments if it.role in _NAME_ROLES)
    new = {}
    for name in dict.fromkeys(argument.text for argument in arguments):
        if len(name) <= 3 and re.search(f"{re.escape(name)}(?:先生|女士)", document.text):
            new[name] = grammar.expand("<person>", rng, {})
        elif len(brand := _LEGAL_FORM.sub("", name)[-2:]) == 2 and brand.isalpha() and brand not in "中国上海北京深圳":
            new[brand] = grammar.expand("<brand>", rng, {})
    if not new:
        return document
    found = re.finditer("|".join(map(re.escape, sorted(new, key=len, reverse=True))), document.text)
    marked = set(places(document.entities))
    edits = (Edit(*match.span(), new[match[0]]) for match in found)
    return apply_edits(document, (edit for edit in edits if not any(map(edit.breaks, marked))))
