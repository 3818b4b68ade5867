"""The paper's own examples, on the real parser and the real SentiWordNet."""

import pytest

from benchmarks.hybrid_paper.tweets import read_tweets
from tasci import hybrid

SENTENCES = [
    ("The tooth pain got stale", {("pain", "tooth"), ("stale", "pain")}, [("tooth pain", "stale", "negative")]),
    ("had really bad tooth pain", {("bad", "really"), ("pain", "tooth")}, [("tooth pain", "really bad", "negative")]),
    (
        "The treatment effects are still evident",
        {("effects", "treatment"), ("evident", "effects"), ("evident", "still")},
        [("treatment effects", "still evident", "positive")],
    ),
    (
        "This person is not helping",
        {("helping", "person"), ("helping", "not")},
        [("person", "not helping", "negative")],
    ),
    (
        "I feel so happy, will have fun soon",
        {("feel", "happy"), ("will", "fun")},
        [("feel", "so happy", "positive"), ("will have", "fun", "positive")],
    ),
]


@pytest.mark.parametrize("paper", [True, False])
@pytest.mark.parametrize(("text", "pairs", "verdicts"), SENTENCES)
def test_the_example_sentences(sentiwordnet, paper, text, pairs, verdicts):
    aspects = hybrid.HybridAnalyzer(sentiwordnet=sentiwordnet, paper=paper).analyze(text).aspects
    assert pairs <= {pair for aspect in aspects for link in aspect.evidence.links for pair in link.pairs}
    assert [(a.term, opinion.text, a.polarity) for a in aspects for opinion in a.opinions] == verdicts
    assert {aspect.evidence.kind for aspect in aspects} == {"implicit"}


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("TAS", {"united", "us airways", "virgin america"}),
        ("FGD", {"gop debate", "donald trump", "ted cruz"}),
        ("STS", {"time warner", "kindle 2"}),
    ],
)
def test_the_example_aspects(data, name, terms):
    found = {aspect.term for aspect in hybrid.find_aspects(read_tweets(data, name, classes=3).texts)}
    assert terms <= found
    assert found.isdisjoint({"virgin", "airways", "donald", "ted", "warner"})
    assert len(found) < 50


def test_the_smallest_set_reaches_the_papers_best_accuracy(data, sentiwordnet):
    tweets = read_tweets(data, "STS", classes=2)
    scores = hybrid.evaluate(tweets.texts, tweets.labels, sentiwordnet=sentiwordnet)
    assert (scores.support, scores.accuracy >= 86.19) == (359, True)
