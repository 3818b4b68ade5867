from dataclasses import replace

import numpy as np
import pytest
import torch

import tasci
from tasci.corpus import LabelledSentence, Layer
from tasci.evaluation.evaluate import evaluate_sentences
from tasci.evaluation.scoring import main_figures
from tasci.model.config import Thresholds
from tasci.network.export import save
from tasci.training import distil, trainer
from tasci.training.batching import collate
from tasci.training.examples import make_examples
from tasci.training.loss import loss
from tasci.training.predict import predict
from tasci.training.thresholds import tune_thresholds
from tasci.training.trainer import Schedule, train


def examples_for(model, sentences):
    return make_examples(sentences, model.vocabulary, model.network.config.labels)


def test_every_head_learns_and_survives_export(tiny_model, sentences, tmp_path):
    model = tiny_model(thresholds=Thresholds(term=1.0))
    train(model, examples_for(model, sentences), Schedule(epochs=200, encoder_rate=3e-3, head_rate=1e-2))
    tune_thresholds(model, sentences)
    save(model, tmp_path / "model")
    scores = main_figures(evaluate_sentences(tasci.load(tmp_path / "model"), sentences).scores)
    assert list(scores.values()) == [100] * 7


def test_frozen_layers_stay_as_they_were(tiny_model, sentences):
    model = tiny_model()
    before = {name: weight.clone() for name, weight in model.network.state_dict().items()}
    train(model, examples_for(model, sentences), Schedule(frozen_layers=1))
    changed = {
        name.split(".")[0] for name, weight in model.network.state_dict().items() if not weight.equal(before[name])
    }
    assert "polarity" in changed
    assert "encoder" not in changed


@pytest.mark.parametrize(
    ("layers", "taught"),
    [
        (Layer.POLARITY, {"polarity"}),
        (Layer.TERMS | Layer.INTENT, {"terms", "intent.classifier"}),
        (Layer.OPINIONS | Layer.CATEGORY, {"opinions", "links.roles", "category"}),
    ],
)
def test_layers_that_a_corpus_lacks_teach_nothing(tiny_model, sentences, layers, taught):
    model = tiny_model()
    examples = examples_for(model, [replace(sentence, layers=layers) for sentence in sentences])
    loss(model.network(collate(examples)).logits, examples).backward()
    heads = ["terms", "opinions", "links.roles", "implicit", "polarity", "category", "intent.classifier"]
    assert {head for head in heads if model.network.get_submodule(head).weight.grad.any()} == taught


def test_a_killed_run_resumes_to_the_same_weights(tiny_model, sentences, tmp_path, monkeypatch):
    schedule = Schedule(epochs=2, batch_tokens=20)
    steps, real_step = [], trainer._step

    def run(checkpoint=None, schedule=schedule):
        model = tiny_model()
        train(model, examples_for(model, sentences), schedule, checkpoint=checkpoint, checkpoint_seconds=0)
        return model.network.state_dict()

    def step_until_killed(*arguments):
        steps.append(None)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return real_step(*arguments)

    monkeypatch.setattr(trainer, "_step", step_until_killed)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "run.safetensors")
    resumed = run(tmp_path / "run.safetensors")
    steps_with_kill = len(steps)
    torch.testing.assert_close(resumed, run(), rtol=0, atol=0)
    assert steps_with_kill == len(steps) - steps_with_kill + 1  # only the killed step ran twice

    with pytest.raises(tasci.ModelError, match="other data or settings"):
        run(tmp_path / "run.safetensors", replace(schedule, seed=1))


def test_a_teachers_scores_become_targets_and_are_computed_once(tiny_model, sentences, tmp_path, monkeypatch):
    teacher = tiny_model()
    expected = list(predict(teacher.network, examples_for(teacher, sentences)))
    distil.taught_examples(teacher, teacher.vocabulary, sentences, tmp_path)
    monkeypatch.delattr(distil, "predict")
    for example, scores in zip(
        distil.taught_examples(teacher, teacher.vocabulary, sentences, tmp_path), expected, strict=True
    ):
        assert all(np.allclose(target, value, atol=1e-3) for target, value in zip(example.targets, scores, strict=True))


def test_an_unknown_label_is_refused(tiny_model):
    with pytest.raises(tasci.InputError, match="'rant' is not one of"):
        examples_for(tiny_model(), [LabelledSentence("No", intent="rant")])
