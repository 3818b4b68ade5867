import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tasci
from tasci import hybrid
from tasci.hybrid.parsing import shared_parser


def verdicts(analyzer, text):
    aspects = analyzer.analyze(text).aspects
    return [(a.term, a.polarity, link.path or link.rule) for a in aspects for link in a.evidence.links]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("RT @someone: see https://t.co/x1 now", "see now"),
        ("@USAirways @jet_blue #GOPdebate #BadService", "us airways jet blue gop debate bad service"),
        ("sooo goooood, I looove it", "so good , i love it"),
        ("I don’t like my Kindle2 :-(", "i do n't like my kindle 2 :("),
        ("fish &amp; chips<br>, check-in #1 a@b", "fish & chips , check-in # 1 a @ b"),
    ],
)
def test_cleaning(text, words):
    (sentences,) = shared_parser().parse([text])
    assert " ".join(token.word for sentence in sentences for token in sentence.tokens) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The room was dirty.", [("room", "negative", "nsubj")]),
        ("They have a lovely garden.", [("garden", "positive", "amod")]),
        ("I love the screen.", [("screen", "positive", "dobj")]),
        ("The camera works well.", [("camera", "positive", "nsubj-advmod")]),
        ("The app has problems.", [("app", "negative", "nsubj-dobj")]),
        ("The soup looks awful.", [("soup", "negative", "nsubj-xcomp")]),
        ("The battery life is good.", [("battery life", "positive", "nsubj-compound")]),
        ("I am happy with the price.", [("price", "positive", "nmod")]),
        ("The food and the wine were good.", [("food", "positive", "nsubj"), ("wine", "positive", "nsubj-conj")]),
        ("The room was clean and quiet.", [("room", "positive", "nsubj"), ("room", "positive", "nsubj-conj")]),
        ("The room was clean but the host was rude.", [("room", "positive", "nsubj"), ("host", "negative", "nsubj")]),
        ("I bought a kettle. It is terrible.", [("kettle", "negative", "pronoun-nsubj")]),
        ("The film was terribly good.", [("film", "positive", "nsubj")]),
        ("The cable is too short.", [("cable", "negative", "nsubj")]),
        ("My husband loves this blender.", [("blender", "positive", "dobj")]),
        ("I love #Apple", [("Apple", "positive", "dobj")]),
        ("I was impressed by the staff.", [("staff", "positive", "nmod")]),
        ("Great food and service.", [("food", "positive", "amod"), ("service", "positive", "amod-conj")]),
        ("Awful!", [(None, "negative", "no target")]),
        ("The parcel came on Monday.", []),
    ],
)
def test_paths(rules, text, expected):
    assert verdicts(rules, text) == expected


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("The food was not good.", "negative"),
        ("The food wasnt bad.", "positive"),
        ("The screen does not look good.", "negative"),
        ("This is not a good phone.", "negative"),
        ("The app has no problems.", "positive"),
        ("The app runs without problems.", "positive"),
        ("The room was not clean or quiet.", "negative"),
        ("The hotel is not clean, comfortable or quiet.", "negative"),
        ("We never had a good meal.", "negative"),
        ("They never fixed the dirty screen.", "negative"),
        ("No, the food was great.", "positive"),
        ("I don't think the camera is good.", "negative"),
        ("The service could have been faster.", "negative"),
        ("I wish the room was clean.", "negative"),
        ("The host was less friendly than before.", "negative"),
        ("I have never seen such a terrible hotel.", "negative"),
        ("I can't recommend this hotel enough.", "positive"),
        ("I can't open the app any more.", "negative"),
        ("The driver didn't show up.", "negative"),
        ("The app stopped working.", "negative"),
        ("The charger does not work.", "negative"),
        ("The room was not only clean but lovely.", "positive"),
        ("My wife could not be happier.", "positive"),
    ],
)
def test_negation(rules, text, polarity):
    links = [link for aspect in rules.analyze(text).aspects for link in aspect.evidence.links]
    assert {"positive" if link.score > 0 else "negative" for link in links} == {polarity}


def test_the_two_rules_of_position(lexicon):
    analyzer = hybrid.HybridAnalyzer(sentiwordnet=lexicon).fit(["We took a flight to a hotel."] * 2)
    assert verdicts(analyzer, "A flight, and then at the hotel I was happy.") == [
        ("hotel", "positive", "nearest aspect")
    ]
    assert verdicts(analyzer, "The hotel, then the flight. Awful!") == [("flight", "negative", "previous sentence")]
    assert verdicts(analyzer, "I took a flight. We left. Awful!") == [(None, "negative", "no target")]
    (unjudged,) = analyzer.analyze("I booked two flights.").aspects
    assert (unjudged.term, unjudged.polarity, unjudged.evidence.kind) == ("flights", "neutral", "explicit")


