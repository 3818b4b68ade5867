"""The TASCI network in PyTorch, and its way to and from a model folder. Needs the `train` extra."""

from importlib.util import find_spec

if not all(map(find_spec, ("torch", "transformers", "onnx", "onnxscript"))):
    raise ImportError('Training needs the "train" extra. In the tasci checkout, run: pip install ".[train]"')
