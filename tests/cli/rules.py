"""A rule-based extractor, so that tests of files and commands do not depend on what a model has learned."""

import re

import spacy
from spacy.language import Language

from spacy_eventx import Argument, Event
from spacy_eventx.extension import replace_events

PLEDGE = re.compile(
    r"(?P<Date>[0-9]{4}年[0-9]+月[0-9]+日)，(?P<Pledger>[^，。\n]+?)将(?P<Shares>[0-9,.]+万?股)\s*质押给(?P<Pledgee>[^，。\n]+)"
)
FIRST = "2018年5月4日，林远舟将1,074万股质押给青禾证券。"
SECOND = "2019年1月2日，沈若川将500股质押给白鹭银行。"
UNRELATED = "今天天气很好，适合出门散步。"


@Language.component("pledge_rules")
def pledge_rules(doc):
    if "崩溃" in doc.text:
        raise RuntimeError("the component broke")
    events = [
        Event(type="Pledge", arguments=arguments_of(found), score=0.9, source="pledge_rules")
        for found in PLEDGE.finditer(doc.text)
    ]
    replace_events(doc, "pledge_rules", events)
    return doc


def arguments_of(found):
    return [
        Argument(role=role, text=text, start=found.start(role), end=found.end(role))
        for role, text in found.groupdict().items()
    ]


def make_pipeline():
    nlp = spacy.blank("zh")
    nlp.add_pipe("pledge_rules")
    return nlp
