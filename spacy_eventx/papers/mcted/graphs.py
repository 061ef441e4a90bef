"""The paper's graphs over the words of a sentence. Each maps (lanes, length, width) to the same shape."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.batch import UnitBatch, offsets_of
from ...encoder.lanes import Lanes
from ...encoder.layers import BLOCKED
from .inputs import TYPE_ROWS, ParsedPiece
from .settings import MctedSettings

_TINY = 1e-6
_EDGES = 3  # of each word: see Syntax
_ATTENTION_LEAK = 0.2  # as in graph attention networks


class Syntax:
    """The dependency trees of a batch. Each word has three edges: to itself, from its head and to its head."""

    def __init__(self, parse: ParsedPiece, batch: UnitBatch):
        sentence_ends = offsets_of(parse.word_lengths).searchsorted(batch.sentence_lengths.cumsum())
        sentence_words = sentence_ends - [0, *sentence_ends[:-1]]
        self.lanes = Lanes(sentence_words, batch.device)
        self.tags = batch.tensor(parse.tags)  # (words,)
        self.relations = batch.tensor(parse.relations)  # (words,)
        words, heads = self.lanes.cells, self.lanes.cells[batch.tensor(parse.heads)]
        self.targets = torch.stack([words, words, heads])  # (3, words) cells
        self.sources = torch.stack([words, heads, words])
        self._places = (self.targets * self.lanes.length + self.sources % self.lanes.length).flatten()
        self.same_sentence = self.lanes.same_run  # (lanes, length, length)

    def adjacency(self, weights: Tensor) -> Tensor:
        """Edge weights (3, words) to (lanes, length, length), with a row for each target."""
        empty = weights.new_zeros(self.same_sentence.numel())
        return empty.scatter_add_(0, self._places, weights.flatten()).view_as(self.same_sentence)


class GraphLayer(nn.Module):
    """Adds to each node the weighted mean of its neighbours' messages. In a GAT, attention scales the weights."""

    def __init__(self, width: int, settings: MctedSettings):
        super().__init__()
        self.message = nn.Linear(width, width)
        self.attention = nn.Linear(width, 2) if settings.graph_layer == "gat" else None

    def forward(self, x: Tensor, adjacency: Tensor) -> Tensor:
        """x: (lanes, length, width); adjacency: (lanes, length, length), not negative."""
        messages = self.message(x)
        if self.attention is not None:
            of_target, of_source = self.attention(messages).unbind(2)
            scores = F.leaky_relu(of_target[:, :, None] + of_source[:, None, :], _ATTENTION_LEAK)
            adjacency = adjacency * scores.masked_fill(adjacency == 0, BLOCKED).softmax(2)
        mean = torch.bmm(adjacency, messages) / (adjacency.sum(2, keepdim=True) + _TINY)
        return x + mean.relu_()


def _layers(width: int, settings: MctedSettings) -> nn.ModuleList:
    return nn.ModuleList(GraphLayer(width, settings) for _ in range(settings.graph_depth))


class RelationGraph(nn.Module):
    """Each edge has a vector, first that of its relation and direction, then updated from its two ends."""

    def __init__(self, settings: MctedSettings):
        super().__init__()
        self.layers = _layers(settings.graph_width, settings)
        self.relations = nn.Embedding(TYPE_ROWS, _EDGES * settings.type_width)
        self.relations.requires_grad_(settings.learn_relation_types)
        updates = settings.graph_depth - 1 if settings.learn_relation_types else 0
        self.updates = nn.ModuleList(_EdgeUpdate(settings) for _ in range(updates))

    def forward(self, x: Tensor, syntax: Syntax) -> Tensor:
        edges = self.relations(syntax.relations).unflatten(1, (_EDGES, -1)).transpose(0, 1)  # (3, words, type_width)
        for depth, layer in enumerate(self.layers):
            x = layer(x, syntax.adjacency(edges.sum(2).div(edges.shape[2] ** 0.5).sigmoid()))
            if depth < len(self.updates):
                edges = self.updates[depth](edges, x, syntax)
        return x


class _EdgeUpdate(nn.Module):
    """W [edge; target; source], with each node projected once rather than once for each of its edges."""

    def __init__(self, settings: MctedSettings):
        super().__init__()
        self.of_edge = nn.Linear(settings.type_width, settings.type_width)
        self.of_target = nn.Linear(settings.graph_width, settings.type_width, bias=False)
        self.of_source = nn.Linear(settings.graph_width, settings.type_width, bias=False)

    def forward(self, edges: Tensor, x: Tensor, syntax: Syntax) -> Tensor:
        nodes = x.flatten(0, 1)
        targets = F.embedding(syntax.targets, self.of_target(nodes))
        return self.of_edge(edges) + targets + F.embedding(syntax.sources, self.of_source(nodes))


class WordTypeGraph(nn.Module):
    """Each node carries the vector of its tag beside its own, and the layers update both."""

    def __init__(self, settings: MctedSettings):
        super().__init__()
        self.learns_types = settings.learn_word_types
        self.layers = _layers(settings.graph_width + settings.type_width, settings)
        self.tags = nn.Embedding(TYPE_ROWS, settings.type_width).requires_grad_(self.learns_types)

    def forward(self, x: Tensor, syntax: Syntax) -> Tensor:
        width = x.shape[2]
        types = syntax.lanes.spread(self.tags(syntax.tags))  # (lanes, length, type_width)
        adjacency = syntax.adjacency(x.new_ones(syntax.targets.shape))
        x = torch.cat([x, types], 2)
        for layer in self.layers:
            x = layer(x, adjacency)
            if not self.learns_types:
                x = torch.cat([x[..., :width], types], 2)
        return x[..., :width]


class UntypedGraph(nn.Module):
    def __init__(self, settings: MctedSettings):
        super().__init__()
        self.layers = _layers(settings.graph_width, settings)

    def forward(self, x: Tensor, syntax: Syntax) -> Tensor:
        adjacency = syntax.adjacency(x.new_ones(syntax.targets.shape))
        for layer in self.layers:
            x = layer(x, adjacency)
        return x


class SemanticGraph(nn.Module):
    """Joins the words of a sentence whose current vectors are alike, weighted by their cosine."""

    def __init__(self, settings: MctedSettings):
        super().__init__()
        self.threshold = max(settings.similarity_threshold, 0.0)
        self.layers = _layers(settings.graph_width, settings)

    def forward(self, x: Tensor, syntax: Syntax) -> Tensor:
        directions = F.normalize(x, dim=2, eps=_TINY)
        cosines = torch.bmm(directions, directions.transpose(1, 2))
        adjacency = F.threshold(cosines, self.threshold, 0.0) * syntax.same_sentence
        for layer in self.layers:
            x = layer(x, adjacency)
        return x
