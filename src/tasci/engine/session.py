"""The one place that talks to ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from tasci.errors import ModelError
from tasci.model.folder import StoredModel
from tasci.model.inputs import Inputs

_YES, _NO = np.array([True]), np.array([False])


class Session:
    """Runs a model's graph on one window at a time. Any number of threads may share it."""

    def __init__(self, model: StoredModel) -> None:
        onnxruntime.disable_telemetry_events()  # for a program that imported ONNX Runtime first
        options = onnxruntime.SessionOptions()
        # A sentence is too small to split between cores, so each thread takes whole sentences.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # Patterns are planned and kept per input shape, and here nearly every shape is new.
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        try:
            # The fused add-and-normalise kernel is several times slower on a CPU than the two apart.
            self._session = onnxruntime.InferenceSession(
                model.graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
            )
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise ModelError(f"ONNX Runtime cannot load the model: {' '.join(str(error).split())}") from error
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
        return self._session.run(outputs, feed)
