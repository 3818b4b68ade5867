"""Keeping the sentences that a model is scored on apart from those that it learns from."""

import random
from collections.abc import Iterable, Sequence

from tasci.corpus.labelled import LabelledSentence


def _wording(sentence: LabelledSentence) -> str:
    return "".join(filter(str.isalnum, sentence.text.lower())) or sentence.text


def hold_out(
    sentences: Sequence[LabelledSentence], count: int, seed: int = 0
) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    """Cut off a dev part of about `count` sentences, by whole reviews. Returns the rest, then that part.

    A dev sentence whose wording is also in the rest goes back to the rest.
    """
    units: dict[str, list[int]] = {}
    for index, sentence in enumerate(sentences):
        units.setdefault(sentence.group or sentence.document or _wording(sentence), []).append(index)
    order = list(units.values())
    random.Random(seed).shuffle(order)
    chosen: set[int] = set()
    for unit in order:
        if len(chosen) < count:
            chosen.update(unit if len(unit) <= count else unit[: count - len(chosen)])
    seen = {_wording(sentence) for index, sentence in enumerate(sentences) if index not in chosen}
    chosen = {index for index in chosen if _wording(sentences[index]) not in seen}
    rest = [sentence for index, sentence in enumerate(sentences) if index not in chosen]
    return rest, [sentences[index] for index in sorted(chosen)]


def without(sentences: Iterable[LabelledSentence], others: Iterable[LabelledSentence]) -> list[LabelledSentence]:
    """The sentences whose wording is not that of any of the others."""
    taken = set(map(_wording, others))
    return [sentence for sentence in sentences if _wording(sentence) not in taken]
