import io
import json
import zlib

import numpy as np
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.feature_selection import mutual_info_classif
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import tasci
from tasci import hybrid
from tasci.hybrid.evaluation import score, split
from tasci.hybrid.examples import Examples
from tasci.hybrid.parsing import Parser
from tasci.hybrid.pipeline import information_gain

UNSEEN = ["The terrace was lovely.", "The terrace was dirty.", "Is the terrace open?"]


def test_information_gain_is_scikit_learns_mutual_information():
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=200)
    columns = sparse.csr_matrix(rng.random((200, 12)) < 0.1 + 0.03 * np.outer(labels, range(12)))
    assert information_gain(columns, labels) == pytest.approx(mutual_info_classif(columns, labels))


def test_the_pipeline_works_in_a_grid_search_on_texts(reviews, lexicon):
    grid = {"mlp__hidden_layer_sizes": [(50,), (20, 20)], "features__paper__gain__k": [1, 100]}
    search = GridSearchCV(hybrid.make_pipeline(sentiwordnet=lexicon, paper=True), grid, cv=2, error_score="raise")
    search.fit(np.array(reviews[0]), reviews[1])
    assert search.best_params_["features__paper__gain__k"] == 100
    assert search.predict(UNSEEN).tolist() == ["praise", "complaint", "question"]


def test_parsed_texts_are_not_parsed_again_even_for_other_settings(reviews, lexicon, monkeypatch):
    texts, labels = [*reviews[0], "The bar is expensive."], [*reviews[1], "complaint"]
    expected = hybrid.make_pipeline(sentiwordnet=lexicon).fit(texts, labels).predict_proba(texts)
    parsed = hybrid.parse(texts, sentiwordnet=lexicon, paper=True)
    monkeypatch.setattr(Parser, "parse", lambda _, texts: [pytest.fail(text) for text in texts])
    assert hybrid.make_pipeline(sentiwordnet=lexicon).fit(parsed, labels).predict_proba(parsed) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"features__transformer_weights": {"paper": 3, "extra": 0.2}},
        {
            "features__extra": "drop",
            "mlp__activation": "logistic",
            "mlp__alpha": 0.1,
            "mlp__hidden_layer_sizes": (9, 9),
        },
        {"features__paper": "drop", "mlp__activation": "tanh"},
        {"features__paper__count__groups": ["scores"], "mlp__activation": "identity"},
    ],
)
def test_a_saved_model_answers_as_its_pipeline_did(reviews, lexicon, tmp_path, settings, classes):
    texts, labels = reviews[0], [label if classes == 3 else label == "praise" for label in reviews[1]]
    pipeline = hybrid.make_pipeline(sentiwordnet=lexicon).set_params(**settings).fit(texts, labels)
    hybrid.from_pipeline(pipeline).save(tmp_path / "model")
    predictions = list(hybrid.load(tmp_path / "model").predict(UNSEEN + texts))
    assert [p.label for p in predictions] == list(map(str, pipeline.predict(UNSEEN + texts)))
    assert [p.confidence for p in predictions] == pytest.approx(pipeline.predict_proba(UNSEEN + texts).max(1), abs=1e-3)


@pytest.mark.parametrize("paper", [True, False])
def test_five_rows_of_each_class_are_enough_to_learn_from(reviews, lexicon, paper):
    rows = [
        row for name in ("praise", "complaint") for row in [r for r in zip(*reviews, strict=True) if r[1] == name][:5]
    ]
    model = hybrid.train(*zip(*rows, strict=True), sentiwordnet=lexicon, paper=paper)
    assert [p.label for p in model.predict([*UNSEEN[:2], ""])] == ["praise", "complaint", None]


def test_a_folder_holds_no_sentence_and_damage_is_named(reviews, lexicon, tmp_path):
    hybrid.train(*reviews, sentiwordnet=lexicon, paper=True).save(tmp_path)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"reception desk" in stored
    assert not any(text.encode() in stored for text in reviews[0])
    (tmp_path / "weights.npz").write_bytes(b"")
    with pytest.raises(tasci.ModelError, match=r"weights\.npz does not match"):
        hybrid.load(tmp_path)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({}, "fit it first"), ({"features__paper__pca": "passthrough"}, "pca is not"), ({"mlp": SVC()}, "mlp is not")],
)
def test_a_pipeline_that_cannot_be_stored_is_refused(settings, message):
    with pytest.raises(tasci.InputError, match=message):
        hybrid.from_pipeline(hybrid.make_pipeline().set_params(**settings))


