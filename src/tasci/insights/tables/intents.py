"""What people mean to do: leave, warn others, suggest, ask."""

from collections import Counter
from typing import NamedTuple

from tasci.insights.tables.section import LEAVING, WARNING, Section
from tasci.insights.tables.statistics import share_with_interval

NO_THEME = "(no theme)"


class IntentRow(NamedTuple):
    intent: str
    reviews: int
    share: float


class LeavingRow(NamedTuple):
    """Of the reviews that complain of a theme, those that leave or warn; and that share among other complaints."""

    theme: str
    leaving: int
    complaints: int
    share: float
    share_low: float
    share_high: float
    leaving_elsewhere: int
    share_elsewhere: float | None


class SentenceRow(NamedTuple):
    theme: str
    quote: str
    file: str
    row: int


def intent_rows(section: Section) -> list[IntentRow]:
    counts = Counter(
        intent
        for review in section.reviews
        for intent in dict.fromkeys(s.intent for s in review.analysis.sentences)
        if intent
    )
    return [IntentRow(intent, count, count / len(section.reviews)) for intent, count in counts.most_common()]


def leaving_rows(section: Section) -> list[LeavingRow]:
    leaves, rows = section.has_intent(LEAVING, WARNING), []
    for theme in section.ranking:
        complains = section.complaints[:, theme]
        if count := int((leaves & complains).sum()):
            total, others = int(complains.sum()), leaves[section.is_negative & ~complains]
            share = share_with_interval(count, total)
            elsewhere = float(others.mean()) if len(others) else None
            rows.append(LeavingRow(section.themes[theme].name, count, total, *share, int(others.sum()), elsewhere))
    return sorted(rows, key=lambda row: -row.leaving)


def sentence_rows(section: Section, intent: str) -> list[SentenceRow]:
    """The sentences with an intent, by theme, the largest theme first and within it the surest sentence."""
    found = []
    for row, review in enumerate(section.reviews):
        numbers = [number for number, sentence in enumerate(review.analysis.sentences) if sentence.intent == intent]
        themes = section.sentence_themes(row) if numbers else {}
        for number in numbers:
            name = section.themes[themes[number]].name if number in themes else NO_THEME
            confidence = review.analysis.sentences[number].confidence or 0.0
            found.append((SentenceRow(name, section.quote(row, number), review.file, review.row), confidence))
    sizes = Counter(theme for theme, _, _ in {(one.theme, one.file, one.row) for one, _ in found})
    found.sort(key=lambda pair: (pair[0].theme == NO_THEME, -sizes[pair[0].theme], pair[0].theme, -pair[1]))
    return [one for one, _ in found]
