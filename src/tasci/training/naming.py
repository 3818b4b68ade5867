"""Which label names a newly trained model gets, and where its new classes start."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from tasci.corpus import LabelledSentence
from tasci.corpus.labelled import CONFLICT
from tasci.corpus.names import NAMED_LAYERS, names_used
from tasci.errors import InputError
from tasci.model.config import Labels
from tasci.network.model import CLASSIFIERS, TorchModel
from tasci.training.rehearsal import answered_examples


def choose_labels(
    sentences: Sequence[LabelledSentence], known: Labels, *, is_new_model: bool, is_corrected_output: bool
) -> Labels:
    """Data with a name of its own defines that layer's whole set, and so does any data for a new model.

    Corrected output adds to the model's names instead, since a sample lacks the rare ones.
    """
    labels = known
    for layer, kind in NAMED_LAYERS.items():
        used, names = names_used(sentences, layer), getattr(known, kind)
        del used[CONFLICT]
        # Rarest first: where a long sentence's windows disagree, the first intent wins.
        new = [name for name, _ in reversed(used.most_common()) if name not in names]
        if not used or not (new or is_new_model):
            continue
        adds = is_corrected_output and not is_new_model and 2 * sum(used[name] for name in new) < used.total()
        chosen = (*(name for name in names if adds or name in used), *new)
        if len(chosen) < 2:
            raise InputError(
                f"Every {layer.listed()} in the data is {chosen[0]!r}, and a model needs two or more to tell apart. "
                "Add examples, or leave it out with --layers"
            )
        labels = replace(labels, **{kind: chosen})
    return labels


def start_new_names(teacher: TorchModel, student: TorchModel, sentences: Sequence[LabelledSentence]) -> None:
    """Start each new class as the blend of old ones that the teacher sees in its examples.

    From random weights, a class with few examples never overtakes the confident one that it replaces.
    """
    old, new = teacher.network.config.labels, student.network.config.labels
    if old == new:
        return
    answered = list(zip(*answered_examples(teacher, student, sentences), strict=True))
    weights, fresh = teacher.network.state_dict(), student.network.state_dict()
    for layer, kind in CLASSIFIERS.items():
        head = layer.partition(".")[0]
        seen = sum(
            np.atleast_2d(getattr(example.targets, head)).T @ np.atleast_2d(getattr(scores, head))
            for example, scores in answered
        )
        for name, blend in zip(getattr(new, kind), torch.as_tensor(seen), strict=True):
            if name not in getattr(old, kind) and blend.any() and f"{layer}.weight" in weights:
                for key in (f"{layer}.weight", f"{layer}.bias"):
                    fresh[key][getattr(new, kind).index(name)] = blend / blend.sum() @ weights[key].cpu()
