"""A graph attention layer (Veličković et al., 2018) over words."""

from torch import Tensor, nn
from torch.nn import functional

from tasci.model.inputs import NO_WORD


class GraphAttention(nn.Module):
    """Mixes into each word's state those of its neighbours in any graph."""

    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.message = nn.Linear(width, width)
        self.affinity = nn.Linear(width, 2 * heads)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, graph: Tensor) -> Tensor:
        """`states` is [words, width]; `graph` lists each word's neighbours, padded with NO_WORD."""
        messages = self.message(states)
        as_receiver, as_sender = self.affinity(messages).split(self.heads, -1)
        neighbours = graph.clamp(min=0)
        logits = functional.leaky_relu(as_receiver[:, None] + functional.embedding(neighbours, as_sender), 0.2)
        weights = logits.masked_fill((graph == NO_WORD)[..., None], -1e4).softmax(1)
        received = functional.embedding(neighbours, messages).unflatten(-1, (self.heads, -1))
        mixed = (weights[..., None].to(received.dtype) * received).sum(1).flatten(1)
        return self.norm(states + functional.elu(mixed))
