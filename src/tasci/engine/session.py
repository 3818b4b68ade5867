"""The one place that talks to ONNX Runtime."""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import onnxruntime

from tasci.errors import InputError, ModelError
from tasci.model.folder import StoredModel
from tasci.model.inputs import Inputs

_YES, _NO = np.array([True]), np.array([False])
_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def _providers(device: str) -> list[str]:
    if device == "cpu":
        return [_CPU]
    if device != "cuda":
        raise InputError(f"The device is 'cpu' or 'cuda', not {device!r}")
    if _CUDA not in onnxruntime.get_available_providers():
        raise ModelError(
            "This build of ONNX Runtime cannot use CUDA. Run: pip uninstall onnxruntime, and then "
            'pip install "onnxruntime-gpu[cuda,cudnn]"'
        )
    onnxruntime.preload_dlls()  # finds the CUDA libraries that pip installed
    return [_CUDA, _CPU]


def open_graph(graph: bytes, device: str) -> onnxruntime.InferenceSession:
    providers = _providers(device)
    onnxruntime.disable_telemetry_events()  # for a program that imported ONNX Runtime first
    options = onnxruntime.SessionOptions()
    # A sentence is too small to split between cores, so each thread takes whole sentences.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Patterns are planned and kept per input shape, and here nearly every shape is new.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    try:
        # The fused add-and-normalise kernel is several times slower on a CPU than the two apart.
        session = onnxruntime.InferenceSession(graph, options, providers, disabled_optimizers=["SkipLayerNormFusion"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise ModelError(f"ONNX Runtime cannot load the model: {' '.join(str(error).split())}") from error
    if session.get_providers()[0] != providers[0]:  # ONNX Runtime falls back to the CPU by itself
        raise ModelError("CUDA did not start: there is no GPU, or its driver or libraries do not fit ONNX Runtime")
    session.disable_fallback()
    return session


class Session:
    """Runs a model's graph on one window at a time. Any number of threads may share it."""

    def __init__(self, model: StoredModel, device: str) -> None:
        self._session = open_graph(model.graph, device)
        self._run = self._session.run
        self._no_reading = np.zeros((1, 1, model.config.intent_width), np.float32)
        widths = {output.name: output.shape[-1] for output in self._session.get_outputs()}
        labels = model.config.labels
        classes = {"polarity": labels.polarities, "category": labels.categories, "intent": labels.intents}
        for head, names in classes.items():
            if widths[head] != len(names):
                raise ModelError(f"The model is damaged: it has {widths[head]} {head} classes but {len(names)} names")
        self.attention_outputs = [name for name in widths if name.startswith("attention_")]

    def run(self, outputs: Sequence[str], inputs: Inputs, previous: np.ndarray | None) -> list[np.ndarray]:
        """Compute the named outputs. `previous` is the `reading` output of the window before."""
        feed = inputs._asdict()
        feed["previous"], feed["has_previous"] = (self._no_reading, _NO) if previous is None else (previous, _YES)
        return self._run(outputs, feed)

    def through(self, runner: Callable[[Callable[[], Any]], Any]) -> "Session":
        handing_over = copy.copy(self)
        handing_over._run = lambda *arguments: runner(partial(self._run, *arguments))
        return handing_over
