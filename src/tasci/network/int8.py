"""Stand-ins for PyTorch's layers that export as ONNX Runtime's fast operators, and the way back.

Each keeps its weights under the original layer's name. That is what lets one ONNX file serve both
for inference and as the starting point of fine-tuning.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.onnx import ops

# Smaller layers cost next to nothing, and they make the final decisions, so they keep full precision.
_SMALLEST_QUANTISED = 32_768
# x86 processors without VNNI add two products in 16 bits, which weights beyond 64 could overflow.
_LINEAR_RANGE = 64
_EMBEDDING_RANGE = 127
_PLAIN_ATTENTION = ("BertSelfAttention", "RobertaSelfAttention")


def _quantise(weight: Tensor, largest: int, dice: torch.Generator | None) -> tuple[Tensor, Tensor]:
    """Symmetric int8, with one scale to a row. With `dice`, each weight rounds up or down by chance, without bias."""
    scale = weight.detach().abs().amax(1).clamp(min=1e-12) / largest
    steps = weight.detach() / scale[:, None]
    rounded = steps.round() if dice is None else (steps + torch.rand(steps.shape, generator=dice)).floor()
    return rounded.clamp(-largest, largest).to(torch.int8), scale


class _Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear, dice: torch.Generator | None) -> None:
        super().__init__()
        rows, scale = _quantise(layer.weight, _LINEAR_RANGE, dice)
        self.int8_columns, self.scale, self.bias = (
            nn.Buffer(rows.T.contiguous()),
            nn.Buffer(scale),
            layer.bias,
        )

    def forward(self, states: Tensor) -> Tensor:
        return _int8_product(states, self.int8_columns, self.scale, self.bias)


def _int8_product(states: Tensor, columns: Tensor, scale: Tensor, bias: Tensor | None) -> Tensor:
    return ops.symbolic(
        "com.microsoft::DynamicQuantizeMatMul",
        (states, columns, scale, None, bias),
        dtype=states.dtype,
        shape=(*states.shape[:-1], scale.shape[0]),
        version=1,
    )


def _attend(layer: Any, states: Tensor, **_: Any) -> tuple[Tensor, Tensor]:
    """BERT's self-attention, unmasked, in few operators. ONNX Runtime joins the three weights as it loads them."""
    weights = zip(
        *((part.int8_columns, part.scale, part.bias) for part in (layer.query, layer.key, layer.value)), strict=True
    )
    projected = _int8_product(states, *(torch.cat(parts, -1) for parts in weights))
    heads = layer.num_attention_heads
    # The operator could give the weights themselves, but its CUDA kernel gives only what comes before the softmax.
    mixed, _key, _value, affinity = ops.attention(
        *projected.split(layer.all_head_size, -1), q_num_heads=heads, kv_num_heads=heads, qk_matmul_output_mode=0
    )
    return mixed, affinity.softmax(-1)


class _Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding, dice: torch.Generator | None) -> None:
        super().__init__()
        rows, scale = _quantise(layer.weight, _EMBEDDING_RANGE, dice)
        self.int8_rows, self.scale = nn.Buffer(rows), nn.Buffer(scale[:, None])

    @property
    def weight(self) -> Tensor:
        """DeBERTa reads its table of relative positions whole."""
        return self.int8_rows.float() * self.scale

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.int8_rows).float() * nn.functional.embedding(ids, self.scale)


class _OnnxGru(nn.Module):
    """One GRU operator, where tracing would unroll the recurrence for a fixed length."""

    def __init__(self, layer: nn.GRU) -> None:
        super().__init__()
        self.width = layer.hidden_size
        self.weight_ih_l0, self.weight_hh_l0 = layer.weight_ih_l0, layer.weight_hh_l0
        self.bias_ih_l0, self.bias_hh_l0 = layer.bias_ih_l0, layer.bias_hh_l0

    def forward(self, sentences: Tensor) -> tuple[Tensor, None]:
        def in_onnx_order(gates: Tensor) -> Tensor:
            reset, update, new = gates.split(self.width)
            return torch.cat([update, reset, new])[None]

        inputs, hidden, *biases = map(in_onnx_order, self.parameters())
        states = ops.symbolic(
            "GRU",
            (sentences.transpose(0, 1), inputs, hidden, torch.cat(biases, 1)),
            {"hidden_size": self.width, "linear_before_reset": 1},
            dtype=sentences.dtype,
            shape=(sentences.shape[1], 1, sentences.shape[0], self.width),
        )
        return states.squeeze(1).transpose(0, 1), None


def swap_layers(module: nn.Module, dice: torch.Generator | None = None) -> None:
    """Replace layers in place. The module can then be exported but no longer run."""
    for name, child in module.named_children():
        if isinstance(child, nn.GRU):
            setattr(module, name, _OnnxGru(child))
        elif isinstance(child, nn.Linear) and child.weight.numel() >= _SMALLEST_QUANTISED:
            setattr(module, name, _Int8Linear(child, dice))
        elif isinstance(child, nn.Embedding) and child.weight.numel() >= _SMALLEST_QUANTISED:
            setattr(module, name, _Int8Embedding(child, dice))
        else:
            swap_layers(child, dice)
            if type(child).__name__ in _PLAIN_ATTENTION and isinstance(child.query, _Int8Linear):
                child.forward = partial(_attend, child)


def dequantise(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Add the float weights, under their original names, of the layers that were stored in int8."""
    weights = dict(stored)
    for name, tensor in stored.items():
        layer, _, kind = name.rpartition(".")
        if kind in ("int8_rows", "int8_columns"):
            scaled = tensor * stored[f"{layer}.scale"]
            weights[f"{layer}.weight"] = scaled if kind == "int8_rows" else scaled.T
    return weights
