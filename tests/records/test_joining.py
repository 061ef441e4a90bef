"""A fact in both prose and a table is one record."""

from dataclasses import replace
from datetime import date

from spacy_eventx import Argument, Document, Event
from spacy_eventx.records.habits import Habits
from spacy_eventx.records.merging import DraftRecord
from spacy_eventx.records.tables.joining import join_records
from spacy_eventx.records.tables.rows import TableFindings
from spacy_eventx.records.tables.sameness import without_repeats
from spacy_eventx.schema import Schema


def event(*values):
    roles = ("Seller", "Shares", "Day", "Held")
    return Event(
        type="Sale", arguments=[Argument(role=role, text=text) for role, text in zip(roles, values, strict=True)]
    )


LABELS = [
    Document(text="甲 5股 7股 90股 2024/1/2", events=[event("甲", it, "2024/1/2", "90股") for it in ("5股", "7股")])
]
SCHEMA, HABITS = Schema(), Habits()
SCHEMA.learn(LABELS)
HABITS.learn(LABELS)


def record(table=0, **values):
    arguments = {role: [Argument(role=role, text=text, start=0, end=1)] for role, text in values.items()}
    return DraftRecord("Sale", 0.9, arguments, {table})


def join(rows, prose=(), supplements=(), today=None):
    records = join_records(TableFindings(list(rows), list(supplements)), prose, SCHEMA, HABITS, today)
    return [{role: values[0].text for role, values in it.values.items()} for it in records]


def test_prose_adds_the_roles_that_a_row_lacks():
    row, told = (
        record(Seller="桐舟控股", Shares="1,200万股"),
        record(Seller="宁波桐舟控股集团", Shares="12000000股", Day="2024/1/2"),
    )
    assert join([row], [told]) == [{"Seller": "桐舟控股", "Shares": "1,200万股", "Day": "2024/1/2"}]


def test_a_total_names_the_seller_and_is_no_record():
    rows = [record(Shares="300股"), record(Shares="500股")]
    expected = [{"Shares": "300股", "Seller": "甲"}, {"Shares": "500股", "Seller": "甲"}]
    assert join(rows, [record(Seller="甲", Shares="800股")]) == expected


def test_a_summary_table_is_no_further_record():
    rows = [record(Seller="甲", Shares=it) for it in ("300股", "500股")]
    assert len(join([record(table=9, Seller="甲", Shares="800股"), *rows])) == 2


def test_prose_keeps_other_sellers_and_later_sales_but_not_recalled_ones():
    told = [
        record(Seller="乙", Shares="300股", Day="2024/3/5"),
        record(Seller="甲", Shares="70股", Day="2024/3/9"),
        record(Seller="甲", Shares="90股", Day="2023/1/9"),
    ]
    joined = join([record(Seller="甲", Shares="300股", Day="2024/3/5")], told)
    assert [(it["Seller"], it["Shares"]) for it in joined] == [("甲", "300股"), ("乙", "300股"), ("甲", "70股")]


def test_holdings_complete_the_records_of_their_holder_alone():
    rows = [record(Seller="甲", Shares="5股"), record(Seller="乙", Shares="7股")]
    joined = join(rows, supplements=[record(table=9, Seller="乙", Held="90股")])
    assert [it.get("Held") for it in joined] == [None, "90股"]


def test_prose_about_a_row_of_past_sales_is_no_record_unless_the_sale_is_news():
    sale = {"Seller": "甲", "Shares": "300股", "Day": "2024/3/5"}
    assert join([], [record(**sale)], [record(**sale)], today=date(2024, 9, 1)) == []
    assert join([], [record(**sale)], [record(**sale)], today=date(2024, 3, 8)) == [sale]
    assert join([], [record(**sale)], [record(**sale | {"Shares": "9股"})], today=date(2024, 9, 1)) == [sale]


def test_a_doubtful_undated_row_adds_nothing_to_dated_ones():
    rows = [record(Seller="甲", Shares=it, Day="2024/3/5") for it in ("300股", "500股")]
    holding = record(table=9, Seller="甲", Shares="9000股")
    assert len(join([*rows, replace(holding, belief=0.7)])) == 2
    assert len(join([*rows, replace(holding, belief=0.99)])) == 3


def test_records_that_only_spell_their_values_differently_are_one():
    records = [record(Seller="甲", Shares=it) for it in ("1.20万股", "12,000股", "1.3万股")]
    assert without_repeats(records) == [records[0], records[2]]
