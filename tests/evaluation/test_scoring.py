import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from tasci import Analysis, Aspect, Opinion, Sentence
from tasci.corpus import LabelledAspect, LabelledSentence, Layer
from tasci.evaluation.figures import classification, extraction, share
from tasci.evaluation.mistakes import worst_first
from tasci.evaluation.predictions import Prediction
from tasci.evaluation.scoring import main_figures, score

TEXT = "good food bad wine pricey"
FOOD, WINE = (5, 9), (14, 18)


def prediction(*aspects, intent="complaint"):
    analysis = Analysis(TEXT, True, [Sentence(0, 25, intent, 0.7)], list(aspects))
    return Prediction(analysis, {(aspect.start, aspect.end): aspect for aspect in aspects})


TRUE = LabelledSentence(
    TEXT,
    (
        LabelledAspect(FOOD, "positive", "quality", ((0, 4),)),
        LabelledAspect(WINE, "negative", "quality", ((10, 13),), place="a.csv, line 3"),
        LabelledAspect(None, "negative", "price", ((19, 25),)),
    ),
    "complaint",
    place="a.csv, line 2",
)
FOUND = [
    Aspect("food", *FOOD, 0, "quality", "positive", 1, [Opinion("good", 0, 4), Opinion("bad", 10, 13)]),
    Aspect("wine", *WINE, 0, "quality", "positive", 0.9),
    Aspect("pricey", 19, 25, 0, "price", "negative", 1),
]


def test_scores_of_a_worked_example():
    scores = score([TRUE], [prediction(*FOUND)])
    extractions = {"term": 80, "term_polarity": 40, "triplet": 50, "category_polarity": 80}
    assert main_figures(scores) == pytest.approx(extractions | {"polarity": 50, "category": 100, "intent": 100})
    assert (scores["term"].precision, scores["term"].recall) == pytest.approx((200 / 3, 100))
    assert scores["polarity"].confusion == {
        "negative": {"negative": 0, "positive": 1},
        "positive": {"negative": 0, "positive": 1},
    }


def test_a_span_that_is_one_character_off_is_wrong():
    sentence = LabelledSentence(TEXT, (LabelledAspect((5, 8)),), layers=Layer.TERMS)
    found = prediction(FOUND[0])
    found.given[5, 8] = FOUND[0]
    assert main_figures(score([sentence], [found])) == {"term": 0}


def test_conflict_counts_as_a_term_but_in_no_score_with_polarity():
    aspects = LabelledAspect(FOOD, "positive"), LabelledAspect(WINE, "conflict")
    scores = score([LabelledSentence(TEXT, aspects, layers=Layer.TERMS | Layer.POLARITY)], [prediction(*FOUND[:2])])
    assert {name: scored.support for name, scored in scores.items()} == {"term": 2, "term_polarity": 1, "polarity": 1}
    assert set(main_figures(scores).values()) == {100}


def test_an_arts_group_is_right_only_if_all_its_rows_are():
    rows = [("a", "positive"), ("a", "positive"), ("b", "positive"), ("b", "negative")]
    sentences = [
        LabelledSentence(TEXT, (LabelledAspect(FOOD, polarity),), layers=Layer.POLARITY, group=group)
        for group, polarity in rows
    ]
    assert main_figures(score(sentences, [prediction(FOUND[0])] * 4)) == {"polarity": 75, "arts": 50}


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([*"abcd", None])), min_size=1, max_size=40))
def test_class_scores_agree_with_scikit_learn(pairs):
    ours = classification([(index, *pair) for index, pair in enumerate(pairs)], resamples=0)
    true, predicted = [label for label, _ in pairs], [guess or "(none)" for _, guess in pairs]
    options = {"labels": sorted({*true, *predicted} - {"(none)"}), "zero_division": 0}
    assert ours.accuracy == pytest.approx(100 * metrics.accuracy_score(true, predicted))
    assert ours.macro_f1 == pytest.approx(100 * metrics.f1_score(true, predicted, average="macro", **options))
    by_class = np.transpose(metrics.precision_recall_fscore_support(true, predicted, **options)) * [100, 100, 100, 1]
    assert np.allclose([list(vars(match).values()) for match in ours.classes.values()], by_class)
    answers = [*options["labels"], "(none)"]
    matrix = metrics.confusion_matrix(true, predicted, labels=answers)[:-1]
    assert [[row.get(answer, 0) for answer in answers] for row in ours.confusion.values()] == matrix.tolist()


def test_bootstrap_intervals_match_theory_and_do_not_shrink_for_repeats():
    items = [(index, "a", "a" if index < 320 else "b") for index in range(400)]
    margin = 1.96 * (80 * 20 / 400) ** 0.5
    interval = classification(items, 1000).accuracy_interval
    assert interval == pytest.approx((80 - margin, 80 + margin), abs=0.5)
    assert classification(items * 9, 1000).accuracy_interval == pytest.approx(interval)
    assert extraction([(unit, guess == "a", 1, 1) for unit, _, guess in items], 1000).f1_interval == interval


def test_a_few_right_answers_are_not_certainty():
    assert classification([(index, "a", "a") for index in range(8)], 100).accuracy_interval[0] < 70


@pytest.mark.parametrize("right", [0, 17, 20])
def test_a_share_has_wilsons_interval_by_clusters(right):
    expected = binomtest(right, 20).proportion_ci(method="wilson")
    for size in (1, 3):
        found = share([[index < right] * size for index in range(20)])
        assert found.accuracy_interval == pytest.approx((100 * expected.low, 100 * expected.high), abs=1e-6)


def test_the_surest_mistakes_come_first_with_their_lines():
    mistakes = worst_first([TRUE], [prediction(*FOUND, intent="praise")])
    assert [(*mistake[:4], mistake.place) for mistake in mistakes] == [
        ("polarity", "wine", "negative", "positive", "a.csv, line 3"),
        ("intent", None, "complaint", "praise", "a.csv, line 2"),
        ("extra term", "pricey", None, None, "a.csv, line 2"),
    ]
