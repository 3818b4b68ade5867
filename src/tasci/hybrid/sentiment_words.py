"""Which words of a sentence carry sentiment, and how much, after negation."""

from collections.abc import Mapping
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from tasci.hybrid.negation import UNDER_NEGATION, find_negation
from tasci.hybrid.scoring import Scoring
from tasci.hybrid.tokens import Token
from tasci.hybrid.tree import Tree
from tasci.text.negation import negates

_PARTS = {"JJ": "a", "RB": "r", "VB": "v", "NN": "n"}
_MILD = -0.25  # for a word that only its context makes negative: "does not charge", "too long"
_STRONG = 0.5
_FUNCTION_WORDS = STOP_WORDS - {"well", "empty"}
_ABOUT_THE_WRITER = frozenset(
    "believe care expect feel know mean mind need notice remember say see tell think try use wait want".split()
)


class SentimentWord(NamedTuple):
    token: Token
    sentiwordnet: float
    score: float
    negation: Token | None


def entry_of(token: Token, tree: Tree, scoring: Scoring) -> str | None:
    """The token as SentiWordNet would list it, such as `good#a`. None if it is not a word that could judge."""
    part = _PARTS.get(token.tag[:2])
    is_function_word = token.lemma in ("be", "do") if part == "v" else token.word in _FUNCTION_WORDS
    if part is None or is_function_word or negates(token.word) or tree.relation(token) in ("aux", "cop"):
        return None
    describes = token.tag in ("VBN", "VBG") and tree.relation(token) in ("amod", "xcomp")
    # The tagger takes a capital for the mark of a name: "Great Service".
    if (part == "a" or describes or token.tag == "NNP") and scoring.has(f"{token.word}#a"):
        return f"{token.word}#a"
    return None if token.tag.startswith("NNP") else f"{token.lemma}#{part}"


def find_sentiment_words(tree: Tree, scoring: Scoring) -> list[SentimentWord]:
    entries = {token.index: entry for token in tree.tokens if (entry := entry_of(token, tree, scoring))}
    # The commonest verbs have scores from rare senses. They count only when negated: "did not show up".
    scores = {
        i: score
        for i, entry in entries.items()
        if entry[:-2] not in _FUNCTION_WORDS and (score := scoring.score(entry))
    }
    words = []
    for index, entry in entries.items():
        token, score = tree.tokens[index], scores.get(index, 0.0)
        if index and tree.tokens[index - 1].word == "too" and entry[-1] in "ar":
            score = min(-abs(score), _MILD)
        if not score and not token.is_verb:
            continue
        if entry[-1] == "n" and tree.relation(token) == "compound" and abs(score) < _STRONG:
            continue  # "treatment effects", but not "garbage app"
        if tree.relation(token) == "advmod" and (head := tree.head(token)).index in scores and not head.is_verb:
            continue  # "terribly good"
        negation = find_negation(token, tree)
        if negation:
            score = -score if score else _MILD * _fails(token, tree, scores)
        if score:
            words.append(SentimentWord(token, scoring.net(entry), score, negation))
    return words


def _fails(verb: Token, tree: Tree, scores: Mapping[int, float]) -> bool:
    """Whether a negated verb with no score says that something failed, and is not just the way to a word with one."""
    children = tree.children(verb, *UNDER_NEGATION)
    below = [*children, *(word for child in children for word in tree.children(child, "amod"))]
    is_aim = tree.relation(verb) == "xcomp" and tree.head(verb).lemma != "stop"  # "did not manage to open"
    return not (is_aim or verb.lemma in _ABOUT_THE_WRITER or any(word.index in scores for word in below))
