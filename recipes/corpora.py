"""The data that the packaged model learns from."""

from collections.abc import Sequence
from pathlib import Path

from recipes.unlabelled import unlabelled_sentences
from tasci.corpus import LabelledSentence, Layer, read_corpus

SEMEVAL_TESTS = ("rest14", "aste-rest14", "arts-rest14")


class Corpora:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.lexicon = read_vader(data / "lexicons/vader/vader_lexicon.txt")
        self.dev = read_corpus(data / "feedback/dev.jsonl.gz").sentences
        self.labelled = [
            *read_corpus(data / "feedback/train.jsonl.gz").sentences,
            # Polarity alone: MAMS also marks terms that are merely mentioned.
            *read_corpus(data / "aspects/mams/train.jsonl.gz", Layer.POLARITY, held_out=SEMEVAL_TESTS).sentences,
        ]

    def unlabelled(self, per_domain: int) -> Sequence[list[LabelledSentence]]:
        """The first sentences of each domain."""
        test = read_corpus(self.data / "feedback/test.jsonl.gz").sentences
        held_out = [sentence.text for sentence in (*self.dev, *test)]
        paths = sorted((self.data / "unlabelled").glob("*.jsonl.gz"))
        return [unlabelled_sentences(path, held_out, per_domain) for path in paths]


def read_vader(path: Path) -> dict[str, float]:
    """VADER's words with their mean ratings, scaled from -4..4 to -1..1."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {word: round(float(rating) / 4, 3) for word, rating, *_ in rows if word.isalpha() and word.islower()}
