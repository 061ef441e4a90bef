"""What the two equity models must get right in real wording. The texts are model-written, with invented names."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

import spacy_eventx
from benchmarks.speed.tables import HEADER, TITLE, count_right, trades
from tests.table_shapes import SHAPES

ASSETS = Path(__file__).parent.parent / "assets"
SALE, PURCHASE, PLEDGE = "EquityUnderweight", "EquityOverweight", "EquityPledge"

load = cache(spacy_eventx.load)


@pytest.fixture(params=["zh_equity_iatrf", "zh_equity_ter"])
def nlp(request):
    return load(request.param)


def records(doc):
    """Each role's value, or else its text."""
    return [
        {"type": event.type}
        | {it.role: it.joined or it.text if it.value is None else it.value for it in event.arguments}
        for event in doc._.events
    ]


def assert_records(doc, expected):
    found = records(doc)
    assert len(found) == len(expected), found
    assert all(any(wanted.items() <= record.items() for record in found) for wanted in expected), found


def trade(type, holder, shares, **more):
    return {"type": type, "EquityHolder": holder, "TradedShares": shares, **more}


def pledge(holder, shares, action, **more):
    return {"type": PLEDGE, "Pledger": holder, "PledgedShares": shares, "Action": action, **more}


CASES = {
    "unit in a header": (
        "股东名称 是否为控股股东 本次质押数量（万股） 质押起始日 质权人\n"
        "王云帆 是 1,200 2024年3月5日 云溪证券股份有限公司",
        [pledge("王云帆", 12_000_000, "new", Pledgee="云溪证券股份有限公司")],
    ),
    "unit above a table": (
        "单位：万股\n股东名称 减持日期 减持数量 减持均价（元）\n李青禾 2024-03-05 35.5 12.30",
        [trade(SALE, "李青禾", 355_000, AveragePrice=12.3)],
    ),
    "keys down a column": (
        "股东名称 | 周启衡\n减持数量 | 7,800股\n减持期间 | 2024年6月11日～2024年6月14日\n当前持股数量 | 75,400股",
        [trade(SALE, "周启衡", 7800, EndDate="2024-06-14", LaterHoldingShares=75_400)],
    ),
    "not done": ("股东王云帆原计划减持不超过200万股。截至2024年6月30日，王云帆未减持公司股份。", []),
    "not yet": ("公司拟以自有资金回购股份，回购价格不超过18.50元/股。截至2023年8月31日，公司尚未回购股份。", []),
    "denied": ("经核实，网传股东周启衡于2023年9月12日减持公司股份4,200,000股的消息不属实。", []),
    "a frozen account": ("公司在栖川银行开立的账户被南京市中级人民法院冻结，冻结金额为12,500,000元。", []),
    "a lock-up's end": ("股东周启衡持有的8,000,000股限售股将于2024年7月1日解除限售。", []),
    "a cap is no price": (
        "累计已回购股数 500,000股\n实际回购价格区间 3.19元/股~4.28元/股\n回购股份价格为不超过5.00元/股。",
        [{"RepurchasedShares": 500_000, "LowestTradingPrice": 3.19, "HighestTradingPrice": 4.28}],
    ),
    "release": ("股东王云帆质押给云溪证券的500万股已解除质押。", [pledge("王云帆", 5_000_000, "release")]),
    "extension": ("股东王云帆就质押给云溪证券的500万股办理了延期购回。", [pledge("王云帆", 5_000_000, "extension")]),
    "respectively": (
        "2023年9月12日，公司董事胡秀兰、郭振宇、李明分别增持公司股份276,000股、534,000股和508,000股。",
        [trade(PURCHASE, "胡秀兰", 276_000), trade(PURCHASE, "郭振宇", 534_000), trade(PURCHASE, "李明", 508_000)],
    ),
    "the same count for many": (
        "董事胡秀兰、郭振宇、李明、周岚山、黄志远于2024年1月8日各增持公司股份10,000股。",
        [trade(PURCHASE, name, 10_000) for name in ("胡秀兰", "郭振宇", "李明", "周岚山", "黄志远")],
    ),
    "two types": (
        "股东胡秀兰于2023年9月12日减持公司股份276,000股，同日，董事郭振宇增持公司股份534,000股。",
        [trade(SALE, "胡秀兰", 276_000), trade(PURCHASE, "郭振宇", 534_000, EndDate="2023-09-12")],
    ),
    "a whole name": (
        "青岚科技股份有限公司关于股东股份质押的公告\n股东黄志远将500万股质押给云溪证券股份有限公司。",
        [pledge("黄志远", 5_000_000, "new")],
    ),
    "a year left out": (
        "股东周岚山于2024年3月5日至3月8日减持本公司股份300,000股。",
        [trade(SALE, "周岚山", 300_000, StartDate="2024-03-05", EndDate="2024-03-08")],
    ),
    "traditional script": (
        "林沐川於2024年6月12日將其持有的1200萬股質押給朗禾證券股份有限公司。",
        [pledge("林沐川", 12_000_000, "new", Pledgee="朗禾證券股份有限公司")],
    ),
    **{
        f"digit groups {number!r}": (f"股东林沐川将{number}股质押给朗禾证券。", [pledge("林沐川", 18_500_000, "new")])
        for number in ("18，500，000", "18 500 000", "1850\u200b0000", "1\n1\n8,500,000")
    },
    "a wrapped name": (
        "股东林沐川于2024年6月12日将其持有的1200万股质押给朗禾证券股份\n有限公司。",
        [pledge("林沐川", 12_000_000, "new", Pledgee="朗禾证券股份有限公司")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_wording(nlp, case):
    text, expected = CASES[case]
    assert_records(nlp(text), expected)


def test_the_table_sample_gives_its_rows_with_their_holdings_and_nothing_else(nlp):
    assert_records(
        nlp((ASSETS / "sample_table_announcement.txt").read_text(encoding="utf-8")),
        [
            pledge("桐舟控股", 12_000_000, "new", EndDate="2025-09-09", TotalHoldingShares=198_000_000),
            pledge("林沐川", 3_505_000, "new", Pledgee="沐川银行股份有限公司宁波分行", TotalHoldingRatio=4.03),
            pledge("桐舟控股", 8_000_000, "release", StartDate="2023-09-12", ReleasedDate="2024-09-11"),
        ],
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_every_row_of_a_long_table_in_any_shape(shape):
    rows = trades(200)
    total = ["合计", "-", "-", "-", "912,345,678", "9.99%"]
    events = load("zh_equity_iatrf")(f"{TITLE}\n{SHAPES[shape]([HEADER, *rows, total])}\n特此公告。")._.events
    assert len(events) == len(rows) and {event.type for event in events} == {SALE}
    assert count_right(rows, events) >= (0.98 * len(rows) if shape == "fused" else len(rows))


def test_every_sentence_of_a_long_list(nlp):
    rows = trades(120)
    sentences = (
        f"{day}，{name}通过{way}减持公司股份{shares}股，减持均价{price}元。"
        for name, way, day, price, shares, _ in rows
    )
    found = records(nlp("\n".join([TITLE, *sentences])))
    assert sorted(it["TradedShares"] for it in found) == sorted(int(row[4].replace(",", "")) for row in rows)


def test_a_fact_in_prose_and_in_a_table_is_one_record(nlp):
    table = SHAPES["pipes"]([["股东名称", "质押数量（万股）", "质押起始日"], ["王云帆", "500", "2024年3月5日"]])
    doc = nlp(f"股东王云帆将其持有的5,000,000股质押给云溪证券股份有限公司，具体如下：\n{table}")
    assert_records(doc, [pledge("王云帆", 5_000_000, "new", Pledgee="云溪证券股份有限公司", StartDate="2024-03-05")])


def test_announcements_in_one_text_give_what_they_give_alone():
    nlp = load("zh_equity_iatrf")
    texts = [path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("sample_*.txt"))] * 2
    Random(0).shuffle(texts)
    assert records(nlp("\n".join(texts))) == [record for text in texts for record in records(nlp(text))]


def test_padding_in_a_batch_changes_no_score(nlp):
    """Records of one text see each other, and must not see the padding that a text with more mentions brings."""
    sales = [
        f"股东{name}于2024年3月{day}日卖出{day}0,000股，"
        for day, name in enumerate(("林沐川", "沈青", "顾岚", "周启"), 1)
    ]
    texts = [f"{TITLE}\n{''.join(sales[:count])}均已成交。" for count in (2, 3, 4)]
    pipe, docs = nlp.pipeline[-1][1], list(nlp.pipe(texts))
    for doc, (_, (batched,)) in zip(docs, pipe.read(docs), strict=True):
        ((_, (alone,)),) = pipe.read([doc])
        assert len(doc._.events) > 1
        assert batched.shares == pytest.approx(alone.shares, rel=1e-3, abs=1e-7)
