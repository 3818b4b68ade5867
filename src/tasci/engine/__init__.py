"""Analysing text with a model folder, on ONNX Runtime and without PyTorch."""

import os

# ONNX Runtime's builds report usage over the network unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
