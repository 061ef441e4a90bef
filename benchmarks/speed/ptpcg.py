"""The speed baseline for records: the encoder of PTPCG (Zhu et al. 2022), the fastest published peer."""

from collections.abc import Iterator, Sequence

import torch
from spacy.util import minibatch
from torch import nn
from torch.nn.utils.rnn import pack_sequence, pad_sequence

from benchmarks.chfinann.scores import MAX_SENTENCE_LENGTH, MAX_SENTENCES

DOCUMENTS_IN_BATCH = 4
SENTENCES_IN_GROUP = 16
VOCABULARY = 21128


class PtpcgEncoder(nn.Module):
    """Untrained, which does not change its speed. It is about five sixths of PTPCG's whole cost.

    Which of its two forms is faster depends on the CPU, and the baseline is the faster one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(VOCABULARY, 768)
        self.lstm = nn.LSTM(768, 384, num_layers=2, bidirectional=True)

    @torch.inference_mode()
    def packed(self, texts: Sequence[str], batch_size: int = DOCUMENTS_IN_BATCH) -> None:
        """As PTPCG runs it. Packed input goes through MKL on a CPU, and cuDNN on a GPU."""
        for sentences in _batches(texts, batch_size):
            ids = pack_sequence(sentences, enforce_sorted=False).to(self.embed.weight.device)  # type: ignore[arg-type]
            self.lstm(ids._replace(data=self.embed(ids.data)))

    @torch.inference_mode()
    def padded(self, texts: Sequence[str]) -> None:
        """Sentences of like length together. Padded input goes through oneDNN."""
        for sentences in _batches(texts):
            for group in minibatch(sorted(sentences, key=len), SENTENCES_IN_GROUP):
                self.lstm(self.embed(pad_sequence(group)))


def _batches(texts: Sequence[str], size: int = DOCUMENTS_IN_BATCH) -> Iterator[list[torch.Tensor]]:
    for batch in minibatch(texts, size):
        sentences = [line[:MAX_SENTENCE_LENGTH] for text in batch for line in text.split("\n")[:MAX_SENTENCES]]
        yield [torch.tensor([ord(character) % VOCABULARY for character in line]) for line in sentences if line]
