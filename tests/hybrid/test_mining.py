import pytest

import tasci
from tasci import hybrid
from tasci.hybrid import analyzer as mining

CORPUS = (
    ["The battery life was short."] * 6
    + ["I replaced the battery."] * 3
    + ["I replaced both batteries."]
    + ["They ship on Monday."] * 5  # a verb, mostly
    + ["The ship was huge."] * 3
    + ["I flew with @VirginAmerica again."] * 2
    + ["I flew with Virgin America again."] * 2
    + ["The strap snapped."]
    + ["It was fine."] * 27
)


def figures(thresholds=None, texts=CORPUS):
    return {a.term: (a.count, a.support, a.confidence) for a in hybrid.find_aspects(texts, thresholds)}


def test_support_and_confidence_are_as_counted():
    assert figures() == {
        "battery": (10, 0.2, 1.0),
        "battery life": (6, 0.12, 1.0),
        "monday": (5, 0.1, 1.0),
        "virgin america": (4, 0.08, 1.0),
    }


def test_each_threshold_is_a_setting():
    assert figures(hybrid.Thresholds(min_confidence=0.3))["ship"] == (3, 0.06, 0.375)
    assert list(figures(hybrid.Thresholds(min_support=0.12))) == ["battery life"]
    assert "monday" not in figures(hybrid.Thresholds(min_frequency=0.1))  # more than, not at least
    with pytest.raises(tasci.InputError, match="min_support is a share"):
        hybrid.Thresholds(min_support=10)


def test_an_example_shows_the_term_on_its_own():
    assert hybrid.find_aspects(CORPUS)[0].example == "I replaced the battery."


@pytest.mark.parametrize(
    "texts", [[], ["", "..."], ["The room was nice."], ["La batería es muy mala y no dura nada."] * 9]
)
def test_nothing_frequent(texts):
    assert figures(texts=texts) == {}


def test_a_large_corpus_is_sampled_evenly_and_repeatably(monkeypatch):
    monkeypatch.setattr(mining, "SAMPLE_CHARACTERS", 50_000)
    texts = [f"{number} " + "x" * (number % 2 * 80) for number in range(10_000)]
    sample = mining.draw_sample(iter(texts))
    numbers = [int(text.split()[0]) for text in sample.texts]
    assert (sample, sample.drawn_from) == (mining.draw_sample(texts), 10_000)
    assert 30_000 < sum(map(len, sample.texts)) <= 50_000
    assert sum(number % 2 for number in numbers) / len(numbers) == pytest.approx(0.5, abs=0.05)
    assert sum(numbers) / len(numbers) == pytest.approx(5_000, abs=300)
