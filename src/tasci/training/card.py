"""The card of a model that `tasci train` has made."""

from collections.abc import Mapping
from importlib.metadata import version

import tasci
from tasci.corpus.names import NAMED_LAYERS
from tasci.evaluation.evaluate import Evaluation, predicted_layers
from tasci.evaluation.summary import comparison_rows, markdown_table
from tasci.model.config import ModelConfig


def model_card(config: ModelConfig, facts: Mapping[str, str], before: Evaluation | None, after: Evaluation) -> str:
    """`facts` say how it was trained. The card names files, but holds none of their text."""
    layers = predicted_layers(config.parts)
    names = {
        kind.capitalize(): ", ".join(getattr(config.labels, kind))
        for layer, kind in NAMED_LAYERS.items()
        if layer in layers
    }
    releases = ", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "onnxruntime"))
    history = {**facts, "Made with": f"tasci {tasci.__version__}, {releases}"}
    return f"""\
# A tasci model

A TASCI network for English feedback, in int8 ONNX. It predicts: {layers.listed()}.
Open it with `tasci.load(FOLDER)` or `tasci analyze --model FOLDER`.

## Scores

On {after.sentences:,} held-out sentences, in percent, with 95% intervals. Spans must match to the character.

{markdown_table(comparison_rows(before, after))}

## Labels

{markdown_table([["Layer", "Names"], *map(list, names.items())])}

## Training

{markdown_table([["What", "Value"], *map(list, history.items())])}

## Limits

- The scores hold for text like the held-out sentences, and are as right as their labels.
- The licences of the starting model and of the data apply to this model.
- Confidence is not calibrated.
"""
