import pytest

from tasci import Analysis, Aspect, Opinion, Sentence
from tasci.corpus import LabelledAspect, LabelledSentence
from tasci.scoring import macro_f1, score


def test_scores_of_a_worked_example():
    text = "good food bad wine pricey"
    true = (
        LabelledAspect((5, 9), "positive", "quality", ((0, 4),)),
        LabelledAspect((14, 18), "negative", "quality", ((10, 13),)),
        LabelledAspect(None, "negative", "price", ((19, 25),)),
    )
    found = [
        Aspect("food", 5, 9, 0, "quality", "positive", 1, [Opinion("good", 0, 4), Opinion("bad", 10, 13)]),
        Aspect("wine", 14, 18, 0, "quality", "positive", 1),
        Aspect("pricey", 19, 25, 0, "price", "negative", 1),
    ]
    analysis = Analysis(text, True, [Sentence(0, 25, "complaint", 1)], found)
    assert score([LabelledSentence(text, true, "complaint")], [analysis]) == pytest.approx(
        {"term": 80, "term_polarity": 40, "category_polarity": 80, "triplet": 50, "intent": 100}
    )


def test_macro_f1_counts_a_missing_answer_as_wrong():
    assert macro_f1(["a", "a", "b", "b"], ["a", "b", "b", None]) == pytest.approx((200 / 3 + 50) / 2)
