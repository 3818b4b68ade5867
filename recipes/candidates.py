"""The packaged model's rivals, as folders in WORK/candidates: its teacher, and itself with fewer layers.

Run it after `recipes.packaged_model`. `benchmarks.speed` draws their accuracy against their speed.
"""

import random
from dataclasses import replace

import torch

from recipes.packaged_model import finish, start
from recipes.second_round import STUDENT_SCHEDULE, SecondRound
from tasci.network.model import TorchModel
from tasci.training.batching import shuffled

KEPT_LAYERS = [(0, 1, 2, 4, 6, 7), (0, 2, 5, 7)]
SENTENCES = 20_000  # for a short trial; the packaged model has had many times more


def with_layers(model: TorchModel, kept: tuple[int, ...]) -> TorchModel:
    network = (model := model.adapted()).network
    stack = network.encoder.get_submodule("encoder")
    stack.layer = torch.nn.ModuleList(stack.get_submodule(f"layer.{number}") for number in kept)
    network.encoder.config.num_hidden_layers = len(kept)
    network.config = replace(network.config, encoder=network.config.encoder | {"num_hidden_layers": len(kept)})
    return model


def main() -> None:
    corpora, work = start(__doc__)
    recipe = SecondRound(corpora, work)
    finish(recipe.teacher(), corpora, work / "candidates/teacher")
    student, examples = recipe.student(), shuffled(recipe.examples, random.Random(0))[:SENTENCES]
    for kept in KEPT_LAYERS:
        name, schedule = f"{len(kept)}-layers", replace(STUDENT_SCHEDULE, epochs=1, batch_tokens=1200)
        finish(
            recipe.trained(with_layers(student, kept), examples, schedule, name), corpora, work / "candidates" / name
        )


if __name__ == "__main__":
    main()
