"""Loading and running a Hugging Face encoder."""

from typing import Any

import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from tasci.errors import ModelError
from tasci.model.inputs import MOST_TOKENS
from tasci.network.batch import NO_SENTENCE, Batch

# On sentences this short, plain attention trains faster than the fused kernel.
_LOADING: dict[str, Any] = {"attn_implementation": "eager", "dtype": "float32"}
# These take explicit positions and a full mask, so several sentences can share a row.
_PACKABLE = ("bert", "roberta", "xlm-roberta")


def pretrained_encoder(name: str, **settings: Any) -> tuple[PreTrainedModel, str]:
    """An encoder and its tokenizer as JSON. Only safetensors weights are read, since the others are pickles."""
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False, **settings)
        if config.is_encoder_decoder or getattr(config, "max_position_embeddings", MOST_TOKENS) < MOST_TOKENS:
            raise ValueError(f"it must be an encoder alone, like BERT, with at least {MOST_TOKENS} positions")
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        if len(tokenizer("").input_ids) != 2:
            raise ValueError("it must be an encoder, like BERT, whose tokenizer marks the start and the end of a text")
        encoder = AutoModel.from_pretrained(
            name, config=config, use_safetensors=True, trust_remote_code=False, **_LOADING
        )
        return _without_pooler(encoder), tokenizer.backend_tokenizer.to_str()
    except (OSError, ValueError, ImportError, AttributeError) as error:
        raise ModelError(f"Cannot load the encoder {name}: {' '.join(str(error).split())}") from error


def untrained_encoder(config: dict[str, Any]) -> PreTrainedModel:
    return _without_pooler(AutoModel.from_config(AutoConfig.for_model(**config), **_LOADING))


def _without_pooler(encoder: PreTrainedModel) -> PreTrainedModel:
    """No head reads the pooler, so its weights would be stored for nothing."""
    encoder.register_module("pooler", None)
    return encoder


def can_pack(encoder: PreTrainedModel) -> bool:
    return encoder.config.model_type in _PACKABLE


def encode_alone(encoder: PreTrainedModel, token_ids: Tensor) -> Any:
    """The output for one sentence, with its attention."""
    positions = _positions(encoder, torch.arange(token_ids.shape[0])[None])
    return encoder(input_ids=token_ids[None], output_attentions=True, **positions)


def encode_batch(encoder: PreTrainedModel, batch: Batch) -> Tensor:
    """The states of a batch's [rows * tokens], each token having seen its own sentence only."""
    if positions := _positions(encoder, batch.positions):
        same_sentence = batch.token_sentences[:, None, :, None] == batch.token_sentences[:, None, None, :]
        mask = torch.where(same_sentence, 0.0, -1e4)
        return encoder(input_ids=batch.token_ids, attention_mask=mask, **positions).last_hidden_state.flatten(0, 1)

    # Every encoder can take a padded row for each sentence.
    is_token = batch.token_sentences != NO_SENTENCE
    places = batch.token_sentences[is_token], batch.positions[is_token]
    blank = batch.token_ids.new_zeros(len(batch.openings), int(batch.positions.max()) + 1)
    token_ids = (blank + (encoder.config.pad_token_id or 0)).index_put(places, batch.token_ids[is_token])
    mask = blank.index_put(places, blank.new_ones(()))
    states = encoder(input_ids=token_ids, attention_mask=mask).last_hidden_state
    return states[batch.token_sentences, batch.positions].flatten(0, 1)


def _positions(encoder: PreTrainedModel, positions: Tensor) -> dict[str, Tensor]:
    """`positions` count from 0, where RoBERTa and its kin start past the padding token."""
    if not can_pack(encoder):
        return {}
    return {"position_ids": positions + getattr(encoder.embeddings, "padding_idx", -1) + 1}
