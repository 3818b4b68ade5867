"""What to fix first: the themes by their complaints, the overall verdicts, and the severe cases."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from tasci.insights.tables.phrases import commonest_phrases, phrase_of
from tasci.insights.tables.section import Section, Stance, stance_of
from tasci.insights.tables.statistics import regress, share_with_interval
from tasci.insights.themes.theme_list import entry_key

LEAST_RATED = 10  # complaints with a rating, for a theme's cost to be given
_MOST_REGRESSED = 40
_MOST_TERMS = 4


class ThemeRow(NamedTuple):
    """Shares are of the reviews that mention the theme, with 95% intervals."""

    theme: str
    problems: str
    praise: str
    reviews: int
    negative: int
    neutral: int
    positive: int
    negative_share: float
    negative_low: float
    negative_high: float
    neutral_share: float
    neutral_low: float
    neutral_high: float
    positive_share: float
    positive_low: float
    positive_high: float
    stars: float | None  # how much higher or lower a review with this complaint is rated, other themes being equal
    stars_low: float | None
    stars_high: float | None
    terms: str  # the commonest of its other words


class SevereRow(NamedTuple):
    category: str
    quote: str
    file: str
    row: int


def theme_rows(section: Section) -> tuple[list[ThemeRow], list[ThemeRow]]:
    """The themes in order, and the overall verdicts as a row of their own if there are any."""
    opinions, stars, terms = _opinions(section), _stars(section), _terms(section)

    def row_of(column: int, name: str) -> ThemeRow:
        tally = np.bincount(section.stances[:, column], minlength=len(Stance)).tolist()
        counts = [tally[stance] for stance in (Stance.NEGATIVE, Stance.NEUTRAL, Stance.POSITIVE)]
        total = sum(counts)
        said = [", ".join(commonest_phrases(opinions[column, stance])) for stance in (Stance.NEGATIVE, Stance.POSITIVE)]
        shares = [value for n in counts for value in share_with_interval(n, total)]
        cost, others = stars.get(column, (None, None, None)), _other_terms(name, terms[column])
        return ThemeRow._make([name, *said, total, *counts, *shares, *cost, others])

    overall = [row_of(section.overall, "overall")] if section.stances[:, section.overall].any() else []
    return [row_of(theme, section.themes[theme].name) for theme in section.ranking], overall


def _opinions(section: Section) -> dict[tuple[int, Stance], list[tuple[int, str]]]:
    """The opinions of each theme and stance, with their reviews.

    A "tasty" among the complaints has lost its "not", so words that mostly mean the opposite are left out.
    """
    said = [
        (column, stance_of(aspect), row, section.reviews[row].text[opinion.start : opinion.end])
        for row, column, aspect in section.mentions()
        for opinion in aspect.opinions
    ]
    uses = Counter((phrase_of(words), stance) for _, stance, _, words in said)
    opposite = {Stance.NEGATIVE: Stance.POSITIVE, Stance.POSITIVE: Stance.NEGATIVE}
    opinions: dict[tuple[int, Stance], list[tuple[int, str]]] = defaultdict(list)
    for column, stance, row, words in said:
        if stance in opposite and uses[phrase_of(words), stance] >= uses[phrase_of(words), opposite[stance]]:
            opinions[column, stance].append((row, words))
    return opinions


def _terms(section: Section) -> dict[int, Counter[str]]:
    """Each theme's own words in this section. A person's name, filed by its category, is not among them."""
    terms: dict[int, Counter[str]] = defaultdict(Counter)
    own = [{word.lower() for word in theme.words} for theme in section.themes]
    for _, column, aspect in section.mentions():
        if aspect.term and column != section.overall and (term := aspect.term.lower()) in own[column]:
            terms[column][term] += 1
    return terms


def _other_terms(name: str, terms: Counter[str]) -> str:
    spellings = {entry_key(name): name}
    for term, _ in terms.most_common(10 * _MOST_TERMS):
        spellings.setdefault(entry_key(term), term)
    return ", ".join(list(spellings.values())[1 : 1 + _MOST_TERMS])


def _stars(section: Section) -> dict[int, list[float]]:
    """The rating, regressed on each common theme's complaints and praise.

    Overall verdicts stay out: "terrible app" restates the rating, and would take the credit from its causes.
    """
    rated = ~np.isnan(section.ratings)
    ratings, stances = section.ratings[rated], section.stances[rated, : section.overall]
    if not len(ratings) or ratings.min() == ratings.max():
        return {}
    flags: list[np.ndarray] = []
    costed: list[int] = []
    for stance in (Stance.NEGATIVE, Stance.POSITIVE):
        said = stances == stance
        counts = said.sum(0)
        common = [t for t in np.argsort(-counts, kind="stable")[:_MOST_REGRESSED].tolist() if counts[t] >= LEAST_RATED]
        flags += [said[:, common], np.delete(said, common, 1).any(1, keepdims=True)]
        costed = common if stance is Stance.NEGATIVE else costed
    estimates = zip(costed, *regress(np.hstack(flags), ratings), strict=False)
    return {t: np.round([b, b - reach, b + reach], 4).tolist() for t, b, reach in estimates if not np.isnan(b)}


def severe_rows(section: Section) -> list[SevereRow]:
    """One for each review and kind, the surest first."""
    cases: dict[tuple[int, str], tuple[float, SevereRow]] = {}
    for row, column, aspect in section.mentions():
        if section.is_severe(aspect, column) and aspect.category and (row, aspect.category) not in cases:
            review = section.reviews[row]
            case = SevereRow(aspect.category, section.quote(row, aspect.sentence or 0), review.file, review.row)
            cases[row, aspect.category] = aspect.confidence or 0.0, case
    return [case for _, case in sorted(cases.values(), key=lambda pair: -pair[0])]
