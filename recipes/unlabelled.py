"""The sentences that the teacher scores for the student."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import polars

from tasci.corpus import LabelledSentence
from tasci.text.sentences import split_sentences

# Shorter sentences ("Highly recommended") recur in unrelated texts, so they do not identify one.
_IDENTIFYING_LENGTH = 25


def unlabelled_sentences(path: Path, held_out: Iterable[str], most: int) -> list[LabelledSentence]:
    """A file's first sentences, with no held-out sentence and no text that one came from."""
    forbidden = {_letters(sentence) for sentence in held_out}
    identifying = [letters for letters in forbidden if len(letters) >= _IDENTIFYING_LENGTH]
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    is_held_out = polars.Series(map(_letters, texts)).str.contains_any(identifying)
    kept = (text for text, held in zip(texts, is_held_out, strict=True) if not held)
    return list(islice((sentence for sentence in _sentences(kept) if _letters(sentence.text) not in forbidden), most))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _sentences(texts: Iterable[str]) -> Iterator[LabelledSentence]:
    for text in texts:
        previous = None
        for words in split_sentences(text):
            sentence = text[words[0][0] : words[-1][1]]
            yield LabelledSentence(sentence, previous=previous)
            previous = sentence
