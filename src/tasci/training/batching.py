"""Grouping examples into batches in which most sentences serve as each other's context."""

import random
from collections.abc import Iterable, Iterator, Sequence

from tasci.network.batch import NO_SENTENCE, Batch, pack
from tasci.training.examples import Example

_LONGEST_RUN = 6


def shuffled(examples: Iterable[Example], rng: random.Random) -> list[Example]:
    """Shuffle short runs of consecutive sentences, so that few contexts have to be encoded apart."""
    runs: list[list[Example]] = []
    for example in examples:
        if runs and example.previous is runs[-1][-1].inputs and len(runs[-1]) < _LONGEST_RUN:
            runs[-1].append(example)
        else:
            runs.append([example])
    rng.shuffle(runs)
    return [example for run in runs for example in run]


def in_batches(examples: Iterable[Example], token_budget: int) -> Iterator[list[Example]]:
    """Cut examples, in order, into lists of about `token_budget` tokens."""
    batch: list[Example] = []
    tokens = 0
    for example in examples:
        batch.append(example)
        tokens += len(example.inputs.token_ids)
        if tokens >= token_budget:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def collate(examples: Sequence[Example]) -> Batch:
    """Pack the examples, followed by those of their contexts that are not among them."""
    sentences = [example.inputs for example in examples]
    places = {id(inputs): place for place, inputs in enumerate(sentences)}
    for example in examples:
        if example.previous is not None and id(example.previous) not in places:
            places[id(example.previous)] = len(sentences)
            sentences.append(example.previous)
    previous = [places.get(id(example.previous), NO_SENTENCE) for example in examples]
    return pack(sentences, previous + [NO_SENTENCE] * (len(sentences) - len(examples)))
