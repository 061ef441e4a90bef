"""Devices and threads. Thinc's ops classes, and PyTorch's "meta" device, stand in for a GPU."""

import contextvars
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.language import Language
from thinc.api import CupyOps, MPSOps, NumpyOps, get_current_ops, set_current_ops

import spacy_eventx
from spacy_eventx import Document, EventxError
from spacy_eventx.bridge import devices, shim
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.cli import shared
from spacy_eventx.jobs.runners import InProcess
from tests.small import dicts

PLEDGE = "公司控股股东林沐川于2024年6月12日将其持有的1,200万股质押给朗禾证券股份有限公司。"


class StandInOps(NumpyOps):
    pass


@pytest.fixture(autouse=True)
def restored_ops():
    ops = get_current_ops()
    yield
    set_current_ops(ops)


@Language.component("needs_stand_in_ops")
def needs_stand_in_ops(doc):
    assert isinstance(get_current_ops(), StandInOps)
    return doc


def test_every_batch_runs_on_the_ops_that_loading_chose():
    def load():
        set_current_ops(StandInOps())
        nlp = spacy.blank("en")
        nlp.add_pipe("needs_stand_in_ops")
        return nlp

    runner = contextvars.copy_context().run(InProcess, load)  # as Dask runs each task
    (outcome,) = runner.submit([Document(text="a")]).result()
    assert isinstance(outcome, Document) and not isinstance(get_current_ops(), StandInOps)


def test_another_thread_gets_the_chosen_card(monkeypatch):
    activated = []
    monkeypatch.setattr(devices, "current_device", lambda: torch.device("cuda", 1))
    monkeypatch.setattr(devices, "set_active_gpu", activated.append)
    with devices.DeviceChoice().applied():
        assert activated == [1]


def test_bundled_weights_go_where_the_pipe_was_made_whichever_thread_loads_them(monkeypatch):
    def current_device():
        return torch.device("meta" if isinstance(get_current_ops(), StandInOps) else "cpu")

    monkeypatch.setattr(shim, "current_device", current_device)
    set_current_ops(StandInOps())
    pipe = spacy.blank("zh").add_pipe("iatrf_decoder")
    with ThreadPoolExecutor(1) as server:
        server.submit(pipe.require_weights).result()
    assert {weight.device.type for weight in shim_of(pipe.model).for_prediction().parameters()} == {"meta"}


def test_with_apples_gpu_the_networks_stay_on_the_cpu(monkeypatch, capsys):
    expected = dicts(spacy_eventx.load("zh_equity_iatrf")(PLEDGE))
    monkeypatch.setattr("thinc.api.require_gpu", lambda _: set_current_ops(MPSOps()))
    shared.use_gpu(0)
    assert dicts(spacy_eventx.load("zh_equity_iatrf")(PLEDGE)) == expected != []
    assert "stay on the CPU" in capsys.readouterr().err


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a PyTorch that has no GPU")
def test_cupy_beside_a_pytorch_for_cpus_is_explained(monkeypatch):
    monkeypatch.setattr("thinc.api.require_gpu", lambda _: set_current_ops(CupyOps()))
    nlp = spacy.blank("zh")
    for action in (lambda: shared.use_gpu(0), lambda: nlp.add_pipe("iatrf_decoder")):
        with pytest.raises(EventxError, match="built for your CUDA version"):
            action()


def test_without_cupy_the_error_names_the_extras(monkeypatch):
    monkeypatch.setattr("thinc.util.has_gpu", False)
    with pytest.raises(EventxError, match=r"\.\[cuda13\]"):
        shared.use_gpu(0)


def test_threads_that_all_make_the_first_call_agree():
    nlp = spacy_eventx.load("zh_equity_iatrf")
    with ThreadPoolExecutor(8) as server:
        results = list(server.map(lambda text: dicts(nlp(text)), [PLEDGE] * 8))
    assert results == [dicts(nlp(PLEDGE))] * 8 and shim_of(nlp.get_pipe("iatrf_decoder").model).revision == 1


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_keeps_its_threads_and_loads_weights_without_hanging():
    nlp, context, threads = (
        spacy_eventx.load("zh_equity_iatrf"),
        multiprocessing.get_context("fork"),
        torch.get_num_threads(),
    )
    answers = context.Queue()
    torch.set_num_threads(2)
    try:
        torch.ones(600, 600) @ torch.ones(600, 600)
        child = context.Process(
            target=lambda: answers.put((torch.get_num_threads(), dicts(nlp(PLEDGE * 50)), torch.get_num_threads())),
            daemon=True,
        )
        child.start()
        before, events, after = answers.get(timeout=120)
    finally:
        torch.set_num_threads(threads)
    assert before == after == 2 and events
