"""Step 3: from a sentiment word along the dependencies to what it judges."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tasci.hybrid.candidates import names_a_thing
from tasci.hybrid.sentiment_words import SentimentWord
from tasci.hybrid.tokens import Token
from tasci.hybrid.tree import Tree

_PRONOUNS = {"it": False, "this": False, "they": True, "them": True, "these": True}  # whether each is plural
_RELATIVES = frozenset({"that", "which", "who"})
_LIGHT_VERBS = frozenset("be become come do find get give go have keep make say seem take think".split())
FEELINGS = frozenset("admire adore appreciate dislike enjoy hate like love prefer recommend regret".split())
_LONGEST_TERM = 4
_NEGATION_REACH = 3  # a negation this near is quoted with its word
Pair = tuple[str, str]


class Target(NamedTuple):
    """Tokens `first:last` of a sentence, and the way there."""

    sentence: int
    first: int
    last: int
    path: tuple[str, ...]
    pairs: tuple[Pair, ...]


class Judgement(NamedTuple):
    """A sentiment word. With its negation and adverbs it is tokens `first:last` of its sentence."""

    word: SentimentWord
    first: int
    last: int
    pairs: tuple[Pair, ...]  # with that negation and those adverbs
    targets: list[Target]  # several for "food and service were good"


class Paths:
    """Follows the paths of one sentence. `before` is the one that precedes it, for pronouns."""

    def __init__(self, number: int, tree: Tree, words: Iterable[SentimentWord], before: "Paths | None") -> None:
        self._number, self._tree, self._before = number, tree, before
        if before:
            before._before = None  # or a long text would hold on to every tree
        self._words = {word.token.index: word for word in words}
        self._antecedents: dict[int, Token] = {}  # of each pronoun that has one in its own sentence
        self._topics: dict[bool, Token] = {}  # the last singular and plural subject, or failing that object
        for token in tree.tokens:
            if token.word in _PRONOUNS and (topic := self._topics.get(_PRONOUNS[token.word])):
                self._antecedents[token.index] = topic
            elif names_a_thing(token) and token.index not in self._words:
                is_plural = token.tag.endswith("S")
                if tree.relation(token) == "nsubj":
                    self._topics[is_plural] = token
                elif tree.relation(token) in ("dobj", "ROOT"):
                    self._topics.setdefault(is_plural, token)

    def judgements(self) -> list[Judgement]:
        return [self._judgement(word) for word in self._words.values()]

    def _judgement(self, word: SentimentWord) -> Judgement:
        token = word.token
        adverbs = [child for child in self._tree.children(token, "advmod") if child.index not in self._words]
        attached = {child.index: child for child in (*adverbs, *filter(None, [word.negation]))}
        first = token.index
        while first - 1 in attached:
            first -= 1
        reach = range(word.negation.index, first) if word.negation else range(0)
        if 0 < len(reach) <= _NEGATION_REACH and not any(index in self._words for index in reach):
            first = reach[0]
        if self._tree.tokens[first].word in ("n't", "nt") and first:
            first -= 1  # the whole of "isn't"
        pairs = tuple((token.word, attached[index].word) for index in sorted(attached))
        return Judgement(word, first, token.index + 1, pairs, self._targets(token))

    def _targets(self, token: Token) -> list[Target]:
        """The paths in order of trust. The first that reaches something wins."""
        tree = self._tree
        head, relation = tree.head(token), tree.relation(token)
        if relation in ("amod", "compound", "nmod"):
            return self._reach(head, [relation], [(head, token)]) or self._subject(head, [relation], [(head, token)])
        if found := self._arguments(token, [], []):
            return found
        if relation in ("advmod", "xcomp", "dobj") and head is not token:
            return self._through(head, token, relation)
        if relation == "conj" and not tree.child(token, "nsubj"):
            link = (head.word, token.word)
            return [t._replace(path=(*t.path, "conj"), pairs=(*t.pairs, link)) for t in self._targets(head)]
        return []

    def _through(self, head: Token, token: Token, relation: str) -> list[Target]:
        """The transitive paths, by way of the word that the sentiment word depends on."""
        links = [(head, token)]
        if relation == "advmod" and not head.is_verb:  # "surprisingly small"
            pair = (head.word, token.word)
            return [t._replace(path=(*t.path, relation), pairs=(*t.pairs, pair)) for t in self._targets(head)]
        if found := (self._subject if relation == "dobj" else self._arguments)(head, [relation], links):
            return found
        if relation == "dobj" and (found := self._cause(head, token, [], [])):  # "had problems with the app"
            return found
        if relation != "dobj" and head.is_verb and head.lemma not in _LIGHT_VERBS:  # "feel happy", "works well"
            return [Target(self._number, head.index, head.index + 1, (relation,), _spelt(links))]
        modal = next((aux for aux in self._tree.children(head, "aux") if aux.tag == "MD"), None)
        if relation == "dobj" and modal and modal.index == head.index - 1:  # "will have fun"
            return [Target(self._number, modal.index, head.index + 1, ("aux", relation), _spelt([(modal, token)]))]
        return []

    def _arguments(self, token: Token, path: list[str], links: list[tuple[Token, Token]]) -> list[Target]:
        """A word's subject; but in "I love the screen" its object."""
        subject, thing = self._tree.child(token, "nsubj"), self._tree.child(token, "dobj")
        is_personal = token.lemma in FEELINGS or not (subject and names_a_thing(subject))
        objects = self._reach(thing, ["dobj", *path], [(token, thing), *links]) if thing and is_personal else []
        return objects or self._subject(token, path, links) or self._cause(token, token, path, links)

    def _cause(self, governor: Token, token: Token, path: list[str], links: list[tuple[Token, Token]]) -> list[Target]:
        """What follows a preposition: "happy with the room", "impressed by the staff", "disappointed in them"."""
        wanted = ("with", "about", "by", "in") if token.word.endswith("ed") else ("with", "about")
        for preposition in self._tree.children(governor, "prep", "agent"):
            if preposition.word in wanted and (thing := self._tree.child(preposition, "pobj")):
                return self._reach(thing, ["nmod", *path], [(token, thing), *links])
        return []

    def _subject(self, token: Token, path: list[str], links: list[tuple[Token, Token]]) -> list[Target]:
        subject = self._tree.child(token, "nsubj")
        if self._tree.relation(token) in ("relcl", "acl") and (subject is None or subject.word in _RELATIVES):
            subject = self._tree.head(token)
        return self._reach(subject, ["nsubj", *path], [(token, subject), *links]) if subject else []

    def _reach(self, token: Token, path: list[str], links: list[tuple[Token, Token]]) -> list[Target]:
        """The term that a noun heads, with those joined to it by "and"; or the term that a pronoun stands for."""
        if token.word in _PRONOUNS:
            owner, topic = self, self._antecedents.get(token.index)
            if topic is None and self._before:
                owner, topic = self._before, self._before._topics.get(_PRONOUNS[token.word])
            return [owner._term(topic, ["pronoun", *path], [*links, (token, topic)])] if topic else []
        if not names_a_thing(token):
            return []
        targets = [self._term(token, path, links)]
        while (
            path[0] in ("nsubj", "dobj", "amod") and (other := self._tree.child(token, "conj")) and names_a_thing(other)
        ):
            if not self._tree.children(other, "amod", "cop", "nsubj"):  # or it has a judgement of its own
                targets.append(self._term(other, [*path, "conj"], [*links, (token, other)]))
            token = other
        return targets

    def _term(self, noun: Token, path: list[str], links: list[tuple[Token, Token]]) -> Target:
        tokens, first = self._tree.tokens, noun.index
        while tokens[first].continues and noun.index - first + 1 < _LONGEST_TERM:
            before = tokens[first - 1]
            if not first or self._tree.relation(before) != "compound" or before.index in self._words:
                break
            first -= 1
        compounds = [(noun, token) for token in tokens[first : noun.index]]
        steps = (*path, "compound") if compounds else tuple(path)
        return Target(self._number, first, noun.index + 1, steps, _spelt([*links, *compounds]))


def _spelt(links: Sequence[tuple[Token, Token]]) -> tuple[Pair, ...]:
    return tuple((head.word, dependant.word) for head, dependant in links)
