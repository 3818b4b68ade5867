"""TASCI's intent module: a GRU over the sentence, with attention over the one before."""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class Reading(NamedTuple):
    """The GRU's states for some sentences, and which of them are words and not padding."""

    states: Tensor  # [sentences, words, width]
    mask: Tensor  # [sentences, words]


class IntentModule(nn.Module):
    def __init__(self, encoder_width: int, width: int, intent_count: int, *, context: bool) -> None:
        super().__init__()
        self.context = context
        self.narrow = nn.Linear(encoder_width, width)
        self.reader = nn.GRU(width, width, batch_first=True)
        self.no_context = nn.Parameter(torch.zeros(width))
        self.combine = nn.Linear(2 * width, width)
        self.decoder_input = nn.Linear(encoder_width, width)
        self.decoder = nn.GRUCell(width, width)
        self.classifier = nn.Linear(width, intent_count)
        self.widen = nn.Linear(width, encoder_width)

    def read(self, narrowed: Tensor, mask: Tensor) -> Reading:
        """Run the GRU over word states that have been through `narrow`."""
        with torch.autocast(narrowed.device.type, enabled=False):  # a long recurrence needs full precision
            return Reading(self.reader(narrowed.float())[0], mask)

    def forward(self, current: Reading, previous: Reading, summary: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the intent's logits, the intent vector, and each word's attention over the previous sentence.

        A sentence with none before it has a `previous` that is all padding. `summary`, the encoder's
        state for the whole sentence, is what the decoder's one step takes as input.
        """
        affinity = current.states @ previous.states.transpose(1, 2)
        attention = affinity.masked_fill(~previous.mask[:, None], -1e4).softmax(-1)
        is_word = current.mask[..., None].to(attention.dtype)
        context = (attention @ previous.states * is_word).sum(1) / is_word.sum(1)
        if self.context:
            context = torch.where(previous.mask[:, :1], context, self.no_context)
        else:
            context = self.no_context.expand_as(context)

        is_last = is_word - torch.cat([is_word[:, 1:], torch.zeros_like(is_word[:, :1])], 1)
        last_state = (current.states * is_last).sum(1)
        combined = torch.tanh(self.combine(torch.cat([context, last_state], -1)))
        state = self.decoder(self.decoder_input(summary).float(), combined.float())
        return self.classifier(state), self.widen(state), attention
