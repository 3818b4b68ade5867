"""A network with its vocabulary: what training works on."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import torch

from tasci.model.config import Labels, ModelConfig, Parts
from tasci.model.inputs import Vocabulary
from tasci.model.vectors import WordVectors
from tasci.network.encoder import pretrained_encoder, untrained_encoder
from tasci.network.tasci import TasciNetwork

# The layers that have a row of weights for each name.
CLASSIFIERS = {"polarity": "polarities", "category": "categories", "intent.classifier": "intents"}


@dataclass(frozen=True)
class TorchModel:
    network: TasciNetwork
    vocabulary: Vocabulary
    is_restored: bool = False  # its weights came from an int8 graph

    @classmethod
    def from_encoder(
        cls,
        name: str,
        lexicon: Mapping[str, float],
        *,
        parts: Parts | None = None,
        labels: Labels | None = None,
        **encoder_settings: Any,
    ) -> "TorchModel":
        """Put new heads on a Hugging Face encoder, which is downloaded unless `name` is a folder.

        `encoder_settings` override its configuration: `num_hidden_layers=6` keeps the lowest six layers.
        """
        encoder, tokenizer = pretrained_encoder(name, **encoder_settings)
        stored = {key: value for key, value in encoder.config.to_dict().items() if not key.startswith("_")}
        config = ModelConfig(stored, labels or Labels(), parts or Parts())
        return cls(TasciNetwork(config, encoder), Vocabulary(tokenizer, lexicon))

    @classmethod
    def untrained(cls, config: ModelConfig, vocabulary: Vocabulary) -> "TorchModel":
        """Build the network that a configuration describes, with random weights and no download."""
        return cls(TasciNetwork(config, untrained_encoder(config.encoder)), vocabulary)

    def adapted(
        self, *, labels: Labels | None = None, parts: Parts | None = None, vectors: WordVectors | None = None
    ) -> "TorchModel":
        """A copy with other names, parts or word vectors. It keeps every weight that still has its meaning."""
        old, vocabulary = self.network.config, self.vocabulary
        config = replace(old, labels=labels or old.labels, parts=parts or old.parts)
        if vectors:
            config = replace(config, vector_width=vectors.width)
            vocabulary = Vocabulary(vocabulary.tokenizer, vocabulary.lexicon, vectors)
        network = TasciNetwork(config, copy.deepcopy(self.network.encoder).cpu())
        weights, fresh = self.network.state_dict(), network.state_dict()
        for name in weights.keys() & fresh.keys():
            if kind := CLASSIFIERS.get(name.rpartition(".")[0]):
                before, after = getattr(old.labels, kind), getattr(config.labels, kind)
                for label in set(before) & set(after):
                    fresh[name][after.index(label)] = weights[name][before.index(label)]
            elif vectors and name == "aspect_vector.weight":
                torch.nn.init.zeros_(fresh[name])  # so that the trained heads get no noise
            else:
                fresh[name].copy_(weights[name])
        return replace(self, network=network, vocabulary=vocabulary)
