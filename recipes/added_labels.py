"""The project's own additions to the feedback corpus, all model-labelled. `labels/README.md` describes them."""

import gzip
import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tasci.corpus import LabelledAspect, LabelledSentence, read_corpus

FOLDER = Path(__file__).with_name("labels")


def key_of(sentence: LabelledSentence) -> str:
    """With the sentence before, on which the labels may depend."""
    return hashlib.sha256(json.dumps([sentence.previous, sentence.text]).encode()).hexdigest()[:16]


def written_sentences(*kinds: str) -> list[LabelledSentence]:
    return [sentence for kind in kinds for sentence in read_corpus(FOLDER / f"written-{kind}.jsonl").sentences]


def labelled_among(unlabelled: Iterable[LabelledSentence]) -> list[LabelledSentence]:
    """Those that have labels here. The texts are other people's, so only their hashes are kept."""
    with gzip.open(FOLDER / "by-hash.jsonl.gz", "rt", encoding="utf-8") as lines:
        stored = {row["key"]: row for row in map(json.loads, lines)}
    found = []
    for sentence in unlabelled:
        if row := stored.pop(key_of(sentence), None):
            aspects = tuple(
                LabelledAspect(span and tuple(span), polarity, category, tuple(map(tuple, opinions)))
                for span, polarity, category, opinions in row["aspects"]
            )
            found.append(replace(sentence, aspects=aspects, intent=row["intent"]))
    return found
