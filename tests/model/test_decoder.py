from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tasci.model.config import Labels, ModelConfig
from tasci.model.decoder import Decoder, ScoredSentence, ScoredWindow, best_spans
from tasci.model.inputs import WINDOW_OVERLAP, WINDOW_WORDS, cut_windows
from tasci.model.scores import Scores
from tasci.results import Analysis
from tasci.text.words import find_words


def tags(letters):
    return np.eye(5)[["OBIES".index(letter) for letter in letters]]


def test_certain_tags_give_their_spans():
    assert best_spans(tags("SSOBIEBE"), 0.5) == [(0, 1), (1, 2), (3, 6), (6, 8)]


def test_a_long_span_is_as_likely_as_its_weakest_part():
    doubtful = 0.6 * tags("BIIE") + 0.4 * tags("OOOO")
    assert best_spans(doubtful, 0.55) == [(0, 4)]
    assert best_spans(doubtful, 0.65) == []


def test_the_likelier_of_two_overlapping_readings_wins():
    assert best_spans(0.6 * tags("BE") + 0.4 * tags("OS"), 0.3) == [(0, 2)]
    assert best_spans(0.4 * tags("BE") + 0.6 * tags("OS"), 0.3) == [(1, 2)]


@given(st.integers(1, 2_000))
def test_windows_answer_for_every_word_once_and_with_context(count):
    windows = cut_windows(count)
    assert (windows[0].own_start, windows[-1].own_end, windows[-1].end) == (0, count, count)
    assert all(w.start <= w.own_start < w.own_end <= w.end <= w.start + WINDOW_WORDS for w in windows)
    for first, second in pairwise(windows):
        assert first.own_end == second.own_start
        assert min(first.end - first.own_end, second.own_start - second.start) >= WINDOW_OVERLAP // 2


def test_opinions_go_to_their_term_and_those_without_one_become_one_implicit_aspect():
    text = "lovely screen but slow and laggy"
    links = np.zeros((6, 6))
    links[1, 0] = 1
    mood = np.eye(2)[[0, 0, 0, 1, 0, 1]]
    scores = Scores(tags("OSOOOO"), tags("SOOSOS"), mood, mood, mood, links, np.array([0.25, 0.75]))
    labels = Labels(("good", "bad"), ("design", "speed"), ("praise", "complaint"))
    analysis = Analysis(text)
    scored = ScoredSentence(text, 0, find_words(text), [ScoredWindow(cut_windows(6)[0], scores)])
    Decoder(ModelConfig({}, labels)).add_to(analysis, scored)

    assert [(a.term, a.polarity, a.category, [o.text for o in a.opinions]) for a in analysis.aspects] == [
        ("screen", "good", "design", ["lovely"]),
        (None, "bad", "speed", ["slow", "laggy"]),
    ]
    assert analysis.sentences[0].to_dict() == {"start": 0, "end": 32, "intent": "complaint", "confidence": 0.75}


def test_an_implicit_aspect_survives_doubt_about_its_ends_but_not_about_the_opinion():
    def found(opinions):
        text, same = "took them a week", np.eye(2)[[1] * 4]
        scores = Scores(tags("OOOO"), opinions, same, same, same, np.zeros((4, 4)), np.array([0, 1]))
        scored = ScoredSentence(text, 0, find_words(text), [ScoredWindow(cut_windows(4)[0], scores)])
        Decoder(ModelConfig({})).add_to(analysis := Analysis(text), scored)
        return len(analysis.aspects)

    readings = sum(map(tags, ["BIIE", "OBIE", "OOBE", "OOOS"])) / 4
    assert best_spans(readings, ModelConfig({}).thresholds.opinion) == []
    assert found(readings) == 1
    assert found(0.15 * tags("OOBE") + 0.85 * tags("OOOO")) == 0
