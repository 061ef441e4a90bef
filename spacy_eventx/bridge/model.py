"""The Thinc model around a task's network, with an optional tok2vec layer in front."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np
import torch
from thinc.api import Model, torch2xp, xp2torch
from torch import Tensor

from ..encoder.batch import Subwords, UnitBatch, like_sizes
from ..encoder.settings import RateFactors
from .shim import NetworkShim
from .task import Instance, Piece, Task

# Units in one pass. A CPU is fastest while activations stay in its cache; a GPU wants few, large launches.
UNIT_BUDGET = {"cpu": 6_000, "cuda": 200_000}
PRETRAINED_COST = 6  # a unit that a pretrained encoder reads counts as this many
# Units by which a pass's pieces may fall short of its longest, in all. Their mentions are padded to its number.
PADDING_BUDGET = {"cpu": 2_800, "cuda": 200_000}

EventModel = Model[list[Instance], Any]


def build_event_model(task: Task, tok2vec: Model | None, rate_factors: RateFactors) -> EventModel:
    """In training the output is the mean loss of the pieces; otherwise, each instance's list of piece outputs."""
    return Model(
        "eventx",
        _forward,
        init=_initialize,
        layers=[tok2vec] if tok2vec else [],
        refs={"tok2vec": tok2vec} if tok2vec else {},
        shims=[NetworkShim(task, rate_factors)],
        attrs={"dropout_rate": 0.0},
    )


def shim_of(model: EventModel) -> NetworkShim:
    return cast(NetworkShim, model.shims[0])


def batch_of(pieces: Sequence[Piece], device: torch.device) -> UnitBatch:
    subwords = [piece.subwords for piece in pieces if piece.subwords]
    return UnitBatch(
        features=torch.from_numpy(np.concatenate([piece.features for piece in pieces])).to(device).long(),
        piece_lengths=np.array([len(piece.units) for piece in pieces], np.int64),
        sentence_lengths=np.concatenate([piece.units.sentence_lengths for piece in pieces]),
        subwords=Subwords.join(subwords) if subwords else None,
    )


def _initialize(model: EventModel, X: list[Instance], Y: None = None) -> None:
    docs = [instance.doc for instance in X]
    vector_width = 0
    for tok2vec in model.layers:
        tok2vec.initialize(X=docs)
        vector_width = tok2vec.maybe_get_dim("nO") or tok2vec.predict(docs)[0].shape[1]
    shim_of(model).task.settle(docs[0], vector_width)


def _forward(model: EventModel, instances: list[Instance], is_train: bool) -> tuple[Any, Callable]:
    shim = shim_of(model)
    vectors: list[Tensor] = []
    # A transformer's listener fails on a batch without tokens.
    if model.layers and any(len(instance.doc) for instance in instances):
        arrays, backprop_vectors = model.layers[0]([instance.doc for instance in instances], is_train)
        vectors = [xp2torch(array, requires_grad=is_train, device=shim.device) for array in arrays]
    batches = _batches(instances, vectors, shim.device)

    if not is_train:
        with torch.inference_mode():
            outputs = _predict(shim.for_prediction(), batches)
        return [[outputs[id(piece)] for piece in instance.pieces] for instance in instances], lambda _: []

    network = shim.for_training(model.attrs["dropout_rate"])
    losses = [network.loss(batch, [piece.inputs for piece in pieces]) for pieces, batch in batches]
    loss = torch.stack(losses).sum() / sum(len(i.pieces) for i in instances) if losses else torch.zeros(())

    def backprop(scale: float) -> list:
        if losses:
            (loss * scale).backward()
        if vectors:
            # Even with nothing to learn: a shared encoder gets no gradient until its last listener answers.
            backprop_vectors([torch2xp(torch.zeros_like(v) if v.grad is None else v.grad) for v in vectors])
        return []

    return loss.detach(), backprop


def _predict(network: Any, batches: Iterator[tuple[list[Piece], UnitBatch]]) -> dict[int, Any]:
    """The output of each piece, by its id."""
    ids: list[int] = []
    outputs: list[Any] = []
    for pieces, batch in batches:
        ids += map(id, pieces)
        outputs += network.predict(batch, [piece.inputs for piece in pieces])
    return dict(zip(ids, network.finish(outputs) if hasattr(network, "finish") else outputs, strict=True))


def _batches(
    instances: Sequence[Instance], vectors: Sequence[Tensor], device: torch.device
) -> Iterator[tuple[list[Piece], UnitBatch]]:
    """Pieces of like length, up to the unit budget at a time."""
    owned = [(piece, owner) for owner, instance in enumerate(instances) for piece in instance.pieces]
    cost = PRETRAINED_COST if owned and owned[0][0].subwords else 1
    kind = device.type if device.type in UNIT_BUDGET else "cpu"
    for group in like_sizes([len(it.units) for it, _ in owned], UNIT_BUDGET[kind] / cost, PADDING_BUDGET[kind]):
        members = [owned[index] for index in group]
        pieces = [piece for piece, _ in members]
        batch = batch_of(pieces, device)
        if vectors:
            batch.vectors = torch.cat([vectors[owner][piece.tokens] for piece, owner in members])
        yield pieces, batch
