"""The reviews that a page carries: all of them, or as many as keep it small enough to send."""

import json
import random
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from tasci.insights.findings import Findings
from tasci.insights.reviews import Review, Status
from tasci.insights.tables.comparison import THEMES_COMPARED
from tasci.insights.tables.periods import period_of
from tasci.insights.tables.section import Stance, stance_of

MOST_BYTES = 8_000_000
_LONGEST_TEXT = 20_000
# In a sample, each number on the page first gets this many of its reviews, and the severe cases many more.
_FIRST_PICKS = (2, 25)
_SEVERE_PICKS = 40
_ENCODE = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Evidence(NamedTuple):
    json: str  # safe inside a script element
    kept: int
    total: int


class _Entry(NamedTuple):
    section: int
    review: Review
    row: int | None  # among the section's reviews, if it was read


def embeddable(text: str) -> str:
    """JSON that no review can close its script element from."""
    return text.replace("<", "\\u003c")


def gather_evidence(findings: Sequence[Findings], files: Sequence[str]) -> Evidence:
    entries = []
    for number, found in enumerate(findings):
        rows = iter(range(len(found.section.reviews)))
        entries += [_Entry(number, r, next(rows) if r.status is Status.READ else None) for r in found.section.rows]
    file_numbers = {name: number for number, name in enumerate(files)}
    # A record is never shorter than its text, and seldom ten times as long.
    fits = sum(len(entry.review.text) + 50 for entry in entries) < MOST_BYTES / 10
    records, size = {}, 0
    for place in range(len(entries)) if fits else _most_needed_first(entries, findings):
        record = embeddable(_ENCODE(_record(entries[place], findings, file_numbers)))
        if (size := size + len(record.encode()) + 1) > MOST_BYTES:
            break
        records[place] = record
    return Evidence(f"[{','.join(records[place] for place in sorted(records))}]", len(records), len(entries))


def _record(entry: _Entry, findings: Sequence[Findings], files: dict[str, int]) -> list[Any]:
    """The fields, in this order, are named in `readReview` of evidence.js."""
    review, section = entry.review, findings[entry.section].section
    aspects, sentences = [], []
    if entry.row is not None:
        for aspect, column in zip(review.analysis.aspects, section.columns[entry.row], strict=True):
            severe = section.is_severe(aspect, column) and aspect.category
            opinions = [[opinion.start, opinion.end] for opinion in aspect.opinions]
            aspects.append([column, stance_of(aspect), severe, aspect.start, aspect.end, opinions])
        themes = section.sentence_themes(entry.row)
        sentences = [[s.start, s.end, s.intent, themes.get(n, -1)] for n, s in enumerate(review.analysis.sentences)]
    text = review.text if len(review.text) <= _LONGEST_TEXT else review.text[:_LONGEST_TEXT] + " […]"
    day = review.date and review.date.isoformat()
    place = [entry.section, files[review.file], review.row]
    return [*place, review.status, text, day, review.rating, review.group, review.shown or None, aspects, sentences]


def _most_needed_first(entries: Sequence[_Entry], findings: Sequence[Findings]) -> Iterator[int]:
    """Every entry's place, in random order but for those that a rare number would otherwise lack."""
    waiting = list(range(len(entries)))
    random.Random(0).shuffle(waiting)
    keys = [set(_numbers(entry, findings[entry.section])) for entry in entries]
    picked: Counter[Hashable] = Counter()
    for enough in _FIRST_PICKS:
        passed_over = []
        for place in waiting:
            if any(picked[key] < (enough * _SEVERE_PICKS if key[0] == "severe" else enough) for key in keys[place]):
                picked.update(keys[place])
                yield place
            else:
                passed_over.append(place)
        waiting = passed_over
    yield from waiting


def _numbers(entry: _Entry, found: Findings) -> Iterator[tuple[Hashable, ...]]:
    """Keys for the numbers on the page that count this review."""
    review, section, own = entry.review, found.section, entry.section
    yield "status", own, review.status
    if entry.row is None:
        return
    intents = {sentence.intent for sentence in review.analysis.sentences}
    period = found.change and review.date and period_of(review.date, found.change.unit)
    yield from (("intent", own, intent) for intent in intents)
    for aspect, column in zip(review.analysis.aspects, section.columns[entry.row], strict=True):
        stance = section.stances[entry.row, column]
        yield from (("theme", own, column, stance, intent) for intent in intents)
        if section.is_severe(aspect, column):
            yield "severe", own, aspect.category
        if stance == Stance.NEGATIVE and column in section.ranking[:THEMES_COMPARED]:
            yield "period", own, column, period
            yield (
                "group",
                own,
                column,
                review.group if found.comparison and review.group in found.comparison.large else None,
            )
