"""The labels that the project keeps for training."""

from recipes.added_labels import labelled_among, written_sentences
from recipes.unlabelled import unlabelled_sentences
from tasci.corpus import read_corpus
from tasci.model.config import CATEGORIES, INTENTS, POLARITIES
from tasci.text.words import find_words


def test_they_find_their_sentences_and_none_is_of_dev_or_test(data):
    hotels = data / "unlabelled/hotels.jsonl.gz"
    real = labelled_among(unlabelled_sentences(hotels, ["no held-out sentence is like this one"], 20_000))
    assert len(real) > 800
    spans = [(s, a.span) for s in real for a in s.aspects if a.span]
    assert sum(span[0] in dict(find_words(s.text)) for s, span in spans) > 0.98 * len(spans)

    added = real + written_sentences("domains", "pairs", "context", "mixed")
    assert {sentence.intent for sentence in added} == set(INTENTS)
    assert {aspect.category for sentence in added for aspect in sentence.aspects} == set(CATEGORIES)
    assert {aspect.polarity for sentence in added for aspect in sentence.aspects} == set(POLARITIES)
    held_out = {s.text for split in ("dev", "test") for s in read_corpus(data / f"feedback/{split}.jsonl.gz").sentences}
    assert held_out.isdisjoint(sentence.text for sentence in added)
