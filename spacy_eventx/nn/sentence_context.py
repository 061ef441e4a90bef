"""Context encoders that read one sentence at a time: IATRF's Transformer and MC-TED's BiLSTM."""

import numpy as np
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from .batch import UnitBatch, positions_in
from .layers import AttentionLayer, padding_bias, small_embedding

POSITIONS = 256


class TransformerContext(nn.Module):
    def __init__(self, width: int, depth: int):
        super().__init__()
        self.position = small_embedding(POSITIONS, width)
        self.layers = nn.ModuleList(AttentionLayer(width) for _ in range(depth))

    def forward(self, x: Tensor, batch: UnitBatch) -> Tensor:
        lengths = batch.sentence_lengths
        present = batch.tensor(np.arange(lengths.max()) < lengths[:, None])
        padded = x.new_zeros(*present.shape, x.shape[1])
        padded[present] = x + self.position(batch.tensor(positions_in(lengths).clip(max=POSITIONS - 1)))
        for layer in self.layers:
            padded = layer(padded, padding_bias(present))
        return padded[present]


class LstmContext(nn.Module):
    def __init__(self, width: int, depth: int):
        super().__init__()
        self.lstm = nn.LSTM(width, width // 2, depth, bidirectional=True)

    def forward(self, x: Tensor, batch: UnitBatch) -> Tensor:
        return x + run_lstm(self.lstm, x, batch, batch.sentence_lengths)


def run_lstm(lstm: nn.LSTM, x: Tensor, batch: UnitBatch, lengths: np.ndarray) -> Tensor:
    """Run over consecutive runs of x (rows, width) of the given lengths, with no padding."""
    steps = positions_in(lengths)
    by_step = np.lexsort((-np.repeat(lengths, lengths), steps))
    packed = PackedSequence(x[batch.tensor(by_step)], x.new_tensor(np.bincount(steps), device="cpu").long())
    return lstm(packed)[0].data[batch.tensor(np.argsort(by_step))]
