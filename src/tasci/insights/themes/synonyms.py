"""The packaged lists of terms that mean the same."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tasci.insights.themes.terms import key_of, words_of_term

GENERAL = ""  # the concept of a term that names nothing in particular
_CATEGORY_NAMES = {"people": "staff"}


@dataclass(frozen=True)
class Synonyms:
    concepts: dict[tuple[str, str], str]  # by key and category, which is empty for any
    tails: frozenset[str]
    words: frozenset[str]

    def concept(self, key: str, category: str) -> str | None:
        return self.concepts.get((key, category), self.concepts.get((key, "")))


def category_name(category: str) -> str:
    return _CATEGORY_NAMES.get(category, category)


def category_concept(category: str) -> str:
    return key_of(words_of_term(category_name(category)))


@cache
def synonyms() -> Synonyms:
    stored = tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text(encoding="utf-8"))
    lists = {category_concept(category): terms for category, terms in stored["categories"].items()}
    lists |= {key_of(words_of_term(terms.partition(",")[0])): terms for terms in stored["other"]["same"]}
    concepts, words = {}, set[str]()
    for concept, terms in {GENERAL: stored["other"]["general"], **lists}.items():
        for entry in terms.split(","):
            term, _, category = entry.partition("@")
            concepts[key_of(words_of_term(term)), category.strip()] = concept
            words.update(words_of_term(term))
    tails = frozenset(key_of(words_of_term(tail)) for tail in stored["other"]["tails"].split(","))
    return Synonyms(concepts, tails, frozenset(words))
