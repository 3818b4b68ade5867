"""A sentence's dependencies as the paper's Stanford parser gives them."""

from collections import defaultdict
from collections.abc import Sequence

from tasci.hybrid.tokens import Token

_COPULAS = frozenset("be become get remain seem stay".split())
_COMPLEMENTS = ("acomp", "attr", "oprd")
_RENAMED = {"acomp": "xcomp", "attr": "xcomp", "oprd": "xcomp", "nsubjpass": "nsubj", "auxpass": "aux"}


class Tree:
    """spaCy makes a copula the head of its clause. Here its complement is, so `stale` has the subject `pain`."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        promoted: dict[int, int] = {}  # a copula's complement
        for token in tokens:
            if token.relation in _COMPLEMENTS and tokens[token.head].lemma in _COPULAS:
                promoted.setdefault(token.head, token.index)
        self._heads, self._relations = [], []
        self._children: dict[int, list[Token]] = defaultdict(list)
        for token in tokens:
            place = token
            while promoted.get(place.head) == place.index:
                place = tokens[place.head]
            head, relation = promoted.get(place.head, place.head), _RENAMED.get(place.relation, place.relation)
            if token.index in promoted:
                head, relation = promoted[token.index], "cop"
            elif place.head == place.index:
                head = token.index
            self._heads.append(head)
            self._relations.append(relation)
            if head != token.index:
                self._children[head].append(token)

    def head(self, token: Token) -> Token:
        return self.tokens[self._heads[token.index]]

    def relation(self, token: Token) -> str:
        return self._relations[token.index]

    def children(self, token: Token, *relations: str) -> list[Token]:
        """The dependants by any of these relations, or all of them."""
        children = self._children.get(token.index, [])
        return [child for child in children if self._relations[child.index] in relations] if relations else children

    def child(self, token: Token, relation: str) -> Token | None:
        return next(iter(self.children(token, relation)), None)
