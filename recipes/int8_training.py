"""Training an encoder with int8 products, which a processor with VNNI computes about four times as fast as fp32's.

Weights and their updates stay in fp32. The student also learns to bear the rounding that it will meet once exported.
"""

from typing import Any

import torch
from torch import Tensor, nn

from tasci.training.hardware import best_device, has_bf16

_RANGE = 127


@torch.compile(dynamic=True)
def _rounded(values: Tensor, along: int, times: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """A matrix in int8, with one scale for all the values `along` an axis."""
    values = values if times is None else values * times
    scale = values.abs().amax(along, keepdim=True).clamp(min=1e-20) / _RANGE
    return (values * (1 / scale)).round().to(torch.int8), scale


@torch.compile(dynamic=True)
def _scaled(product: Tensor, by_row: Tensor, by_column: Tensor | None = None, bias: Tensor | None = None) -> Tensor:
    result = product * by_row if by_column is None else product * by_row * by_column
    return result if bias is None else result + bias


class _Product(torch.autograd.Function):
    """A scale can be taken out of a product only if it is the same along the axis that is summed."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        (rows, row_scale), (units, unit_scale) = _rounded(states.detach(), 1), _rounded(weight.detach(), 1)
        context.save_for_backward(states, units, unit_scale)
        return _scaled(torch._int_mm(rows, units.T), row_scale, unit_scale.T, bias.detach())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states, units, unit_scale = context.saved_tensors
        gradient = gradient.contiguous()
        rows, row_scale = _rounded(gradient, 1, unit_scale.T)
        (outputs, output_scale), (inputs, input_scale) = _rounded(gradient, 0), _rounded(states.detach(), 0)
        return (
            _scaled(torch._int_mm(rows, units), row_scale),
            _scaled(torch._int_mm(outputs.T, inputs), output_scale.T, input_scale),
            gradient.sum(0),
        )


class Int8Linear(nn.Linear):
    def forward(self, states: Tensor) -> Tensor:
        return _Product.apply(states.flatten(0, -2), self.weight, self.bias).unflatten(0, states.shape[:-1])


def compute_in_int8(encoder: nn.Module) -> None:
    """Only where it pays: a GPU and bf16 are fast as they are, and int8 without VNNI is slow."""
    device = best_device()
    if device.type != "cpu" or has_bf16(device) or not torch.cpu.get_capabilities().get("avx512_vnni"):
        return
    torch._dynamo.config.recompile_limit = 64  # a version for each axis, layout and mode
    for layer in encoder.modules():
        if type(layer) is nn.Linear:
            layer.__class__ = Int8Linear
