"""The library with the packaged model."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tasci
from tasci.text.garbling import ungarble
from tasci.text.limits import MAX_CHARACTERS

REVIEWS = [
    "The battery life is impressive. Way too expensive, so I returned it.",
    "Lovely staff, but the room was filthy.",
    "",
    "please add an export button",
    "La comida estaba fría y el camarero fue muy antipático.",
    "The soup was okay. So was the bread. Is there a vegan menu?",
]
NARRATION = "and then we walked down the road to meet my aunt who had come over for the weekend "


def judged(analysis):
    return [(aspect.term, aspect.polarity) for aspect in analysis.aspects]


def test_the_documented_example(analyzer):
    result = json.loads(json.dumps(analyzer.analyze(REVIEWS[0]).to_dict()))
    assert all(0.5 < item.pop("confidence") <= 1 for item in result["sentences"] + result["aspects"])
    assert result == {
        "text": REVIEWS[0],
        "english": True,
        "sentences": [{"start": 0, "end": 31, "intent": "praise"}, {"start": 32, "end": 68, "intent": "churn"}],
        "aspects": [
            {"term": "battery life", "start": 4, "end": 16, "sentence": 0, "category": "quality",
             "polarity": "positive", "opinions": [{"text": "impressive", "start": 20, "end": 30}]},
            {"term": None, "start": None, "end": None, "sentence": 1, "category": "price",
             "polarity": "negative", "opinions": [{"text": "too expensive", "start": 36, "end": 49}]},
            {"term": None, "start": None, "end": None, "sentence": 1, "category": "overall",
             "polarity": "negative", "opinions": [{"text": "returned", "start": 56, "end": 64}]},
        ],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("👩‍👩‍👧 🤬 the charger is useless", "charger"),
        ("The cafe\u0301 was dreadful", "cafe\u0301"),
        ("<div>The&nbsp;<i>pillow</i>\u2003was\u00a0lumpy</div>", "pillow"),
        ("Terrible driverðŸ˜¡", "driver"),
        ("\x00The [SEP] keyboard is awful \ud83d", "keyboard"),
    ],
)
def test_offsets_survive_awkward_text(analyzer, text, term):
    assert (text.index(term), term, "negative") in [
        (a.start, a.term, a.polarity) for a in analyzer.analyze(text).aspects
    ]


PIECES = ["the", "staff", "was", "rude", "great", "wi-fi", "crème", " ", " ", " ", ". ", "\n", "😀", "<br>", "&amp;"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join))
def test_every_offset_indexes_the_text(analyzer, text):
    analysis = analyzer.analyze(text)
    assert all(first.end <= second.start for first, second in pairwise(analysis.sentences))
    for aspect in analysis.aspects:
        sentence = analysis.sentences[aspect.sentence]
        assert aspect.term or aspect.opinions
        spans = [(opinion.start, opinion.end, opinion.text) for opinion in aspect.opinions]
        for start, end, words in spans + ([(aspect.start, aspect.end, aspect.term)] if aspect.term else []):
            assert sentence.start <= start < end <= sentence.end
            assert text[start:end] == words
            cuts = [text[edge - 1 : edge + 1] for edge in (start, end) if 0 < edge < len(text)]
            # A garbled symbol is no part of a word, though it is spelt with letters.
            assert ungarble(text) != text or not any(map(str.isalnum, cuts))


@pytest.mark.parametrize("words_before", [0, 50, 64, 65, 66, 67, 68, 79, 700])
def test_an_aspect_is_found_once_wherever_it_lies_in_a_long_sentence(analyzer, words_before):
    before = " ".join((NARRATION * 50).split()[-words_before:] if words_before else [])
    analysis = analyzer.analyze(f"{before} and the customer service was terrible {NARRATION * 6}")
    assert len(analysis.sentences) == 1
    assert judged(analysis).count(("customer service", "negative")) == 1


def test_nothing_of_a_long_text_is_cut(analyzer):
    analysis = analyzer.analyze("We left at noon. " * 300 + "The brakes are awful.")
    assert len(analysis.sentences) == 301
    assert judged(analysis)[-1] == ("brakes", "negative")


@pytest.mark.parametrize("unit", ["a", "<", "<a b=", ".", "a-", " ", "\n", "1.", "http://"])
def test_a_megabyte_of_one_thing_is_handled(analyzer, unit):
    text = unit * (1_000_000 // len(unit) if unit not in ("<", "<a b=") else 500)
    assert analyzer.analyze(text).text == text


@pytest.mark.parametrize("text", ["", " \n", "...", "<br>"])
def test_a_text_without_words_has_no_labels(analyzer, text):
    assert analyzer.analyze(text) == tasci.Analysis(text)


def test_labels_depend_on_neither_batch_nor_threads(analyzer):
    alone = {text: analyzer.analyze(text) for text in REVIEWS}
    texts = random.Random(0).choices(REVIEWS, k=200)
    expected = [alone[text] for text in texts]
    assert list(tasci.load(threads=4).analyze_many(iter(texts))) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.analyze, texts)) == expected


def test_a_repeated_text_is_analysed_once_and_each_result_is_its_own():
    passes = []
    analyzer = tasci.load(threads=1).stepping_through(lambda run: passes.append(1) or run())
    first, _, again = analyzer.analyze_many(["Rude staff", "Good soup", "Rude staff"])
    assert (len(passes), first) == (2, again)
    first.aspects[0].opinions.clear()
    assert again.aspects[0].opinions
    assert all(found.aspects[0].vector.any() for found in analyzer.analyze_many(["Rude staff"] * 2, vectors=True))


def test_analyze_many_reads_only_a_little_ahead():
    numbers = count()
    results = tasci.load(threads=2).analyze_many(f"Room {number} was clean" for number in numbers)
    assert [analysis.text for analysis in islice(results, 2)] == ["Room 0 was clean", "Room 1 was clean"]
    assert next(numbers) < 400


def test_results_before_a_bad_item_are_not_lost(analyzer):
    results = analyzer.analyze_many(["Good", "Bad", None])
    assert [next(results).text, next(results).text] == ["Good", "Bad"]
    with pytest.raises(tasci.InputError, match="Text 2 must be a string, not NoneType"):
        next(results)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: a.analyze(b"bytes"), "not bytes"),
        (lambda a: a.analyze("x" * (MAX_CHARACTERS + 1)), "limit"),
        (lambda a: a.analyze_many("one text"), "call analyze"),
        (lambda a: a.classify("text", "text"), "list"),
        (lambda a: a.classify("text", [(2, 9)]), "4 characters"),
        (lambda a: a.classify("text", (0, 2)), "neither"),
    ],
)
def test_misuse_is_explained(analyzer, call, message):
    with pytest.raises(tasci.InputError, match=message):
        call(analyzer)


def test_the_previous_sentence_is_context_whether_given_or_found(analyzer):
    before, sentence = "The bathroom was filthy.", "So was the kitchen."
    given_ = analyzer.analyze(sentence, previous=before, split=False)
    found = analyzer.analyze(f"{before} {sentence}")
    assert given_.sentences[0].confidence == found.sentences[1].confidence
    assert given_.sentences[0].confidence != analyzer.analyze(sentence).sentences[0].confidence
    assert analyzer.classify(sentence, ["kitchen"], previous=before) == given_.aspects


def test_classify_answers_each_request_in_order(analyzer):
    text = "The view is priceless. Food was cold but the Price was fair."
    aspects = analyzer.classify(text, ["price", (4, 8), "wifi", "food", "", (3, 4), np.array([23, 27])])
    assert [(a.term, a.start, a.end, a.sentence, a.polarity) for a in aspects] == [
        ("Price", 45, 50, 1, "positive"),
        ("view", 4, 8, 0, "positive"),
        ("wifi", None, None, None, None),
        ("Food", 23, 27, 1, "negative"),
        ("", None, None, None, None),
        (" ", 3, 4, None, None),
        ("Food", 23, 27, 1, "negative"),
    ]


def test_classify_agrees_with_analyze(analyzer):
    text = f"Great pool. {NARRATION * 8} and the lift was broken. The bar was dull."
    named = [aspect for aspect in analyzer.analyze(text).aspects if aspect.term]
    assert len(named) >= 3
    assert analyzer.classify(text, [(aspect.start, aspect.end) for aspect in named]) == named


@pytest.mark.parametrize(
    "text",
    [
        "Der Akku ist nach zwei Wochen kaputt gegangen.",
        "Produit de très mauvaise qualité",
        "Muito bom",
        "Tre\u0300s de\u0301c\u0327ue, qualite\u0301 me\u0301diocre",
        "ممتاز",
        "电池不好用",
        "ÐžÑ‡ÐµÐ½ÑŒ Ð¿Ð»Ð¾Ñ…Ð¾",
    ],
)
def test_other_languages_get_no_labels(analyzer, text):
    assert analyzer.analyze(text) == tasci.Analysis(text, english=False)
    assert analyzer.classify(text, [(0, 3)])[0].polarity is None


@pytest.mark.parametrize(
    "text",
    [
        "ok",
        "Super",
        "Excellent restaurant",
        "vry bad servise",
        "Exlent ⭐️⭐️⭐️⭐️⭐️",
        "Nice app ðŸ‘\x8dðŸ‘\x8d",
        "paneer tikka and dal makhani were tasty",
        "THE TAGLIATELLE AL RAGÙ WAS COLD",
        "10/10",
    ],
)
def test_short_misspelt_and_garbled_english_is_read(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.english
    assert analysis.sentences


def test_attention_within_a_sentence_and_onto_the_one_before(analyzer):
    first, second = analyzer.attention("The physiotherapist was kind. So was he!")
    assert first.within.shape[2:] == (5, 5)
    assert first.onto_previous.shape == (5, 0)
    assert second.previous_words == first.words
    assert second.onto_previous.shape == (4, 5)
    for weights in (first.within, second.within, second.onto_previous):
        assert np.allclose(weights.sum(-1), 1, atol=1e-4)
        assert weights.std() > 0.01


def test_term_vectors_are_given_on_request_and_are_near_for_like_terms(analyzer):
    texts = ["The staff were good.", "The employees were good.", "The battery was good."]
    assert analyzer.analyze(texts[0]).aspects[0].vector is None
    vectors = [analysis.aspects[0].vector for analysis in analyzer.analyze_many(texts, vectors=True)]
    staff, employees, battery = (vector / np.linalg.norm(vector) for vector in vectors)
    assert staff @ employees > staff @ battery + 0.1
