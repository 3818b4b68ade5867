"""Which words of a sentence carry sentiment, and how much, after negation."""

from collections.abc import Mapping
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from tasci.hybrid.scoring import Scoring
from tasci.hybrid.tokens import Token
from tasci.hybrid.tree import Tree
from tasci.text.negation import negates

_PARTS = {"JJ": "a", "RB": "r", "VB": "v", "NN": "n"}
_MILD = -0.25  # for a word that only its context makes negative: "does not charge", "too long"
_STRONG = 0.5
_FUNCTION_WORDS = STOP_WORDS - {"well"}
_UNDER_NEGATION = ("xcomp", "dobj", "advmod", "amod", "compound")  # "does not look good", "never had a good one"
_ABOUT_THE_WRITER = frozenset(
    "believe care expect know mean mind need notice remember say see tell think try use wait want".split()
)


class SentimentWord(NamedTuple):
    token: Token
    sentiwordnet: float
    score: float
    negation: Token | None


def entry_of(token: Token, tree: Tree, scoring: Scoring) -> str | None:
    """The token as SentiWordNet would list it, such as `good#a`. None if it is not a word that could judge."""
    part = _PARTS.get(token.tag[:2])
    if part is None or token.word in _FUNCTION_WORDS or negates(token.word) or tree.relation(token) in ("aux", "cop"):
        return None
    describes = token.tag in ("VBN", "VBG") and tree.relation(token) in ("amod", "xcomp")
    # The tagger takes a capital for the mark of a name: "Great Service".
    if (part == "a" or describes or token.tag == "NNP") and scoring.has(f"{token.word}#a"):
        return f"{token.word}#a"
    return None if token.tag.startswith("NNP") else f"{token.lemma}#{part}"


def find_sentiment_words(tree: Tree, scoring: Scoring) -> list[SentimentWord]:
    entries = {token.index: entry for token in tree.tokens if (entry := entry_of(token, tree, scoring))}
    scores = {index: score for index, entry in entries.items() if (score := scoring.score(entry))}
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


def find_negation(token: Token, tree: Tree) -> Token | None:
    """The word that negates this one, directly or through those that it depends on."""
    place = token
    while True:
        for child in tree.children(place):
            if (
                (negates(child.word) or child.word == "nt")
                and child.word != "without"
                and child.index < token.index + 2
            ):
                return None if _is_idiom(child, token, tree) else child
        head, relation = tree.head(place), tree.relation(place)
        if relation == "pobj" and head.word == "without":
            return head
        alternative = relation == "conj" and any(cc.word in ("or", "nor") for cc in tree.children(head, "cc"))
        if head is place or not (relation in _UNDER_NEGATION or alternative):
            return None
        place = head


def _is_idiom(negation: Token, token: Token, tree: Tree) -> bool:
    """Where a negation denies nothing: "not only good", "could not be happier", "cannot praise it enough"."""
    before = tree.tokens[max(negation.index - 1, 0)].word
    after = [following.word for following in tree.tokens[negation.index + 1 : token.index + 5]]
    is_unsurpassed = token.tag == "JJR" or not {"more", "enough"}.isdisjoint(after)
    return after[:1] == ["only"] or (before in ("could", "can", "ca") and is_unsurpassed and token.word != "worse")


def _fails(verb: Token, tree: Tree, scores: Mapping[int, float]) -> bool:
    """Whether a negated verb with no score says that something failed, and is not just the way to a word with one."""
    leads_on = any(child.index in scores for child in tree.children(verb, *_UNDER_NEGATION))
    return not leads_on and verb.lemma not in _ABOUT_THE_WRITER and tree.relation(verb) != "xcomp"
