"""Step 5, first half: the paper's features of a document, by name."""

from collections.abc import Collection, Container

from tasci.hybrid.documents import Document
from tasci.hybrid.pairing import pair

GROUPS = ("unigrams", "tags", "aspects", "scores")


def paper_features(document: Document, aspects: Container[str], groups: Collection[str] = GROUPS) -> dict[str, float]:
    """Each is 1 if present, but for the sums of the positive and of the negative scores."""
    features: dict[str, float] = {"text": 1}  # so that there is always one
    for sentence in document.sentences:
        if "unigrams" in groups:
            features |= {f"word={token.lemma}": 1 for token in sentence.tokens}
        if "tags" in groups:
            features |= {f"tag={token.tag}": 1 for token in sentence.tokens}
        for word, *_ in sentence.judgements if "scores" in groups else ():
            side = "positive" if word.score > 0 else "negative"
            features[side] = features.get(side, 0) + abs(word.score)
            if word.negation:
                features |= {"negation": 1, f"negated={word.token.lemma}": 1}
    for term in pair(document.sentences, aspects) if "aspects" in groups else ():
        features[f"aspect={term.key or ''} {term.polarity}"] = 1
        if term.key:
            features[f"aspect={term.key}"] = 1
    return features
