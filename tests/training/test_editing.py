from random import Random

import pytest

from recipes.equity_figures import Figures
from recipes.grammar import Grammar
from recipes.spellings import SPELLINGS, respell
from spacy_eventx import Argument, Document, Event, Mention
from spacy_eventx.formats.eventx import all_mentions
from spacy_eventx.training.editing import Edit, apply_edits, join, keep_only

TEXT = "甲方质押10740000股。\n甲方于2018年5月24日办理。"


def pledge():
    arguments = [
        Argument(role="Pledger", text="甲方", start=0, end=2, mentions=(Mention(text="甲方", start=15, end=17),)),
        Argument(role="PledgedShares", text="10740000股", start=4, end=13),
        Argument(role="StartDate", text="2018年5月24日", start=18, end=28),
    ]
    return Document(text=TEXT, events=[Event(type="EquityPledge", arguments=arguments)])


def values(document):
    assert all(document.text[m.start : m.end] == m.text for m in all_mentions(document) if m.start is not None)
    return [argument.text for event in document.events for argument in event.arguments]


def test_insertions_at_the_edges_of_a_mention_stay_outside_it():
    edited = apply_edits(pledge(), [Edit(4, 4, "约"), Edit(13, 13, "整"), Edit(1, 1, "\n")])
    assert values(edited) == ["甲\n方", "10740000股", "2018年5月24日"]


@pytest.mark.parametrize("edit", [Edit(4, 13), Edit(2, 6, "押"), Edit(12, 14, "份"), Edit(3, 14, "了")])
def test_a_deleted_or_broken_value_is_dropped(edit):
    assert values(apply_edits(pledge(), [edit])) == ["甲方", "2018年5月24日"]


def test_another_mention_takes_over_from_a_deleted_one():
    excerpt = keep_only(pledge(), [(15, len(TEXT))])
    assert values(excerpt) == ["甲方", "2018年5月24日"]
    assert excerpt.events[0].arguments[0].mentions == ()


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits(pledge(), [Edit(0, 3), Edit(2, 4)])


def test_joining_shifts_later_documents():
    joined = join([pledge(), Document(text="无关。", events=[]), pledge()])
    assert values(joined) == values(pledge()) * 2
    assert joined.events[1].arguments[0].start == len(TEXT) + 5


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("thousands separators", "10,740,000股"),
        ("万 and 亿 units", "1074万股"),
        ("dates as 2018-05-04", "2018-05-24"),
        ("dates as 2018/5/4", "2018/5/24"),
        ("dates as 二〇一八年五月四日", "二〇一八年五月二十四日"),
        ("spaces around numbers", "2018 年 5 月 24 日"),
        ("full-width digits", "１０７４００００股"),
    ],
)
def test_values_are_respelled(name, expected):
    assert expected in values(respell(pledge(), SPELLINGS[name], Random(0)))


@pytest.mark.parametrize("name", SPELLINGS)
def test_no_spelling_loses_a_mention(name):
    rng, grammar = Random(0), Grammar("equity")
    document = join([grammar.write("event_announcement", rng, Figures(rng)) for _ in range(20)])
    respelled = respell(document, SPELLINGS[name], rng)
    assert respelled.text != document.text
    assert len(values(respelled)) == len(values(document))
    assert len(list(all_mentions(respelled))) == len(list(all_mentions(document)))


@pytest.mark.parametrize(
    "name", ["wrapped lines", "no line breaks", "spaces around numbers", "page numbers and headers"]
)
def test_layout_changes_only_the_whitespace_of_values(name):
    document = join([pledge()] * 20, separator="")
    respelled = respell(document, SPELLINGS[name], Random(0))
    assert ["".join(value.split()) for value in values(respelled)] == values(document)
