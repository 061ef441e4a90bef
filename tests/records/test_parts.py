"""Seeded properties of the pieces under the record extractors."""

import itertools
from random import Random

import numpy as np
import pytest
import torch

from spacy_eventx import Argument, Event, Mention
from spacy_eventx.encoder.batch import UnitBatch
from spacy_eventx.encoder.convolution import ConvolutionContext, _Depthwise
from spacy_eventx.events import in_reading_order
from spacy_eventx.papers.ter_mcee.grid import assign_rows, grid_to_records, records_to_grid, row_membership
from spacy_eventx.records.merging import DraftRecord, merge_windows
from spacy_eventx.records.network.crf import BEGIN, INSIDE, LEAST_PROBABILITY, OUTSIDE, MentionTagger
from spacy_eventx.records.windows import window_slices
from spacy_eventx.text.units import character_units


@pytest.mark.parametrize("seed", range(25))
def test_records_come_back_from_the_grid(seed):
    rng = np.random.default_rng(seed)
    slots, tokens, roles = rng.integers(1, 9, 3).tolist()
    filled = rng.random((slots, tokens, roles)) < rng.random() / 2
    rows = assign_rows(roles, (set(np.flatnonzero(cell)) for cell in filled.reshape(-1, roles)))
    membership = row_membership(torch.tensor(rows), max(rows) + 1).expand(slots, -1, -1)
    grid = records_to_grid(torch.from_numpy(filled), membership)
    assert (grid > 0).sum() == filled.sum()
    assert np.array_equal(grid_to_records(grid, roles), filled)


def test_only_roles_that_share_a_token_need_another_row():
    assert assign_rows(4, [{0}, {2, 3}, {1}]) == [0, 0, 0, 1]


@pytest.mark.parametrize("seed", range(5))
def test_the_crf_agrees_with_listing_every_path(seed):
    torch.manual_seed(seed)
    lengths = np.array([2, 4])
    tagger, hidden = MentionTagger(4, 1), torch.randn(6, 4) * 100
    batch = UnitBatch(torch.zeros(6, 1), lengths, lengths)
    lattice = tagger(hidden, batch)
    paths = list(itertools.product((OUTSIDE, BEGIN, INSIDE), repeat=6))
    scores = torch.stack([lattice.scores[0, range(6), (OUTSIDE, *path[:-1]), path].sum() for path in paths])

    gold = (BEGIN, INSIDE, BEGIN, OUTSIDE, BEGIN, INSIDE)
    loss, expected = lattice.loss(np.array(gold)[:, None], batch), -scores.log_softmax(0)[paths.index(gold)]
    assert torch.allclose(loss, expected, atol=1e-3)
    gradients = [torch.autograd.grad(it, tagger.transitions, retain_graph=True)[0] for it in (loss, expected)]
    assert torch.allclose(*gradients, atol=1e-3)

    def probability(start, end):
        wanted = (BEGIN, *[INSIDE] * (end - start - 1))
        return scores.softmax(0)[[p[start:end] == wanted and p[end : end + 1] != (INSIDE,) for p in paths]].sum()

    for found, offset, length in zip(lattice.spans(8, batch), (0, 2), lengths, strict=True):
        spans = itertools.combinations(range(length + 1), 2)
        assert set(found) == {(a, b) for a, b in spans if probability(offset + a, offset + b) >= LEAST_PROBABILITY}


@pytest.mark.parametrize("seed", range(5))
def test_convolutions_predict_as_they_train_and_alike_in_any_batch(seed):
    torch.manual_seed(seed)
    context, lengths = ConvolutionContext(32, 6).eval(), np.random.default_rng(seed).integers(1, 300, 5)
    x = torch.randn(lengths.sum(), 32)

    def run(x, lengths):
        return torch.layer_norm(context(x, UnitBatch(torch.zeros(len(x), 1), lengths, lengths)), (32,))

    trained = run(x, lengths)
    with torch.inference_mode():
        together, alone = run(x, lengths), [run(own, np.array([len(own)])) for own in x.split(lengths.tolist())]
    assert (together - trained).norm() < 0.01 * trained.norm()
    assert torch.allclose(together, torch.cat(alone), atol=1e-5)


def test_the_convolutions_own_backward_pass_is_right():
    torch.manual_seed(0)
    inputs = [torch.randn(shape, dtype=torch.double, requires_grad=True) for shape in ((9, 2), (5, 2))]
    assert torch.autograd.gradcheck(lambda x, taps: _Depthwise.apply(x, taps, (1, 4)), inputs)


@pytest.mark.parametrize("seed", range(20))
def test_windows_cover_every_unit_and_read_none_often(seed):
    rng = Random(seed)
    units = character_units(
        "".join(rng.choices("股份1。，", [50, 50, rng.random() * 30, rng.random() ** 4 * 99, 5], k=6000))
    )
    readings = np.zeros(len(units), int)
    for part in window_slices(units, rng.choice([50, 1000, 5000])):
        readings[part] += 1
    assert readings.min() == 1 and readings.max() <= 3


def test_neighbouring_windows_complete_each_others_records():
    def record(*values):
        arguments = {
            role: [Argument(role=role, text=text, start=at, end=at + 1, score=0.9)] for role, text, at in values
        }
        return DraftRecord("Sale", 0.9, arguments, {values[0][2]})

    first = [record(("Lot", "5", 90), ("Seller", "A", 10)), record(("Lot", "7", 99))]
    second = [record(("Lot", "5", 90), ("Date", "D", 120)), record(("Lot", "8", 150))]
    merged = merge_windows([first, second], [(0, 100), (80, 200)])
    assert [{role: it[0].text for role, it in r.values.items()} for r in merged] == [
        {"Lot": "5", "Seller": "A", "Date": "D"},
        {"Lot": "8"},
    ]


def test_records_keep_the_order_of_the_text_and_doubtful_triggers_follow():
    def sale(start, score, trigger=None):
        places = (("Seller", 0), ("Shares", start))
        arguments = [Argument(role=role, text="x", start=at, end=at + 1) for role, at in places]
        return Event(type="Sale", trigger=trigger, arguments=arguments, score=score)

    places = [(20, 0.95), (30, 0.99), (10, 0.8), (5, 0.6)]
    records = [sale(*place) for place in sorted(places)]
    triggered = [sale(*place, Mention(text="x", start=40, end=41)) for place in places]
    for events in (records, triggered):
        assert in_reading_order(reversed(events)) == events
