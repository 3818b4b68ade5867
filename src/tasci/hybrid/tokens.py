"""What the parser gives."""

from dataclasses import dataclass


@dataclass(slots=True)
class Token:
    """`word` and `lemma` are cleaned and in lower case, while `start` and `end` point into the text as given."""

    index: int  # in its sentence
    word: str
    lemma: str
    tag: str  # Penn Treebank
    relation: str  # to its head
    head: int  # a root is its own
    start: int
    end: int
    continues: bool  # whether it may be in one term with the token before

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")


@dataclass(slots=True)
class ParsedSentence:
    start: int
    end: int
    tokens: list[Token]  # none, if it is only a link
