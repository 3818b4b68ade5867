"""Finding in a text what a label names."""

import re
from collections import Counter

from tasci.corpus.faults import quoted
from tasci.errors import InputError
from tasci.text.terms import occurrences
from tasci.text.words import Span


def spans_of(text: str, words: str) -> list[Span]:
    """Every occurrence as whole words or, failing that, as part of one ("built" in "well-built")."""
    spans = list(occurrences(text, words, ignore_case=True)) or [
        match.span() for match in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE)
    ]
    if not spans:
        raise InputError(f"{quoted(words)} is not in {quoted(text)}")
    return spans


def span_near(text: str, words: str, offset: int) -> Span:
    """The occurrence nearest an offset, which is stale if someone has edited the term or the text."""
    end = offset + len(words)
    if offset >= 0 and text.startswith(words, offset):
        inside_word = any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in (offset, end))
        if not inside_word or not any(occurrences(text, words, ignore_case=True)):
            return offset, end
    return min(spans_of(text, words), key=lambda span: abs(span[0] - offset))


def next_span(spans: list[Span], term: str, named: Counter[str]) -> Span:
    """Each further label that names a term means its next occurrence, while there is one."""
    named[term.lower()] += 1
    return spans[min(named[term.lower()], len(spans)) - 1]


def checked_span(text: str, start: object, end: object) -> Span:
    if not (type(start) is int and type(end) is int and 0 <= start < end <= len(text)):
        raise InputError(f"({quoted(start)}, {quoted(end)}) is not a span of its {len(text)} characters")
    return start, end