def test_a_later_sentence_does_not_hide_a_verdict(rules):
    expected = [("design", "positive", "amod"), ("design", "negative", "previous sentence")]
    assert verdicts(rules, "Lovely design. Terrible!") == expected


def test_the_result_has_the_shared_shape_with_evidence(rules, analyzer):
    text = "RT @x: @VirginAmerica the #CabinCrew weren’t friendlyyyy 😡 http://t.co/x"
    result = json.loads(json.dumps(rules.analyze(text).to_dict()))
    link = {"word": "friendly", "sentiwordnet": 0.75, "score": -0.75, "negated": True, "rule": "dependency path"}
    link |= {"path": "nsubj-compound", "pairs": [["friendly", "crew"], ["crew", "cabin"], ["friendly", "n't"]]}
    assert result["aspects"] == [
        {"term": "CabinCrew", "start": 27, "end": 36, "sentence": 0, "category": None, "polarity": "negative"}
        | {"confidence": None, "opinions": [{"text": "weren’t friendlyyyy", "start": 37, "end": 56}]}
        | {"evidence": {"kind": "implicit", "score": -0.75, "links": [link]}}
    ]
    neural = analyzer.analyze(text).to_dict()
    assert result.keys() == neural.keys()
    assert result["sentences"] == [sentence | {"intent": None, "confidence": None} for sentence in neural["sentences"]]


def test_corrections_are_shown_beside_sentiwordnets_score(rules, lexicon):
    paper = hybrid.HybridAnalyzer(sentiwordnet=lexicon, paper=True)
    links = [analyzer.analyze("The wine is expensive.").aspects[0].evidence.links[0] for analyzer in (rules, paper)]
    assert [(link.sentiwordnet, link.score) for link in links] == [(0.5, -0.5), (0.5, 0.5)]


def test_empty_and_foreign_texts_have_no_labels(rules):
    empty, foreign = rules.analyze_many(["", "La habitación era terrible y el personal muy antipático."])
    assert (empty, foreign) == (tasci.Analysis(""), tasci.Analysis(foreign.text, english=False))


PIECES = ["the room", "Staff", "was", "isn’t", "not", "goood", "BAD", "love", "it", "and", "problems", "@Big_Hotel"]
PIECES += ["#BadService", "RT @a:", "http://x.co/a", "😍", "caf&eacute;", "<br>", "itâ€™s", "ﬁne", ".", ",", ":)", "\n"]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=3), max_size=25), st.sampled_from([" ", ""])
)
def test_offsets_index_the_text_as_given(rules, pieces, gap):
    text = gap.join(pieces)
    analysis = rules.analyze(text)
    for aspect in analysis.aspects:
        sentence = analysis.sentences[aspect.sentence]
        if aspect.term is not None:
            assert text[aspect.start : aspect.end] == aspect.term
            assert sentence.start <= aspect.start < aspect.end <= sentence.end
        assert len(aspect.opinions) == len(aspect.evidence.links)
        assert all(text[opinion.start : opinion.end] == opinion.text != "" for opinion in aspect.opinions)


def test_a_sentence_longer_than_the_parsers_stretch_is_read_to_its_end(rules):
    text = "the room was dirty and " * 300 + "\ud83d\x00 the garden was lovely"
    aspects = rules.analyze(text).aspects
    assert (aspects[-1].term, aspects[-1].polarity) == ("garden", "positive")
    assert sum(aspect.polarity == "negative" for aspect in aspects) > 280


def test_many_texts_are_read_lazily_and_as_each_would_be_alone(rules, reviews):
    texts, _ = reviews
    with ThreadPoolExecutor(4) as pool:
        assert list(rules.analyze_many(texts)) == list(pool.map(rules.analyze, texts))
    assert len(list(islice(rules.analyze_many("Good." for _ in count()), 3))) == 3


@pytest.mark.parametrize(
    ("texts", "message"), [("one text", "iterable of texts"), (["a", None], "Text 1 must be a string")]
)
def test_what_is_not_texts_is_refused(rules, texts, message):
    for call in (rules.analyze_many, hybrid.find_aspects, lambda texts: hybrid.train(texts, ["a", "b"])):
        with pytest.raises(tasci.InputError, match=message):
            list(call(texts))
