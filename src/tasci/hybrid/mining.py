"""Step 2, second half: explicit aspects, by association rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from efficient_apriori import apriori

from tasci.errors import InputError
from tasci.hybrid.candidates import base_form, find_mentions
from tasci.hybrid.documents import Document, ReadSentence

_TERM = "="  # marks a candidate's item, to keep it apart from the word that is spelt the same
_FEWEST_SENTENCES = 2  # in a small corpus, 1% is less than one
_EXAMPLE_CHARACTERS = range(30, 121)
_LONGEST_EXAMPLE = 300
_DIGITS = 4


@dataclass(frozen=True)
class Thresholds:
    """Shares of all sentences, from 0 to 1, for each word of an aspect and for the whole; and the rule's confidence."""

    min_frequency: float = 0.01
    min_support: float = 0.001
    min_confidence: float = 0.5

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not 0 <= value <= 1:
                raise InputError(f"{name} is a share, from 0 to 1, not {value}")


@dataclass(frozen=True)
class FrequentAspect:
    """`support` is the share of sentences that have the term.

    `confidence` is that of its best rule: of the sentences with one of its words, the share that have the term.
    """

    term: str
    support: float
    confidence: float
    count: int
    example: str
    key: str

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "key"}


def mine(documents: Iterable[Document], thresholds: Thresholds) -> list[FrequentAspect]:
    """The explicit aspects, commonest first."""
    sentences = [(document, sentence) for document in documents for sentence in document.english_sentences]
    if not sentences:
        return []
    word_floor = max(int(thresholds.min_frequency * len(sentences)) + 1, _FEWEST_SENTENCES)
    term_floor = max(thresholds.min_support * len(sentences), thresholds.min_confidence * word_floor, _FEWEST_SENTENCES)
    rules = _rules([sentence for _, sentence in sentences], word_floor, term_floor, thresholds.min_confidence)

    # A term must also be frequent outside longer ones, or `virgin` and `america` would come with `virgin america`.
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[str, str] = {}
    for document, sentence in sentences:
        for key, (first, last) in {key: place for key, *place in find_mentions(sentence.candidates, rules)}.items():
            spellings[key][" ".join(token.word for token in sentence.tokens[first:last])] += 1
            fits = sentence.end - sentence.start in _EXAMPLE_CHARACTERS
            if key not in examples or (fits and len(examples[key]) not in _EXAMPLE_CHARACTERS):
                start = max(sentence.start, sentence.tokens[first].start - _LONGEST_EXAMPLE // 2)
                examples[key] = document.text[start : min(sentence.end, start + _LONGEST_EXAMPLE)]
    aspects = []
    for key, spelt in spellings.items():
        term, (count, confidence) = spelt.most_common(1)[0][0], rules[key]
        if spelt.total() >= (term_floor if " " in term else max(word_floor, term_floor)):
            support = round(count / len(sentences), _DIGITS)
            aspects.append(FrequentAspect(term, support, round(confidence, _DIGITS), count, examples[key], key))
    return sorted(aspects, key=lambda aspect: (-aspect.count, aspect.term))


def _rules(
    sentences: Sequence[ReadSentence], word_floor: int, term_floor: float, min_confidence: float
) -> dict[str, tuple[int, float]]:
    """For each term that one of its own words predicts: its count, and the best such rule's confidence."""
    words_of = _frequent_candidates(sentences, word_floor, term_floor)
    items = set().union(*words_of.values())
    # A sentence is a transaction of its words and of its candidate terms.
    transactions = [
        (*items.intersection(sentence.words), *(_TERM + key for key in words_of.keys() & sentence.keys))
        for sentence in sentences
    ]
    _, rules = apriori(transactions, term_floor / len(sentences) if items else 1, min_confidence, max_length=2)
    best: dict[str, tuple[int, float]] = {}
    for rule in rules:
        (word,), (term,) = rule.lhs, rule.rhs
        if term.startswith(_TERM) and word in words_of.get(key := term[1:], ()):
            best[key] = rule.count_rhs, max(rule.confidence, best.get(key, (0, 0.0))[1])
    return best


def _frequent_candidates(
    sentences: Sequence[ReadSentence], word_floor: int, term_floor: float
) -> Mapping[str, set[str]]:
    """The 1% rule: the candidates whose words are all frequent, with those words."""
    word_counts = Counter(word for sentence in sentences for word in sentence.words)
    term_counts = Counter(key for sentence in sentences for key in sentence.keys)
    words_of: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        for key, first, last in sentence.candidates:
            if term_counts[key] >= term_floor:
                words = list(map(base_form, sentence.tokens[first:last]))
                if all(word_counts[word] >= word_floor for word in words):
                    words_of[key].update(words)
    return words_of
