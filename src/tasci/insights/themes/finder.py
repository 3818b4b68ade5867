"""Giving every aspect a theme."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tasci.insights.reviews import Review
from tasci.insights.themes.synonyms import GENERAL, category_concept, category_name, synonyms
from tasci.insights.themes.terms import Words, key_of, spelling_fixes, words_of_term
from tasci.insights.themes.theme_list import ThemeList, category_entry, entry_key
from tasci.results import Aspect
from tasci.text.words import plain_spelling

OVERALL, _PEOPLE, _UNCATEGORISED = "overall", "people", "other"
_SMELL = "scent"
_LISTED = "\0"  # begins the id of a theme from the user's list
_SMALL = 50  # reviews; with fewer, one mention makes a theme
_RAREST = 500  # a theme is in one review of this many
_LONGEST_NAME = 60


@dataclass(slots=True)
class _Term:
    """How a term is used, in all its spellings."""

    words: Words
    spellings: Counter[str] = field(default_factory=Counter)
    categories: Counter[str] = field(default_factory=Counter)
    reviews: set[int] = field(default_factory=set)  # those that judge it other than overall

    @property
    def category(self) -> str:
        return max(self.categories, key=lambda name: (name != OVERALL, self.categories[name]))

    @property
    def is_the_subject(self) -> bool:
        """Whether it is mostly judged as a whole, as `app` or the brand's name is."""
        return self.categories[OVERALL] > 0.4 * self.categories.total()


@dataclass
class Theme:
    name: str
    words: list[str]  # commonest first, with the categories that it collects
    is_listed: bool  # by the user

    @property
    def is_a_smell(self) -> bool:
        return any(synonyms().concept(entry_key(word), "") == _SMELL for word in self.words[:1])


