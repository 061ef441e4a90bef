"""Graph convolution over document, sentence and mention nodes, with a weight for each kind of edge."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...encoder.layers import Dropout
from ...encoder.linear import Linear
from ...records.network.nodes import SENTENCE, VIRTUAL, Nodes
from .settings import IatrfSettings

EDGE_KINDS = ("sentence_sentence", "sentence_mention", "same_sentence", "same_entity", "document")


class HeterogeneousGraph(nn.Module):
    def __init__(self, settings: IatrfSettings):
        super().__init__()
        width = settings.width
        self.kinds = [kind for kind in EDGE_KINDS if getattr(settings, f"{kind}_edges")]
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(
            nn.Sequential(Linear((1 + len(self.kinds)) * width, width), nn.ReLU(), Dropout())
            for _ in range(settings.graph_depth)
        )
        self.project = Linear((1 + settings.graph_depth) * width, width)

    def forward(self, x: Tensor, nodes: Nodes) -> Tensor:
        """x: (windows, nodes, width)."""
        edges = edges_of(nodes)
        size = x.shape[1]
        itself = torch.eye(size, dtype=torch.bool, device=x.device).expand(len(x), -1, -1)
        adjacency = torch.stack([itself, *(edges[kind] for kind in self.kinds)], 2)
        adjacency[:, :, 1:].diagonal(dim1=1, dim2=3).zero_()
        # Few pairs have an edge, so a node's neighbours of each kind are averaged as a bag.
        bags, neighbours = adjacency.flatten(0, 2).nonzero().unbind(1)
        counts = bags.bincount(minlength=adjacency.shape[:3].numel())
        rows = neighbours + bags // adjacency.shape[1:3].numel() * size
        offsets, weights = counts.cumsum(0) - counts, 1 / counts[bags]
        states = [self.norm(x)]
        for layer in self.layers:
            means = F.embedding_bag(rows, states[-1].flatten(0, 1), offsets, mode="sum", per_sample_weights=weights)
            states.append(layer(means.view(*x.shape[:2], -1)))
        return self.project(torch.cat(states, 2))


def edges_of(nodes: Nodes) -> dict[str, Tensor]:
    """(windows, nodes, nodes) booleans for each kind."""

    def between(these: Tensor, those: Tensor) -> Tensor:
        edges = these[:, :, None] & those[:, None, :]
        return edges | edges.mT

    sentence, mention = nodes.kind == SENTENCE, nodes.is_mention
    together = nodes.sentence[:, :, None] == nodes.sentence[:, None, :]
    mentions = between(mention, mention)
    return {
        "sentence_sentence": between(sentence, sentence),
        "sentence_mention": between(sentence, mention) & together,
        "same_sentence": mentions & together,
        "same_entity": mentions & (nodes.entity[:, :, None] == nodes.entity[:, None, :]),
        "document": between((nodes.kind == VIRTUAL) & (nodes.entity == 0), nodes.present),
    }
