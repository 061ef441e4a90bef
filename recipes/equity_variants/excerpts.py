"""Cut a ChFinAnn announcement down to its events, or to everything but them."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from spacy_eventx.events import Document, Event
from spacy_eventx.training.editing import Edit, Place, apply_edits, keep_only, places

EQUITY_WORDS = re.compile("质押|解押|质权|出质|减持|增持|回购|购回|冻结|解冻|轮候|买入|卖出|抛售|套现|增减")

_QUANTITY_ROLES = ("PledgedShares", "TradedShares", "RepurchasedShares", "FrozeShares")
_ACTOR_ROLES = ("Pledger", "EquityHolder", "CompanyName")
_PARTY_ROLES = ("Pledger", "EquityHolder", "Pledgee", "LegalInstitution")
_STANDING_ROLES = ("TotalPledgedShares", "TotalHoldingShares", "LaterHoldingShares")
_OUTCOME_ROLES = (*_QUANTITY_ROLES, "AveragePrice", "LaterHoldingShares", "LowestTradingPrice")
_PLAN = re.compile(r"(?:拟|计划|预计)[^。]*(?:不超过|不低于|不少于)[^。，]{0,12}\d")
_OUTCOME = re.compile(
    r"(?:已|累计|合计|首次|本次)(?:[增减]持|回购)(?:了|后|前|[^，。]{0,8}\d)|[增减]持了|成交|已(?:实施|完成)"
)
_FINISHED = re.compile("(?:计划)?(?:实施)?(?:完毕|完成|结果|达到1%)(?=.{0,8}公告)")
# A long line with no closing punctuation was wrapped, so its sentence goes on in the next line.
_SENTENCE = re.compile(r"(?:(?!.*公告编号).{28,}(?<![。！；：])(?<!公告)\n)*.+\n?")
_TITLE = re.compile(r"\A.*公告(?=\n|[^\n，。]{4,25}公司[（(]|本公司)", re.DOTALL)
_DEFINITION = r"[（(](?:以下|下)?简?称[^（）()]*[）)]"


def without_events(document: Document) -> Document:
    """The header, boilerplate and standing holdings."""
    quantities = _role_places(document, _QUANTITY_ROLES)
    kept = []
    for start, end in _sentences(document):
        signs = [match.start() for match in EQUITY_WORDS.finditer(document.text, start, end)]
        signs += [place[0] for place in quantities if start <= place[0] < end]
        if not signs:
            kept.append((start, end))
            continue
        clause_end = max(document.text.rfind(mark, start, min(signs)) for mark in "，；") + 1
        if re.search(r"持有.*\d股.*%", document.text[start:clause_end]):
            kept.append((start, clause_end))
    return keep_only(replace(document, events=[]), kept)


def only_plans(document: Document) -> Document | None:
    """A trade or buy-back announcement without what was done, if that leaves a plan with its figures."""
    values = [place for event in document.events or () for place in _event_places(event, _OUTCOME_ROLES)]
    kept = [
        (start, end)
        for start, end in _sentences(document)
        if not any(start <= place[0] < end for place in values) and not _is_outcome(document.text[start:end])
    ]
    remainder = keep_only(replace(document, events=[]), kept)
    finished = (Edit(*match.span(), "计划") for match in _FINISHED.finditer(remainder.text))
    return apply_edits(remainder, finished) if _PLAN.search(remainder.text) else None


def _is_outcome(sentence: str) -> bool:
    sentence = sentence.replace("\n", "")
    has_figure = re.search(r"\d股", sentence) and EQUITY_WORDS.search(sentence)
    return bool(_OUTCOME.search(sentence) or (has_figure and not _PLAN.search(sentence)))


def only_events(document: Document, *, with_holdings: bool, attribution: str) -> Document | None:
    """The company's short name, `attribution` and the event sentences; None if a record loses its sense."""
    names = {entity.label: entity for entity in reversed(document.entities)}
    if "CompanyName" not in names or "StockAbbr" not in names:
        return None
    full_name, [company] = names["CompanyName"].text, places([names["CompanyName"]])
    excerpt = keep_only(document, [company, *_event_sentences(document, company[1], with_holdings)])
    lead = len(full_name)
    introductions = re.compile(re.escape(full_name) + _DEFINITION).finditer(excerpt.text, lead)
    edits = [Edit(0, lead, names["StockAbbr"].text), Edit(lead, lead, attribution)]
    excerpt = apply_edits(excerpt, [*edits, *(Edit(*match.span(), "公司") for match in introductions)])
    events = excerpt.events or []
    whole = all(_event_places(event, _QUANTITY_ROLES) and _event_places(event, _ACTOR_ROLES) for event in events)
    distinct = len({tuple((a.role, a.text) for a in event.arguments) for event in events}) == len(events)
    return excerpt if whole and distinct and EQUITY_WORDS.search(excerpt.text) else None


def _event_sentences(document: Document, after: int, with_holdings: bool) -> set[Place]:
    """For each main argument, one sentence that mentions it, by preference one that names an event."""
    body = [_after_title(document.text, place) for place in _sentences(document)]
    body = [(max(start, after), end) for start, end in body if end - max(start, after) > 15]
    body.sort(key=lambda place: not EQUITY_WORDS.search(document.text, *place))
    kept: set[Place] = set()
    for event in document.events or ():
        for role in [*_QUANTITY_ROLES, *_PARTY_ROLES, *(_STANDING_ROLES if with_holdings else ())]:
            starts = [start for start, _ in _event_places(event, [role])]
            mentioning = [place for place in body if any(place[0] <= start < place[1] for start in starts)]
            if kept.isdisjoint(mentioning):
                kept.update(mentioning[:1])
    return kept


def _sentences(document: Document) -> list[Place]:
    return [match.span() for match in _SENTENCE.finditer(document.text)]


def _after_title(text: str, sentence: Place) -> Place:
    title = _TITLE.match(text[sentence[0] : sentence[1]])
    return sentence[0] + (title.end() if title else 0), sentence[1]


def _event_places(event: Event, roles: Container[str]) -> list[Place]:
    return places(m for argument in event.arguments if argument.role in roles for m in (argument, *argument.mentions))


def _role_places(document: Document, roles: Container[str]) -> list[Place]:
    return [place for event in document.events or () for place in _event_places(event, roles)]