class Themes:
    """Finds the themes of some reviews. `of` then gives an aspect's place in `found`."""

    def __init__(self, reviews: Sequence[Review], listed: ThemeList, is_known: Callable[[str], bool]) -> None:
        self._is_known, self._synonyms = is_known, synonyms()
        self._least = 1 if len(reviews) < _SMALL else max(2, len(reviews) // _RAREST)
        self._listed = {entry_key(name): _LISTED + name for name in listed}
        self._listed |= {entry_key(word): _LISTED + name for name, words in listed.items() for word in words}
        self._keys: dict[str, str] = {}  # by spelling
        self._terms = self._collect(reviews, listed)
        self._by_concept = self._listed_concepts(listed)
        self._ids = {key: self._place(key, term) for key, term in self._terms.items() if term.reviews}
        self._drop_rare()
        self._numbers: dict[str, int] = {}
        self.found = self._name(reviews, listed)

    def of(self, review: Review, aspect: Aspect) -> int | None:
        """None for an overall verdict."""
        return None if aspect.category == OVERALL else self._numbers[self._id(review, aspect)[0]]

    def _id(self, review: Review, aspect: Aspect) -> tuple[str, bool]:
        """An aspect's theme, and whether its term put it there and not its category."""
        if aspect.term and (theme := self._ids[self._keys[review.text[aspect.start : aspect.end]]]):
            return theme, True
        category = aspect.category or _UNCATEGORISED
        concept = category_concept(category)
        return self._listed.get(category_entry(category.lower())) or self._by_concept.get(concept, concept), False

    def _collect(self, reviews: Sequence[Review], listed: ThemeList) -> dict[str, _Term]:
        uses = [
            (review.text[aspect.start : aspect.end], aspect.category or _UNCATEGORISED, number)
            for number, review in enumerate(reviews)
            for aspect in review.analysis.aspects
            if aspect.term
        ]
        counts = Counter(spelling for spelling, _, _ in uses)
        words = {spelling: words_of_term(spelling) for spelling in counts}
        word_counts: Counter[str] = Counter()
        for spelling, count in counts.items():
            word_counts.update(dict.fromkeys(words[spelling], count))
        own = {word for name, entries in listed.items() for entry in (name, *entries) for word in words_of_term(entry)}
        fixes = spelling_fixes(word_counts, self._synonyms.words | own, self._is_known)
        terms: dict[str, _Term] = {}
        for spelling, count in counts.most_common():
            fixed = tuple(fixes.get(word, word) for word in words[spelling])
            self._keys[spelling] = key_of(fixed)
            terms.setdefault(key_of(fixed), _Term(fixed)).spellings[spelling] = count
        for spelling, category, number in uses:
            term = terms[self._keys[spelling]]
            term.categories[category] += 1
            if category != OVERALL:
                term.reviews.add(number)
        return terms

    def _listed_concepts(self, listed: ThemeList) -> dict[str, str]:
        """An example word brings its synonyms with it. If the user split them, the first theme gets the rest."""
        by_concept: dict[str, str] = {}
        for key, theme in self._listed.items():
            category = self._terms[key].category if key in self._terms else ""
            by_concept.setdefault(self._synonyms.concept(key, category) or key, theme)
        return by_concept

    def _place(self, key: str, term: _Term) -> str:
        """A term's theme, or GENERAL if it goes by its category."""
        if key in self._listed:
            return self._listed[key]
        concept = self._synonyms.concept(key, term.category)
        if concept is None:
            concept = next((found for found in self._parts(term) if found is not None), None)
        if concept is None:
            concept = GENERAL if term.is_the_subject or self._is_a_name(term) else key
        elif term.is_the_subject and len(term.words) == 1 and concept in ("app", "phone", "car", "store"):
            concept = GENERAL
        return self._by_concept.get(concept, concept)

    def _parts(self, term: _Term) -> Iterator[str | None]:
        """The themes of a phrase's parts, the most telling first: `chicken biryani` is `biryani`."""
        words = term.words
        if "of" in words[1:-1]:  # "quality of food" is "food quality"
            words = (*words[words.index("of") + 1 :], *words[: words.index("of")])
        spans = [(start, end) for end in range(len(words), 0, -1) for start in range(max(end - 3, 0), end)]
        keys = [key_of(words[start:end]) for start, end in spans if len(term.words) > 1]
        for key in sorted(keys, key=lambda key: key in self._synonyms.tails):
            part = self._terms.get(key)
            if key in self._listed:
                yield self._listed[key]
            elif part is not term and not (part and (part.is_the_subject or self._is_a_name(part))):
                concept = self._synonyms.concept(key, term.category)
                if concept is None and part and len(part.reviews) >= max(self._least, len(term.reviews) / 2):
                    concept = self._place(key, part) if len(part.words) < len(term.words) else key
                yield concept or None

    def _is_a_name(self, term: _Term) -> bool:
        """A person's: judged for conduct, and capitalised or no word of the language."""
        if term.category != _PEOPLE or self._synonyms.concept(key_of(term.words), _PEOPLE) is not None:
            return False
        capitalised = sum(count for spelling, count in term.spellings.items() if not spelling.islower())
        return capitalised > term.spellings.total() / 2 or not all(map(self._is_known, term.words))

    def _drop_rare(self) -> None:
        reviews: dict[str, set[int]] = defaultdict(set)
        for key, theme in self._ids.items():
            reviews[theme] |= self._terms[key].reviews
        categories = {category_concept(name) for term in self._terms.values() for name in term.categories}
        for key, theme in self._ids.items():
            if len(reviews[theme]) < self._least and not theme.startswith(_LISTED) and theme not in categories:
                self._ids[key] = GENERAL

    def _name(self, reviews: Sequence[Review], listed: ThemeList) -> list[Theme]:
        """Each theme is called by its commonest term, or by its category if more was filed by that alone."""
        entries: dict[str, Counter[str]] = defaultdict(Counter, {_LISTED + name: Counter() for name in listed})
        for review in reviews:
            for aspect in review.analysis.aspects:
                if aspect.category != OVERALL:
                    theme, by_term = self._id(review, aspect)
                    key = self._keys[review.text[aspect.start : aspect.end]] if by_term else None
                    entries[theme][key or category_entry(aspect.category or _UNCATEGORISED)] += 1
        themes: list[Theme] = []
        for theme, counts in entries.items():
            words = [_spelt(self._terms[key]) if key in self._terms else key for key, _ in counts.most_common()]
            if theme.startswith(_LISTED):
                name, words = theme[1:], list({entry_key(w): w for w in (*listed[theme[1:]], *words)}.values())
            else:
                name = category_name(words[0].strip("[]"))
            self._numbers[theme] = len(themes)
            themes.append(Theme(name, words, theme.startswith(_LISTED)))
        return themes


def _spelt(term: _Term) -> str:
    """In lower case, unless it is mostly written otherwise than as the start of a sentence: `ATM`, `iPhone`."""
    forms = Counter({" ".join(term.words)[:_LONGEST_NAME]: 0})  # for a term that is only ever misspelt
    for spelling, count in term.spellings.items():
        if key_of(words_of_term(spelling)) != key_of(term.words):
            continue
        plain = " ".join(plain_spelling(" ".join(spelling.split())).replace(",", " ").replace(";", " ").split())
        keeps_case = not (plain.istitle() or plain[1:].islower()) and (len(plain) <= 4 or not plain.isupper())
        forms[(plain if keeps_case else plain.lower()).strip("[]")[:_LONGEST_NAME]] += count
    return forms.most_common(1)[0][0]
