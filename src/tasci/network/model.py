"""A network with its vocabulary: what training works on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from tasci.model.config import Labels, ModelConfig, Parts
from tasci.model.inputs import Vocabulary
from tasci.network.tasci import TasciNetwork

# On sentences this short, plain attention trains faster than the fused kernel.
_LOADING: dict[str, Any] = {"attn_implementation": "eager", "dtype": "float32"}


@dataclass(frozen=True)
class TorchModel:
    network: TasciNetwork
    vocabulary: Vocabulary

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
        encoder = _without_pooler(AutoModel.from_pretrained(name, **_LOADING, **encoder_settings))
        stored = {key: value for key, value in encoder.config.to_dict().items() if not key.startswith("_")}
        config = ModelConfig(stored, labels or Labels(), parts or Parts())
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
        return cls(TasciNetwork(config, encoder), Vocabulary(tokenizer, lexicon))

    @classmethod
    def untrained(cls, config: ModelConfig, vocabulary: Vocabulary) -> "TorchModel":
        """Build the network that a configuration describes, with random weights and no download."""
        encoder = _without_pooler(AutoModel.from_config(AutoConfig.for_model(**config.encoder), **_LOADING))
        return cls(TasciNetwork(config, encoder), vocabulary)


def _without_pooler(encoder: PreTrainedModel) -> PreTrainedModel:
    """No head reads the pooler, so its weights would be stored for nothing."""
    encoder.register_module("pooler", None)
    return encoder
