"""Between the PyTorch network and a model folder with its int8 ONNX graph."""

import copy
import logging
import warnings
from dataclasses import replace
from pathlib import Path

import onnx
import onnxscript.optimizer
import torch
from onnxscript import ir
from torch import Tensor, nn

from tasci.errors import ModelError
from tasci.model.folder import PACKAGED_MODEL, StoredModel
from tasci.model.inputs import Inputs
from tasci.model.scores import Scores
from tasci.network.encoder import encode_alone
from tasci.network.int8 import dequantise, swap_layers
from tasci.network.intent import Reading
from tasci.network.model import TorchModel
from tasci.network.tasci import Layout, TasciNetwork
from tasci.text.words import find_words

_OPSET = 23


class _OneWindow(nn.Module):
    """The network for a single window, with no padding and no masks.

    Dynamic int8 takes its scale from all that it is given, so only a window on its own gets labels
    that do not depend on its neighbours in a batch.
    """

    def __init__(self, network: TasciNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        token_ids: Tensor,
        token_words: Tensor,
        features: Tensor,
        graph: Tensor,
        previous: Tensor,
        has_previous: Tensor,
    ) -> tuple[Tensor, ...]:
        encoded = encode_alone(self.network.encoder, token_ids)
        tokens = encoded.last_hidden_state.squeeze(0)
        layout = Layout(
            mask=torch.ones(1, features.shape[0], dtype=torch.bool),
            by_sentence=lambda words: words[None],
            by_word=lambda sentences: sentences,
            previous=lambda _: Reading(previous, has_previous[None]),
        )
        outputs = self.network.heads(tokens, tokens[:1], token_ids, token_words, features, graph, layout)
        *by_word, links, intent = outputs.logits.probabilities()
        return (
            *by_word,
            links.squeeze(0),
            intent.squeeze(0),
            outputs.reading,
            outputs.word_states,
            outputs.context_attention,
            *encoded.attentions,
        )


def exported(model: TorchModel) -> StoredModel:
    """The model in the form that runs without PyTorch."""
    try:
        return StoredModel(model.network.config, model.vocabulary, _graph(model))
    except torch.onnx.OnnxExporterError as error:
        kind, cause = model.network.encoder.config.model_type, str(error.__cause__).partition("\n")[0]
        raise ModelError(f"PyTorch cannot export an encoder of the type {kind!r} to ONNX ({cause})") from error


def save(model: TorchModel, folder: Path) -> None:
    exported(model).write(folder)


def restore(folder: Path = PACKAGED_MODEL) -> TorchModel:
    """Load a model folder into PyTorch, from the weights in its ONNX graph."""
    stored = StoredModel.read(folder)
    model = TorchModel.untrained(stored.config, stored.vocabulary)
    weights = dequantise(
        {
            tensor.name.removeprefix("network."): torch.tensor(onnx.numpy_helper.to_array(tensor))
            for tensor in onnx.load_model_from_string(stored.graph).graph.initializer
        }
    )
    if missing := model.network.load_state_dict(weights, strict=False).missing_keys:
        raise ModelError(f"{folder} cannot be loaded into PyTorch: it has no weights for {missing[0]}")
    model.network.eval()
    return replace(model, is_restored=True)


def _graph(model: TorchModel) -> bytes:
    network = copy.deepcopy(model.network).cpu().eval()
    # Restored weights start exactly on int8's steps, and fine-tuning moves most by less than half a step.
    # Rounding to the nearest would put those back, and undo much of what was learned.
    swap_layers(network, torch.Generator().manual_seed(0) if model.is_restored else None)
    sample = "An example for the exporter to trace."
    inputs = tuple(map(torch.from_numpy, model.vocabulary.encode(sample, find_words(sample))))
    context = (torch.zeros(1, 3, network.config.intent_width), torch.ones(1, dtype=torch.bool))
    layers = range(network.encoder.config.num_hidden_layers)
    tokens, words = {0: "tokens"}, {0: "words"}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it warns that torchvision is not installed
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _OneWindow(network).eval(),
            inputs + context,
            input_names=[*Inputs._fields, "previous", "has_previous"],
            output_names=[
                *Scores._fields,
                "reading",
                "word_states",
                "context_attention",
                *(f"attention_{layer}" for layer in layers),
            ],
            dynamic_shapes=(tokens, tokens, words, words, {1: "previous_words"}, None),
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    _simplify(program.model)
    return program.model_proto.SerializeToString()


def _simplify(model: ir.Model) -> None:
    """Optimise the graph but leave each weight under its own name, and drop the exporter's source paths."""
    graph = model.graph
    # The optimiser neither folds nor merges a weight that is also an input.
    weights = list(graph.initializers.values())
    graph.inputs.extend(weights)
    logging.getLogger("onnx_ir.passes.common.initializer_deduplication").setLevel(logging.ERROR)  # it warns of each
    onnxscript.optimizer.optimize(model)
    del graph.inputs[-len(weights) :]
    values = [*graph.inputs, *weights, *(value for node in graph for value in node.outputs)]
    annotated: list[ir.Model | ir.Graph | ir.Node | ir.Value] = [model, graph, *graph, *values]
    for item in annotated:
        item.metadata_props.clear()
