"""Keeping the sentences that a model is scored on apart from those that it learns from."""

import random
from collections.abc import Iterable, Sequence

from tasci.corpus.labelled import LabelledSentence
from tasci.text.sentences import split_sentences


def _wording(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower())) or text


def hold_out(
    sentences: Sequence[LabelledSentence], count: int, seed: int = 0
) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    """Cut off a dev part of about `count` sentences, by whole reviews. Returns the rest, then that part.

    A dev sentence whose wording is also in the rest goes back to the rest.
    """
    units: dict[str, list[int]] = {}
    for index, sentence in enumerate(sentences):
        units.setdefault(sentence.group or sentence.document or _wording(sentence.text), []).append(index)
    order = list(units.values())
    random.Random(seed).shuffle(order)
    chosen: set[int] = set()
    for unit in sorted(order, key=lambda unit: len(unit) > count):  # a review is cut only if nothing else is left
        if len(chosen) < count:
            chosen.update(unit if len(unit) <= count else unit[: count - len(chosen)])
    seen = {_wording(sentence.text) for index, sentence in enumerate(sentences) if index not in chosen}
    chosen = {index for index in chosen if _wording(sentences[index].text) not in seen}
    rest = [sentence for index, sentence in enumerate(sentences) if index not in chosen]
    return rest, [sentences[index] for index in sorted(chosen)]


def without(sentences: Iterable[LabelledSentence], others: Iterable[LabelledSentence]) -> list[LabelledSentence]:
    """The sentences that share no wording with the others, though either may be a whole review."""
    taken = {wording for other in others for wording in _wordings(other)}
    return [sentence for sentence in sentences if taken.isdisjoint(_wordings(sentence))]


def _wordings(sentence: LabelledSentence) -> list[str]:
    text = sentence.text
    return [_wording(text), *(_wording(text[words[0][0] : words[-1][1]]) for words in split_sentences(text))]
