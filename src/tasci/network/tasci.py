"""The TASCI network: one encoder pass, then every head."""

from collections.abc import Callable
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel

from tasci.model.config import ModelConfig
from tasci.model.inputs import FEATURE_COUNT
from tasci.model.scores import TAG_COUNT
from tasci.network.batch import NO_SENTENCE, Batch
from tasci.network.encoder import encode_batch
from tasci.network.graph_attention import GraphAttention
from tasci.network.intent import IntentModule, Reading

_LINK_WIDTH = 64
_LINK_REACH = 20


class Logits(NamedTuple):
    """`Scores` before the softmax, for many sentences. A part that is switched off gives zeros."""

    terms: Tensor  # [words, classes], as are the next four
    opinions: Tensor
    implicit: Tensor
    polarity: Tensor
    category: Tensor
    links: Tensor  # [sentences, most words, most words]
    intent: Tensor  # [sentences, intents]

    def probabilities(self) -> list[Tensor]:
        return [
            logits.float().sigmoid() if name == "links" else logits.float().softmax(-1)
            for name, logits in zip(self._fields, self, strict=True)
        ]


class Layout(NamedTuple):
    """How a flat list of words falls into sentences, and what precedes each sentence."""

    mask: Tensor  # [sentences, most words]
    by_sentence: Callable[[Tensor], Tensor]  # [words, n] to [sentences, most words, n]
    by_word: Callable[[Tensor], Tensor]  # [sentences, n] to [words, n]
    previous: Callable[[Reading], Reading]


class Outputs(NamedTuple):
    logits: Logits
    word_states: Tensor  # [words, width]
    reading: Tensor  # the intent module's states, which are the next sentence's context
    context_attention: Tensor  # [sentences, words, previous words]


class OpinionLinks(nn.Module):
    """Scores each pair of words as a term and an opinion about it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.roles = nn.Linear(width, 2 * _LINK_WIDTH)
        self.distance = nn.Parameter(torch.zeros(2 * _LINK_REACH + 1, 1))

    def forward(self, states: Tensor, layout: Layout) -> Tensor:
        as_term, as_opinion = layout.by_sentence(self.roles(states)).split(_LINK_WIDTH, -1)
        place = torch.arange(as_term.shape[1], device=states.device)
        distance = (place - place[:, None]).clamp(-_LINK_REACH, _LINK_REACH) + _LINK_REACH
        affinity = as_term @ as_opinion.transpose(1, 2) * _LINK_WIDTH**-0.5
        return affinity + functional.embedding(distance, self.distance).squeeze(-1)


class TasciNetwork(nn.Module):
    """Serves teachers, students and ablations alike: `config.parts` says which parts exist."""

    def __init__(self, config: ModelConfig, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.config = config
        self.encoder = encoder
        parts, labels, width = config.parts, config.labels, encoder.config.hidden_size
        embedding_width = cast(nn.Embedding, encoder.get_input_embeddings()).embedding_dim

        self.features = nn.Linear(FEATURE_COUNT, width) if parts.sentiment_features else None
        self.graph_attention = GraphAttention(width) if parts.graph_attention else None
        self.aspect_vector = nn.Linear(config.vector_width or embedding_width, width) if parts.aspect_vector else None
        self.intent = (
            IntentModule(width, config.intent_width, len(labels.intents), context=parts.context)
            if parts.intent
            else None
        )
        self.terms = nn.Linear(width, TAG_COUNT) if parts.tagger else None
        self.opinions = nn.Linear(width, TAG_COUNT) if parts.opinions else None
        self.links = OpinionLinks(width) if parts.opinions else None
        self.implicit = nn.Linear(width, 2) if parts.implicit else None
        self.category = nn.Linear(width, len(labels.categories)) if parts.category else None
        self.polarity = nn.Linear(width, len(labels.polarities))

    def forward(self, batch: Batch) -> Outputs:
        """Score a packed batch."""
        tokens = encode_batch(self.encoder, batch)
        return self.heads(
            tokens,
            tokens[batch.openings],
            batch.token_ids.flatten(),
            batch.token_words,
            batch.features,
            batch.graph,
            _packed_layout(batch),
        )

    def heads(
        self,
        tokens: Tensor,
        summary: Tensor,
        token_ids: Tensor,
        token_words: Tensor,
        features: Tensor,
        graph: Tensor,
        layout: Layout,
    ) -> Outputs:
        """Everything after the encoder, from its states for each token and for each sentence as a whole."""
        spelling = (torch.arange(features.shape[0], device=tokens.device)[:, None] == token_words).float()
        mean_of_tokens = spelling / spelling.sum(1, keepdim=True)
        encoded = states = mean_of_tokens @ tokens
        if self.config.vector_width:
            features, vectors = features.split([FEATURE_COUNT, self.config.vector_width], 1)
        elif self.aspect_vector:
            vectors = mean_of_tokens @ self.encoder.get_input_embeddings()(token_ids)
        if self.features:
            states = states + self.features(features)
        if self.graph_attention:
            states = self.graph_attention(states, graph)

        aspect = states
        if self.aspect_vector:
            aspect = aspect + self.aspect_vector(vectors)

        labels = self.config.labels
        unused = layout.by_sentence(states[:, :1]) * 0
        if self.intent:
            current = self.intent.read(layout.by_sentence(self.intent.narrow(encoded)), layout.mask)
            intent, intent_vector, attention = self.intent(current, layout.previous(current), summary)
            polarity, reading = self.polarity(aspect + layout.by_word(intent_vector)), current.states
        else:
            intent, attention = summary.new_zeros(summary.shape[0], len(labels.intents)), unused
            polarity, reading = self.polarity(aspect), unused.expand(-1, -1, self.config.intent_width)

        def scored(head: nn.Module | None, source: Tensor, classes: int) -> Tensor:
            return head(source) if head else source.new_zeros(source.shape[0], classes)

        logits = Logits(
            scored(self.terms, states, TAG_COUNT),
            scored(self.opinions, states, TAG_COUNT),
            scored(self.implicit, states, 2),
            polarity,
            scored(self.category, aspect, len(labels.categories)),
            self.links(states, layout) if self.links else unused + unused.transpose(1, 2),
            intent,
        )
        return Outputs(logits, aspect, reading, attention)


def _packed_layout(batch: Batch) -> Layout:
    mask = batch.word_mask

    def by_sentence(words: Tensor) -> Tensor:
        return words.new_zeros(*mask.shape, words.shape[-1]).index_put((mask,), words)

    def previous(current: Reading) -> Reading:
        exists = (batch.previous != NO_SENTENCE)[:, None]
        return Reading(current.states[batch.previous], mask[batch.previous] & exists)

    return Layout(mask, by_sentence, lambda sentences: sentences.repeat_interleave(mask.sum(1), 0), previous)
