"""Which records are kept, and what their scores mean. The texts are model-written, with invented names."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

import spacy_eventx
from tests.table_shapes import SHAPES

SALE = "股东胡秀兰于2023年9月12日减持公司股份276,000股。"
TWO_SALES = f"{SALE}股东郭振宇于2023年10月9日减持公司股份534,000股。"
PLEDGES = SHAPES["pipes"](
    [
        ["股东名称", "质押数量（万股）", "质押起始日"],
        ["王云帆", "500", "2024年3月5日"],
        ["李青禾", "80", "2024年3月7日"],
    ]
)
PROSE_AND_TABLE = f"股东王云帆将其持有的5,000,000股质押给云溪证券股份有限公司，具体如下：\n{PLEDGES}\n{TWO_SALES}"


@pytest.fixture
def nlp():
    """With the weights of a model that was never tuned."""
    nlp = spacy_eventx.load("zh_equity_iatrf")
    pipe = nlp.get_pipe("iatrf_decoder")
    pipe.require_weights()
    pipe.task.thresholds, pipe.task.calibration = dict(pipe.task.default_thresholds), None
    return nlp


@pytest.fixture
def pipe(nlp):
    return nlp.get_pipe("iatrf_decoder")


def scores(nlp, text):
    return [[event.score, *(argument.score for argument in event.arguments)] for event in nlp(text)._.events]


def tune_on_copies(nlp, text, documents, share_right):
    """In the other copies, the gold of each record lacks a value."""
    pipe, events = nlp.get_pipe("iatrf_decoder"), nlp(text)._.events
    wrong = [replace(event, arguments=event.arguments[1:]) for event in events]
    gold = [events if index < share_right * documents else wrong for index in range(documents)]
    pipe.task.calibrate(pipe.read([nlp.make_doc(text)]) * documents, gold)


def changed(reading, **changes):
    instance, (proposals,) = reading
    return instance, [replace(proposals, **changes)]


@pytest.mark.parametrize("text", [TWO_SALES, PLEDGES], ids=["prose", "table"])
@pytest.mark.parametrize("share_right", [0.3, 0.9])
def test_scores_become_the_share_that_is_wholly_right(nlp, text, share_right):
    tune_on_copies(nlp, text, 100, share_right)
    assert fmean(record for record, *_ in scores(nlp, text)) == pytest.approx(share_right, abs=0.04)


def test_one_document_only_nudges_the_scores(nlp):
    ((before, *_),) = scores(nlp, SALE)
    tune_on_copies(nlp, SALE, 1, share_right=0)
    ((after, *_),) = scores(nlp, SALE)
    assert before / 2 < after < before


def test_noisy_labels_of_prose_leave_tables_alone_and_are_stored(nlp, tmp_path):
    rows, prose = scores(nlp, PLEDGES), scores(nlp, TWO_SALES)
    tune_on_copies(nlp, TWO_SALES, 40, share_right=0.2)
    assert len(rows) == 2 and scores(nlp, PLEDGES) == rows
    nlp.to_disk(tmp_path)
    assert scores(spacy_eventx.load(tmp_path), TWO_SALES) == scores(nlp, TWO_SALES) != prose


def test_doubt_about_a_value_or_an_empty_role_lowers_the_score(nlp, pipe):
    (reading,) = pipe.read([nlp.make_doc(SALE)])
    shares = reading[1][0].shares
    filled = shares[0].sum(0) > 0.5
    doubtful_value, doubtful_gap = shares.copy(), shares.copy()
    doubtful_value[0, :, filled.argmax()] *= 0.8
    doubtful_gap[0, -1, filled.argmin()] = 0.2
    (sure,), *others = pipe.decode([changed(reading, shares=it) for it in (shares, doubtful_value, doubtful_gap)])
    for (event,) in others:
        assert [it.text for it in event.arguments] == [it.text for it in sure.arguments]
        assert event.score < sure.score - 0.1


def test_a_threshold_applies_to_the_score_that_is_shown(nlp, pipe):
    """It changes neither the scores nor the values of the records that pass, though prose completes a row."""
    default = nlp(PROSE_AND_TABLE)._.events
    assert len(default) == 4
    for least in (event.score for event in default):
        pipe.thresholds["event"] = least
        assert nlp(PROSE_AND_TABLE)._.events == [event for event in default if event.score >= least]


def test_a_low_threshold_adds_the_records_that_may_not_exist(nlp, pipe):
    (reading,) = pipe.read([nlp.make_doc(TWO_SALES)])
    probabilities = reading[1][0].record_probabilities.copy()
    probabilities[1:] = 0.2
    reading = changed(reading, record_probabilities=probabilities)
    ((kept,),) = pipe.decode([reading])
    pipe.thresholds["event"] = 0.01
    (events,) = pipe.decode([reading])
    assert kept in events and len(events) > 1


def test_a_record_is_never_likelier_than_one_of_its_values(nlp, pipe):
    generator = np.random.default_rng(0)
    (reading,) = pipe.read([nlp.make_doc(PROSE_AND_TABLE)])
    shares = reading[1][0].shares
    pipe.thresholds = {"event": 0.0, "argument": 0.0}
    readings = [changed(reading, shares=shares * generator.random(shares.shape) ** 0.2) for _ in range(20)]
    events = [event for events in pipe.decode(readings) for event in events]
    assert len(events) >= 60
    assert all(0 <= event.score <= argument.score <= 1 for event in events for argument in event.arguments)


@pytest.mark.parametrize(("right_from", "lowest", "highest"), [(0.2, 0.1, 0.35), (0.7, 0.55, 0.8)])
def test_the_threshold_for_values_follows_how_often_doubtful_ones_are_right(nlp, pipe, right_from, lowest, highest):
    (reading,) = pipe.read([nlp.make_doc(SALE)])
    shares = reading[1][0].shares
    roles = [role.name for role in pipe.task.layout.schema.types[reading[1][0].types[0]].roles]
    ((event,),) = pipe.decode([reading])
    undated = replace(event, arguments=[it for it in event.arguments if it.role != "EndDate"])
    readings, gold = [], []
    for probability in np.linspace(0.1, 0.9, 400):
        doubtful = shares.copy()
        doubtful[0, :, roles.index("EndDate")] *= probability
        readings.append(changed(reading, shares=doubtful))
        gold.append([event if probability > right_from else undated])
    pipe.task.calibrate(readings, gold)
    assert lowest <= pipe.task.thresholds["argument"] <= highest
