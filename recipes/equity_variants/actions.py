"""The role `Action`, which ChFinAnn lacks, as rules tell it from a record's roles and sentences."""

from __future__ import annotations

import re
from dataclasses import replace

from spacy_eventx.events import Argument, Document, Event
from spacy_eventx.training.editing import places

_SHARES = {"EquityPledge": "PledgedShares", "EquityFreeze": "FrozeShares"}
_RELEASE_DATES = ("ReleasedDate", "UnfrozeDate")
_REACH = 120  # characters

# An open-ended term, or the origin of shares that are pledged anew, only mentions a release.
_MENTIONED = re.compile(
    r"(?:至|直到|到期日?为)[^，。；]{0,45}?(?:解除|解押|解冻|购回)[^，。；]*|(?:上述|前述|该)(?:解除质押|解押|解质)的?股"
)
_WORDS = {
    "release": re.compile("解除|解押|解质|解冻|提前购回|赎回|办理了?购回"),
    "extension": re.compile("延期|展期|延长"),
    "new": re.compile("(?:补充|再次?|重新|继续)质押"),
}


def with_actions(document: Document) -> Document:
    events = document.events and [_with_action(event, document.text) for event in document.events]
    return replace(document, events=events)


def _with_action(event: Event, text: str) -> Event:
    if event.type not in _SHARES:
        return event
    return replace(event, arguments=[*event.arguments, Argument(role="Action", text=_action(event, text))])


def _action(event: Event, text: str) -> str:
    """The last telling word in the clause before the share count, or else the first in the sentence after it."""
    if any(argument.role in _RELEASE_DATES for argument in event.arguments):
        return "release"
    shares = [
        it
        for argument in event.arguments
        if argument.role == _SHARES[event.type]
        for it in (argument, *argument.mentions)
    ]
    for start, end in places(shares):
        after = _MENTIONED.sub("", re.split("[。；]", text[end : end + _REACH].replace("\n", ""))[0])
        before = _MENTIONED.sub("", re.split("[。；，]", text[max(0, start - _REACH) : start].replace("\n", ""))[-1])
        for context, choose in ((before, max), (after, min)):
            found = [(match.start(), action) for action, words in _WORDS.items() for match in words.finditer(context)]
            if found := [entry for entry in found if event.type == "EquityPledge" or entry[1] != "extension"]:
                return choose(found)[1]
    return "new"
