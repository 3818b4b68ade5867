"""`tasci train` from files to a model folder, with the real packaged model."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from transformers import AutoModel, PreTrainedTokenizerFast

import tasci
from tasci.corpus import LabelledAspect, LabelledSentence, Layer
from tasci.model import vectors
from tasci.model.config import Labels
from tasci.model.folder import PACKAGED_MODEL
from tasci.model.scores import OUTSIDE
from tasci.network.export import restore
from tasci.training.naming import choose_labels, start_new_names
from tasci.training.predict import predict_sentences
from tasci.training.rehearsal import rehearsed_examples

TERMS = {"flange": "parts", "gasket": "parts", "rotor": "parts", "welder": "crew", "rigger": "crew", "foreman": "crew"}
# The packaged model has no way to know what these mean.
VERDICTS = {"code amber": "hold", "code violet": "go"}
FRAMES = ["The {} is {}", "Today our {} was {}", "Note: {} logged as {}", "{} now {}"]
EVERYDAY = {
    "I cancelled my membership last week.": "churn",
    "Please add a night mode.": "suggestion",
    "Where can I find my receipt?": "question",
    "Avoid this shop.": "warn",
    "The coffee was wonderful.": "praise",
}


@pytest.fixture
def sheet(tmp_path):
    rows = [
        f"{frame.format(term, words)},{term},{polarity},{category}\n"
        for frame, (term, category), (words, polarity) in product(FRAMES, TERMS.items(), VERDICTS.items())
    ]
    (tmp_path / "labels.csv").write_text("text,term,polarity,category\n" + "".join(rows))
    return tmp_path / "labels.csv"


def test_fine_tuning_learns_new_names_and_keeps_what_the_data_does_not_label(command, sheet, tmp_path):
    result = command("train", sheet, "-o", tmp_path / "model", "--epochs", 6)
    assert all(part in result.stdout for part in ("Before", "After", "Terms with polarity"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["labels.csv", "model"]

    analyzer = tasci.load(tmp_path / "model")
    found = [analyzer.analyze(text).aspects for text in ("Our gasket is code violet", "A rigger was code amber")]
    assert [(a.term, a.polarity, a.category) for (a,) in found] == [
        ("gasket", "go", "parts"),
        ("rigger", "hold", "crew"),
    ]
    assert {text: analyzer.analyze(text).sentences[0].intent for text in EVERYDAY} == EVERYDAY
    assert [o.text for a in analyzer.analyze("Far too expensive.").aspects for o in a.opinions] == ["too expensive"]
    card = (tmp_path / "model/README.md").read_text(encoding="utf-8")
    assert all(part in card for part in ("labels.csv", "40 for training, 8 held out", "Terms, F1"))
    assert str(tmp_path) not in card


@pytest.fixture
def encoder(tiny_model, tmp_path):
    """A Hugging Face folder."""
    AutoModel.from_config(tiny_model().network.encoder.config).save_pretrained(tmp_path / "encoder")
    PreTrainedTokenizerFast(tokenizer_file=str(PACKAGED_MODEL / "tokenizer.json")).save_pretrained(tmp_path / "encoder")
    (tmp_path / "encoder/tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "BertTokenizer"}))
    return str(tmp_path / "encoder")


def test_a_model_from_an_encoder_carries_its_vectors_and_predicts_only_what_it_learned(sheet, encoder, tmp_path):
    (glove := tmp_path / "glove.txt").write_text("flange 1 0 0.5\nwelder 0 1 -0.5\n")
    training = tasci.train(sheet, tmp_path / "model", encoder=encoder, vectors=glove, epochs=100, learning_rate=3e-3)
    assert (training.before, training.after.scores["term"].f1) == (None, 100)
    glove.unlink()

    analyzer = tasci.load(training.folder)
    analysis = analyzer.analyze("The flange is code amber")
    assert (analysis.sentences[0].intent, [(a.term, a.opinions) for a in analysis.aspects]) == (None, [("flange", [])])
    assert json.loads((training.folder / "config.json").read_text())["vector_width"] == 3
    assert "Onto the previous" not in tasci.explain("The flange is fine. So is the rotor.", model=analyzer)

    # Fine-tuning can add a layer that the model lacks.
    rows = "".join(f"Item {n} {word},{word}\n" for n in range(9) for word in ("stop", "start"))
    (tmp_path / "intents.csv").write_text(f"text,intent\n{rows}")
    again = tasci.train(
        tmp_path / "intents.csv", tmp_path / "again", model=training.folder, epochs=40, learning_rate=1e-3
    )
    assert again.after.scores["intent"].accuracy == 100
    assert [a.term for a in tasci.load(again.folder).analyze("The flange is code amber").aspects] == ["flange"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "labels.csv"}, "already exists"),
        ({"output": "labels.csv/model"}, "not a folder"),
        ({"dev": "labels.csv"}, "Too little data"),
        ({"layers": ["intent"]}, "holds no labels for intent"),
        ({"layers": ["mood"]}, "'mood' is not a layer"),
        ({"encoder": "."}, "Cannot load the encoder"),
        ({"vectors": "labels.csv"}, "labels.csv, line 1: expected a word"),
        ({"epochs": 0}, "epochs"),
    ],
)
def test_what_cannot_work_is_refused_and_leaves_nothing(sheet, monkeypatch, options, message):
    monkeypatch.chdir(sheet.parent)
    with pytest.raises(tasci.TasciError, match=message):
        tasci.train(sheet, **{"output": "model"} | options)
    assert list(Path().iterdir()) == [Path("labels.csv")]


@pytest.mark.parametrize(
    ("used", "corrected", "expected"),
    [
        (["positive", "negative", "conflict"], False, ("positive", "negative", "neutral")),
        (["negative", "positive", "mixed"], False, ("positive", "negative", "mixed")),
        (["negative", "positive", "mixed"], True, ("positive", "negative", "neutral", "mixed")),
        (["good", "good", "bad"], True, ("bad", "good")),
    ],
)
def test_own_names_replace_the_models_unless_they_correct_its_output(used, corrected, expected):
    sentences = [LabelledSentence("a", (LabelledAspect((0, 1), name),), layers=Layer.POLARITY) for name in used]
    labels = choose_labels(sentences, Labels(), is_new_model=False, is_corrected_output=corrected)
    assert labels == Labels(polarities=expected)


def test_data_without_implicit_aspects_does_not_teach_that_there_are_none():
    model, layers = restore(), Layer.TERMS | Layer.POLARITY | Layer.OPINIONS
    aspect = LabelledAspect((5, 9), "negative", opinions=((0, 4),))  # against the model's own view
    data = [LabelledSentence("Nice case", (aspect,), layers=layers), LabelledSentence("Too expensive", layers=layers)]
    labelled, silent, *everyday = rehearsed_examples(model, model, data)
    assert labelled.targets.polarity[1].tolist() == [0, 1, 0]
    assert silent.targets.opinions[1, OUTSIDE] < 0.5 < silent.targets.implicit[1, 1]
    assert not any(Layer.TERMS in example.layers for example in everyday)
    assert sum(example.targets.links.max() > 0.5 for example in everyday) > 50
    assert {int(example.targets.intent.argmax()) for example in everyday} == set(range(8))


@pytest.mark.parametrize(("count", "is_kept"), [(1, True), (3, False)])
def test_a_class_that_the_data_keeps_overruling_is_not_rehearsed(count, is_kept):
    model = restore()
    data = [LabelledSentence(f"Please add mode {n}.", intent="inform", layers=Layer.INTENT) for n in range(count)]
    intents = [e.targets.intent for e in rehearsed_examples(model, model, data)]
    rehearsed = {Labels().intents[intent.argmax()] for intent in intents if intent.any()}
    assert ("suggestion" in rehearsed, "churn" in rehearsed) == (is_kept, True)


def test_a_new_name_starts_as_the_class_that_it_replaces():
    model = restore()
    student = model.adapted(labels=Labels(intents=("thanks", "idea")))
    data = [LabelledSentence("Please add a map.", intent="idea"), LabelledSentence("Lovely tea.", intent="thanks")]
    start_new_names(model, student, data)
    found = predict_sentences(student, [LabelledSentence("You should open earlier."), LabelledSentence("Great bed!")])
    assert [(s.intent, s.confidence > 0.9) for one in found for s in one.analysis.sentences] == [
        ("idea", True),
        ("thanks", True),
    ]


def test_a_vector_file_keeps_its_common_words_and_the_datas(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "COMMON_WORDS", 2)
    (tmp_path / "v.txt").write_text("4 2\nthe 1 2 \n. . . 3 4\nrare 5 6\nours 7 8\n")
    read = vectors.read_glove(tmp_path / "v.txt", {"ours"})
    assert np.array_equal(
        [read.of(word) for word in ("The", ". . .", "rare", "ours")], [[1, 2], [3, 4], [0, 0], [7, 8]]
    )