def test_rows_that_a_model_would_not_label_are_not_scored():
    spanish = "La habitación era terrible y el personal muy antipático."
    examples = Examples.of([spanish, ":(", "Fine."], ["1", "1.0", np.float32("nan")])
    assert (examples.texts, examples.labels) == ([":("], ["1"])
    assert "Rows left out as not English: 1." in examples.notes
    with pytest.raises(tasci.InputError, match="None of the labelled texts is in English"):
        Examples.of([spanish], ["bad"])


def test_format_1_opens(tmp_path):
    layers = {"weights_0": [[2.0], [-3.0], [1.0]], "biases_0": [0.5], "weights_1": [[1.0]], "biases_1": [0.0]}
    np.savez(archive := io.BytesIO(), **layers)
    files = {
        "weights.npz": archive.getvalue(),
        "features.json": b'["word=tea", "negative", "aspect=tea negative"]',
        "scores.json": b'{"lexicon": {"weak#a": [0.0, 0.75]}, "corrections": {"cold#a": -0.5}}',
    }
    aspect = {"term": "tea", "support": 0.5, "confidence": 1.0, "count": 5, "example": "", "key": "tea"}
    settings = {"format_version": 1, "checksums": {name: zlib.crc32(content) for name, content in files.items()}}
    settings |= {"labels": ["no", "yes"], "activation": "identity", "extra_features": False, "aspects": [aspect]}
    for name, content in (files | {"hybrid.json": json.dumps(settings).encode()}).items():
        (tmp_path / name).write_bytes(content)
    analysis = hybrid.load(tmp_path).analyze("The tea was weak and cold.")
    assert analysis.prediction == tasci.Prediction("no", 0.5622)  # the logit is 0.5 + 2 - 3 * 1.25 + 1
    assert [(a.term, a.evidence.kind, a.evidence.score) for a in analysis.aspects] == [("tea", "explicit", -1.25)]


def test_near_duplicates_stay_in_one_fold(reviews):
    forms = ["{}", "RT @a_b: {}", "{} https://t.co/1", "{}!!"]
    examples = Examples.of(
        [form.format(text.upper() if "RT" in form else text) for form in forms for text in reviews[0]], reviews[1] * 4
    )
    folds = split(examples)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(360))
    for training, test in folds:
        assert set(training % 90).isdisjoint(test % 90)
        assert np.unique(np.array(examples.labels)[test], return_counts=True)[1].tolist() == [24, 24, 24]


def test_labels_that_the_texts_say_nothing_about_score_as_chance(reviews, lexicon):
    labels = np.random.default_rng(0).permutation(90) % 2
    scores = hybrid.evaluate(reviews[0] * 3, labels.tolist() * 3, sentiwordnet=lexicon)
    assert scores.accuracy < 65


def test_the_scores_are_scikit_learns():
    rng = np.random.default_rng(0)
    true, predicted = (rng.choice(list("abc"), 100, p=[0.6, 0.3, 0.1]).tolist() for _ in range(2))
    scores = score(Examples.of(map(str, range(100)), true), predicted, 5)
    assert scores.weighted_f1 == pytest.approx(100 * metrics.f1_score(true, predicted, average="weighted"))
    assert scores.majority == true.count("a")


def test_labels_are_read_as_people_type_them():
    examples = Examples.of(
        ["a", "b", "c", "d", "e", " ", "g"], ["Good", "good ", "good", 4.0, float("nan"), "4", "x"], ["GOOD", 4]
    )
    assert (examples.texts, examples.labels) == (["a", "b", "c", "d"], ["good", "good", "good", "4"])
    assert examples.notes == ["Rows left out without a text or a label: 2.", "Rows left out with another label: 1."]


@pytest.mark.parametrize("call", [hybrid.train, hybrid.evaluate])
@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["good"] * 200, "Every row has the label 'good'"),
        (["good"] * 196 + ["bad"] * 4, "Too few rows.*'good' 196, 'bad' 4"),
        ([""] * 200, "no row has both"),
        (range(200), "200 different labels"),
        (["good"], "200 texts but 1 labels"),
    ],
)
def test_rows_that_cannot_be_learned_from_are_refused(call, labels, message):
    with pytest.raises(tasci.InputError, match=message):
        call([f"text {number}" for number in range(200)], labels)
