"""Step 2, first half: the nouns and tag patterns that could be aspects."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from tasci.hybrid.tokens import Token

LONGEST_RUN = 3
_PATTERNS = frozenset({("NNP", "RBR"), ("NN", "VBG"), ("NN", "JJ"), ("DT", "JJ"), ("NN", "VB"), ("NNP", "CD")})
# Nouns that name nothing to judge: pronouns, amounts, units of time, and what the tagger takes for nouns in tweets.
_EMPTY_NOUNS = frozenset(
    "anybody everybody somebody thing stuff way lot bit kind sort couple bunch fact time today tonight tomorrow "
    "yesterday second minute min hour hr hrs day night week month year am pm star thank thanks thx guy hi hey lol omg "
    "ok okay pls plz rt ur im amp".split()
)


class Candidate(NamedTuple):
    """Tokens `first:last` of a sentence. One key serves a term's spellings: `GOP debates` and `gopdebate`."""

    key: str
    first: int
    last: int


def base_form(token: Token) -> str:
    return token.lemma if token.is_noun else token.word


def names_a_thing(token: Token) -> bool:
    return token.is_noun and _is_a_word(token) and token.word not in STOP_WORDS and token.lemma not in _EMPTY_NOUNS


def find_candidates(tokens: Sequence[Token]) -> Iterator[Candidate]:
    for first, token in enumerate(tokens):
        if names_a_thing(token):
            yield Candidate(base_form(token), first, first + 1)
        for last in range(first + 2, min(first + LONGEST_RUN, len(tokens)) + 1):
            if not tokens[last - 1].continues:
                break
            if _is_phrase(phrase := tokens[first:last]):
                yield Candidate("".join(map(base_form, phrase)), first, last)


def find_mentions(candidates: Iterable[Candidate], aspects: Container[str]) -> list[Candidate]:
    """Where the aspects stand in a sentence, in order. Of those that overlap, the longest wins."""
    found = [candidate for candidate in candidates if candidate.key in aspects]
    mentions: list[Candidate] = []
    taken: set[int] = set()
    for candidate in sorted(found, key=lambda candidate: candidate.first - candidate.last):
        if taken.isdisjoint(places := range(candidate.first, candidate.last)):
            taken.update(places)
            mentions.append(candidate)
    return sorted(mentions, key=lambda mention: mention.first)


def _is_a_word(token: Token) -> bool:
    return len(token.word) > 1 and token.word[0].isalpha()


def _is_phrase(tokens: Sequence[Token]) -> bool:
    if all(token.is_noun and _is_a_word(token) for token in tokens):
        return any(map(names_a_thing, tokens))
    if len(tokens) > 2 or (tokens[0].tag, tokens[1].tag) not in _PATTERNS:
        return False
    # "The usual" is a thing, but "a good" and "phone great" are cut out of longer phrases.
    if tokens[0].tag == "DT":
        return tokens[1].relation in ("nsubj", "dobj", "pobj") and tokens[1].word not in STOP_WORDS
    return names_a_thing(tokens[0]) and tokens[1].relation != "amod" and tokens[1].word[0].isalnum()
