"""The parts of the table reader that no training is needed for."""

from random import Random

import numpy as np
import pytest

from spacy_eventx.records.network.lists import list_places
from spacy_eventx.records.structures import Window
from spacy_eventx.records.tables.aligning import align
from spacy_eventx.records.tables.flattening import Tag, flatten
from spacy_eventx.records.tables.recovery import has_value_cells
from spacy_eventx.records.tables.sections import sections_of
from spacy_eventx.records.tables.tagger import TaggedText
from spacy_eventx.text.tables import Cell, find_tables
from spacy_eventx.text.units import character_units
from tests.table_shapes import SHAPES


def laid_out(grid):
    text = SHAPES["pipes"](grid)
    return [
        (it.headers, [[cell.text for cell in row] for row in it.rows]) for it in sections_of(*find_tables(text), text)
    ]


def test_a_key_that_comes_again_begins_a_row():
    pairs = [["股东", "甲"], ["数量", "5股"], ["日期", "2024/1/2"], ["股东", "乙"], ["数量", "7股"]]
    assert laid_out(pairs) == [(["股东", "数量", "日期"], [["甲", "5股", "2024/1/2"], ["乙", "7股", ""]])]


def test_a_table_may_have_a_record_a_column():
    grid = [["股东", "甲", "乙"], ["数量", "5股", "7股"], ["日期", "2024/1/2", "2024/1/3"]]
    assert laid_out(grid) == [(["股东", "数量", "日期"], [["甲", "5股", "2024/1/2"], ["乙", "7股", "2024/1/3"]])]


def test_a_form_has_a_section_for_each_of_its_parts():
    form = [
        ["1.基本情况"] * 4,
        ["信息披露义务人", *["甲"] * 3],
        ["变动时间", *["2024/1/2"] * 3],
        ["股票简称", "桐舟", "股票代码", "000001"],
        ["2.变动情况"] * 4,
        ["股份种类", "减持股数", "减持比例", "减持比例"],
        ["A股", "500", "1%", "1%"],
    ]
    first, second = laid_out(form)
    assert first == (["信息披露义务人", "变动时间", "股票简称", "股票代码"], [["甲", "2024/1/2", "桐舟", "000001"]])
    assert second == (form[5], form[6:])


def test_cells_keep_their_order_and_merged_ones_come_back():
    text = "甲 2024/1/2 9.5 300 2024/1/3 9.7 500 合计 800"
    cells, start = [], 0
    for word in text.split():
        cells.append(Cell(start, start + len(word), word))
        start += len(word) + 1
    name, date, number = [0.97, 0.01, 0.01, 0.01], [0.01, 0.97, 0.01, 0.01], [0.01, 0.01, 0.48, 0.5]
    matches = np.array([name, date, number, number, date, number, number, name, number])
    rows, fit = align(text, cells, matches, np.full(len(cells), 0.5))
    assert [[cell.text for cell in row] for row in rows[:2]] == [
        ["甲", "2024/1/2", "9.5", "300"],
        ["甲", "2024/1/3", "9.7", "500"],
    ]
    assert [cell.text for cell in rows[2]][:2] == ["合计", ""] and fit == 1


@pytest.mark.parametrize("seed", range(30))
def test_flattening_keeps_every_value_and_tags_every_row(seed):
    grid = [
        ["股东名称", "日期", "股数（股）", "比例"],
        ["林沐川", "2024.3.5", "300,000", "0.12"],
        ["沈青", "2024.3.8", "500", "0.2"],
    ]
    text = f"具体如下：\n{SHAPES['pipes'](grid)}\n特此公告。"
    fragments = flatten(text, find_tables(text), "", Random(seed))
    values = character_units("".join(fragment.text for fragment in fragments)).values
    assert values[~np.isnan(values)].tolist() == [20240305, 300_000, 0.12, 20240308, 500, 0.2]
    assert (TaggedText.of(fragments).tags == Tag.ROW_START).sum() == 2
    assert has_value_cells(character_units("".join(fragment.text for fragment in fragments)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("编号：2024-068\n关于股东减持的公告\n一、减持情况\n1、2024年2月2日，沈青卖出500股，占0.2%。", False),
        ("股东名称股数质权人\n沈青3000000朗禾证券林沐川50000朗禾证券", True),
        ("股东名称 股数 比例\n沈青500股0.2%", True),
        ("", False),
    ],
)
def test_the_tagger_is_asked_only_where_values_stand_as_cells(text, expected):
    assert has_value_cells(character_units(text)) == expected


def test_listed_names_know_their_places():
    text = "董事甲甲先生、监事乙乙和丙丙分别卖出，丁丁未卖。"
    units = character_units(text)
    window = Window(units.forms, units.identities, units.values, units.forms == 0, units.sentences, units.clauses, {})
    spans = np.array([(text.index(name), text.index(name) + 2) for name in "甲乙丙丁"])
    assert np.array(list_places(window, spans, np.zeros(4))).tolist() == [[1, 2, 3, 1], [3, 3, 3, 1]]
