"""Spelling and layout never reach a character model, and offsets stay those of the user's text."""

from random import Random

import numpy as np
import pytest

from spacy_eventx.text.units import LONGEST_SENTENCE, character_units
from spacy_eventx.text.visible_text import joined_text

CLEAN = "控股股东桐舟控股于2018年5月24日将其持有的10740000股质押给朗禾证券，占总股本的5.32%。"


def pieces(text):
    units = character_units(text)
    return [text[start:end] for start, end in zip(units.starts, units.ends, strict=True)]


@pytest.mark.parametrize(
    ("plain", "spelled"),
    [
        *(
            ("10740000", it)
            for it in ("10,740,000", "1074万", "1,074.00万", "0.1074亿", " 10740000 ", "１０，７４０，０００")
        ),
        *(("2018年5月24日", it) for it in ("2018-05-24", "2018/5/24", "二〇一八年五月二十四日", "2018 年 05 月 24 日")),
        *(("朗禾", f"朗{it}禾") for it in ("\n", "\r\n", "\u200b", "\n3\n", "\n\n- 3 -\n\f", "\n第3页 共9页\n")),
        *(
            ("10740000", it)
            for it in ("1074\n0000", "1\n1\n0,740,000", "10 740 000", "1074\u200b0000", "一千零七十四万")
        ),
        ("于2018年5月24日将其持有", "於2018年5月24日將其持有"),
        ("朗禾", "朗禾(4.750,-0.08,1.71%)"),
    ],
)
def test_spellings_read_the_same(plain, spelled):
    clean, other = character_units(CLEAN), character_units(CLEAN.replace(plain, spelled))
    for name in ("forms", "identities", "shapes", "values", "sentences", "clauses"):
        assert np.array_equal(getattr(clean, name), getattr(other, name), equal_nan=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("500 300", ["500", "300"]),
        ("数量\n500\n300\n股", ["数", "量", "500", "300", "股"]),
        ("0352018年5月4日", ["035", "2018年5月4日"]),
        ("1,2018", ["1", ",", "2018"]),
    ],
)
def test_neighbouring_numbers_stay_apart(text, expected):
    assert pieces(text) == expected


def test_a_table_row_and_a_value_after_a_colon_are_not_taken_for_layout():
    assert pieces("宁波桐舟控股集团有限公司 5,000,000 12.5\n2 沐川")[-4:-2] == ["12.5", "2"]
    assert pieces("出席本次会议的股东和股东代理人人数：\n35\n")[-1] == "35"


@pytest.mark.parametrize("seed", range(30))
def test_any_text_gives_ordered_units(seed):
    text = "".join(Random(seed).choices("0123,.-/年月日万亿十二〇 \n\t股。ＡßİΟ😀\x00①㈠", k=200))
    units = character_units(text)
    assert (units.starts < units.ends).all() and (units.ends[:-1] <= units.starts[1:]).all()
    assert set(text) - set("".join(pieces(text))) <= set(" \n\t\x00")


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("朗禾证券股份\n有限公司", "朗禾证券股份有限公司"),
        ("朗禾证券股份\n- 3 -\n有限公司", "朗禾证券股份有限公司"),
        ("丁 会", "丁会"),
        ("Norvik\nHoldings, Inc.", "Norvik Holdings, Inc."),
        ("（朗禾）ＡＢ", "（朗禾）ＡＢ"),
    ],
)
def test_a_joined_name_keeps_its_spelling_and_loses_its_layout(text, joined):
    assert joined_text(f"质押给{text}。", 3, 3 + len(text)) == joined


def test_text_without_punctuation_is_still_cut_into_sentences():
    assert character_units("股" * 5000).sentence_lengths.max() == LONGEST_SENTENCE
