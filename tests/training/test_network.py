from dataclasses import fields
from functools import partial

import numpy as np
import pytest
import torch
from transformers import BertConfig, DebertaV2Config, ModernBertConfig, RobertaConfig

import tasci
from tasci.corpus import LabelledSentence
from tasci.model.config import Parts
from tasci.network.export import restore, save
from tasci.network.graph_attention import GraphAttention
from tasci.training import hardware
from tasci.training.batching import collate
from tasci.training.examples import make_examples
from tasci.training.loss import loss
from tasci.training.predict import predict, predict_sentences

ModernBERT = partial(ModernBertConfig, pad_token_id=0, local_attention=16)
DeBERTa = partial(DebertaV2Config, relative_attention=True, pos_att_type=["p2c", "c2p"])
REVIEWS = [
    LabelledSentence("The battery life is impressive."),
    LabelledSentence("So is the camera.", previous="The battery life is impressive."),
    LabelledSentence("Friendly staff, but the room was filthy and far too expensive."),
]


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setattr(hardware, "has_bf16", lambda device: False)


def examples_for(model, sentences):
    return make_examples(sentences, model.vocabulary, model.network.config.labels)


@pytest.mark.parametrize("encoder", [BertConfig, RobertaConfig, ModernBERT, DeBERTa])
def test_packing_does_not_change_a_sentences_scores(tiny_model, sentences, encoder):
    model = tiny_model(encoder)
    examples = examples_for(model, [*sentences, LabelledSentence("long " * 100)])
    for example, together in zip(examples, list(predict(model.network, examples)), strict=True):
        (alone,) = predict(model.network, [example])
        assert all(np.allclose(first, second, atol=1e-5) for first, second in zip(alone, together, strict=True))


@pytest.mark.parametrize("off", [None, *(part.name for part in fields(Parts))])
def test_each_part_can_be_switched_off_and_all_that_remains_learns(tiny_model, sentences, off):
    model = tiny_model(parts=Parts(**{off: False} if off else {}))
    examples = examples_for(model, sentences)
    loss(model.network(collate(examples)).logits, examples).backward()
    assert [name for name, weight in model.network.named_parameters() if not weight.grad.any()] == []
    if off not in (None, "context"):
        assert len(model.network.state_dict()) < len(tiny_model().network.state_dict())


@pytest.mark.parametrize(
    ("parts", "matters"), [(Parts(), True), (Parts(context=False), False), (Parts(intent=False), False)]
)
def test_the_previous_sentence_reaches_polarity_through_the_intent(tiny_model, parts, matters):
    model = tiny_model(parts=parts)
    pair = [LabelledSentence("So was the bed", previous=before) for before in ("It was clean", "Dirty towels")]
    first, second = predict(model.network, examples_for(model, pair))
    assert np.allclose(first.polarity, second.polarity, atol=1e-6) != matters
    assert np.allclose(first.terms, second.terms, atol=1e-6)


def test_graph_attention_follows_the_graph_that_it_is_given():
    torch.manual_seed(0)
    layer, states = GraphAttention(8), torch.randn(4, 8)
    graph = torch.tensor([[0, 3], [1, -1], [2, 1], [3, 0]])
    changed = states.clone()
    changed[0] += 1
    assert (layer(states, graph) != layer(changed, graph)).any(1).tolist() == [True, False, False, True]


def assert_same(analyses, expected):
    for analysis, wanted in zip(analyses, expected, strict=True):
        pairs = zip([*analysis.sentences, *analysis.aspects], [*wanted.sentences, *wanted.aspects], strict=True)
        for found, other in pairs:
            assert found.confidence == pytest.approx(other.confidence, abs=0.05)
            assert found.to_dict() | {"confidence": 0} == other.to_dict() | {"confidence": 0}


def analyses_of(analyzer):
    return [analyzer.analyze(review.text, previous=review.previous, split=False) for review in REVIEWS]


def test_the_packaged_model_goes_to_pytorch_and_back(analyzer, tmp_path):
    model = restore()
    assert_same([found.analysis for found in predict_sentences(model, REVIEWS)], analyses_of(analyzer))

    # A change far smaller than an int8 step, as fine-tuning makes, must not be rounded away.
    name = "encoder.encoder.layer.0.output.dense.weight"
    original = model.network.get_parameter(name).detach().clone()
    change = 1e-4 * torch.randn(original.shape, generator=torch.Generator().manual_seed(1)).sign()
    model.network.get_parameter(name).data += change
    save(model, tmp_path / "again")
    kept = restore(tmp_path / "again").network.get_parameter(name).detach() - original
    assert float((kept * change).sum() / (change * change).sum()) == pytest.approx(1, abs=0.1)
    assert_same(analyses_of(tasci.load(tmp_path / "again")), analyses_of(analyzer))


@pytest.mark.parametrize("encoder", [RobertaConfig, ModernBERT, DeBERTa])
def test_a_network_with_every_part_off_exports_and_judges_given_terms(tiny_model, tmp_path, encoder):
    model = tiny_model(encoder, parts=Parts(**{part.name: False for part in fields(Parts)}))
    save(model, tmp_path / "bare")
    bare = tasci.load(tmp_path / "bare")
    analysis = bare.analyze("Good soup. Bad tea.")
    assert ([sentence.intent for sentence in analysis.sentences], analysis.aspects) == ([None, None], [])
    (aspect,) = bare.classify("Good soup", ["soup"])
    (scores,) = predict(restore(tmp_path / "bare").network, examples_for(model, [LabelledSentence("Good soup")]))
    assert (aspect.category, aspect.confidence) == (None, pytest.approx(scores.polarity[1].max(), abs=1e-3))
