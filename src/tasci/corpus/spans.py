"""Finding in a text what a label names."""

import re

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
    if offset >= 0 and text.startswith(words, offset):
        return offset, offset + len(words)
    return min(spans_of(text, words), key=lambda span: abs(span[0] - offset))


def checked_span(text: str, start: object, end: object) -> Span:
    if not (type(start) is int and type(end) is int and 0 <= start < end <= len(text)):
        raise InputError(f"({quoted(start)}, {quoted(end)}) is not a span of its {len(text)} characters")
    return start, end
