"""A trial: the packaged model learns the added labels, and goes over its earlier ones again. It replaces nothing.

It prints dev's scores for blends of the weights before and after, each with its own thresholds and temperatures.
"""

from dataclasses import replace

import torch

from recipes.added_labels import labelled_among, written_sentences
from recipes.calibration import calibrate, calibration_errors
from recipes.packaged_model import Recipe, recipe_from_arguments
from tasci.evaluation.scoring import main_figures, score
from tasci.network.export import restore
from tasci.network.model import TorchModel
from tasci.training.examples import make_examples
from tasci.training.predict import predict_sentences
from tasci.training.thresholds import tune_thresholds
from tasci.training.trainer import Schedule, train

SCHEDULE = Schedule(epochs=2, batch_tokens=1500, encoder_rate=1.5e-4, head_rate=4e-4, warmup=0.05)
DROPOUT = 0.1
BLENDS = (0, 0.5, 0.75, 1)
_LABELLED_WITHIN = 20_000  # the first sentences of a domain


def refined(recipe: Recipe) -> TorchModel:
    model = restore()
    for name, layer in model.network.encoder.named_modules():
        if isinstance(layer, torch.nn.Dropout) and not name.endswith("self.dropout"):  # attention's is slow on a CPU
            layer.p = DROPOUT
    added = labelled_among(recipe.unlabelled(_LABELLED_WITHIN)) + written_sentences()
    # An added sentence's context is encoded just for it, at the same cost again, and a long one seldom needs it.
    added = [replace(s, previous=None) if n % 3 and len(s.text.split()) > 10 else s for n, s in enumerate(added)]
    examples = make_examples([*recipe.labelled, *added], model.vocabulary, model.network.config.labels)
    train(model, examples, SCHEDULE, dev=recipe.dev, checkpoint=recipe.work / "refined.safetensors")
    return model


def main() -> None:
    recipe = recipe_from_arguments(__doc__)
    recipe.work.mkdir(parents=True, exist_ok=True)
    after, dev = refined(recipe).network.cpu().state_dict(), recipe.dev
    for share in BLENDS:
        model = restore()
        before = model.network.state_dict()
        model.network.load_state_dict({name: torch.lerp(before[name], after[name], share) for name in before})
        raw = calibration_errors(dev, predict_sentences(model, dev))
        calibrate(model, dev)
        tune_thresholds(model, dev)
        predictions = predict_sentences(model, dev)
        figures = main_figures(score(dev, predictions, resamples=0))
        print(f"{share:.0%} refined:", ", ".join(f"{name} {value:.1f}" for name, value in figures.items()))
        for name, error in calibration_errors(dev, predictions).items():
            print(f"  calibration error of {name}: {raw[name]:.3f}, and with a temperature {error:.3f}", flush=True)


if __name__ == "__main__":
    main()
