"""What turns a word's sentiment around."""

from tasci.hybrid.tokens import Token
from tasci.hybrid.tree import Tree
from tasci.text.negation import negates

UNDER_NEGATION = ("xcomp", "dobj", "advmod", "amod", "compound")  # "does not look good", "never had a good one"
_DEFINITE = frozenset("the this that these those such my your his her its our their".split())
_BELIEVING = frozenset({"think", "believe", "feel"})
_COMPARATIVE = ("JJR", "RBR")


def find_negation(token: Token, tree: Tree) -> Token | None:
    """The word that denies this one, directly or through those that it depends on."""
    place = token
    while True:
        for child in tree.children(place):
            if _is_cue(child, tree) and child.index < token.index + 2:
                return None if _is_idiom(child, token, tree) else child
        head, relation = tree.head(place), tree.relation(place)
        if (relation, head.lemma) in (("pobj", "without"), ("ccomp", "wish"), ("xcomp", "stop")):
            return head
        if place is token and (shortfall := _shortfall(token, tree)):
            return shortfall
        if head is place or not _passes_down(place, token, tree):
            return None
        place = head


def _is_cue(token: Token, tree: Tree) -> bool:
    """Not "No, it was great"; and "without" denies only its own object."""
    is_aside = token.tag == "UH" or tree.relation(token) == "intj" or token.word == "without"
    return (negates(token.word) or token.word == "nt") and not is_aside


def _shortfall(token: Token, tree: Tree) -> Token | None:
    """The cue in "less tasty", or in "could be better"."""
    cues = ("less", "least", "could", "should") if token.tag in _COMPARATIVE else ("less", "least")
    return next((child for child in tree.children(token, "advmod", "aux") if child.word in cues), None)


def _passes_down(place: Token, token: Token, tree: Tree) -> bool:
    """Whether a negation of the head of `place` also covers `token`, which is that word or depends on it."""
    relation = tree.relation(place)
    if relation == "dobj" and place is not token:  # "never fixed the broken screen" takes its state for granted
        return not any(child.word in _DEFINITE for child in tree.children(place))
    if relation == "ccomp":
        return tree.head(place).lemma in _BELIEVING
    if relation == "conj":  # "not clean, cheap or quiet", where the "or" may hang on a later word
        member: Token | None = tree.head(place)
        while member and not tree.child(member, "cc"):
            member = tree.child(member, "conj")
        return member is not None and tree.children(member, "cc")[0].word in ("or", "nor")
    return relation in UNDER_NEGATION


def _is_idiom(negation: Token, token: Token, tree: Tree) -> bool:
    """Where nothing is denied: "not only good", "never so happy", "could not be happier", "cannot praise it enough"."""
    before = tree.tokens[max(negation.index - 1, 0)].word
    between = [word.word for word in tree.tokens[negation.index + 1 : token.index]]
    if between[:1] == ["only"]:
        return True
    is_utmost = token.tag in _COMPARATIVE or "more" in between
    if negation.word == "never":
        return is_utmost or "so" in between or "such" in between
    is_utmost = is_utmost or any(
        child.word in ("more", "enough") and _stands_alone(child, tree) for child in tree.children(token)
    )
    return is_utmost and before in ("could", "can", "ca")


def _stands_alone(amount: Token, tree: Tree) -> bool:
    return tree.tokens[amount.index - 1].word != "any"  # "any more" is a time
