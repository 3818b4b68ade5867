"""Finding a term that the user asks about."""

import operator
import re
import unicodedata
from collections.abc import Iterator

from tasci.errors import InputError
from tasci.text.words import Span, find_words, words_under

_NEARBY = 30


def locate(text: str, term: str | Span) -> Span | None:
    """The span of a term's first occurrence as whole words, or None. A given span is checked and returned.

    An occurrence with the same capitals is preferred.
    """
    if not isinstance(term, str):
        return _checked_span(text, term)
    return next(occurrences(text, term), None) or next(occurrences(text, term, ignore_case=True), None)


def occurrences(text: str, term: str, *, ignore_case: bool = False) -> Iterator[Span]:
    """Spaces, apostrophes and the way accents are composed may differ, and a possessive "'s" may follow."""
    if not term.strip():
        return
    spellings = (term, unicodedata.normalize("NFC", term), unicodedata.normalize("NFD", term))
    pattern = "|".join(r"\s+".join(map(re.escape, spelling.split())) for spelling in spellings)
    pattern = re.sub("['’]", "['’]", pattern)
    for match in re.finditer(pattern, text, re.IGNORECASE if ignore_case else re.NOFLAG):
        if _is_whole_words(text, *match.span()):
            yield match.span()


def _is_whole_words(text: str, start: int, end: int) -> bool:
    words = find_words(text, max(start - _NEARBY, 0), end + _NEARBY)
    first, last = words_under(words, (start, end))
    return first < last and words[first][0] == start and text[end : words[last - 1][1]] in ("", "'s", "’s")


def _checked_span(text: str, span: Span) -> Span:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise InputError(f"{span!r} is neither a term nor a (start, end) pair") from None
    if not 0 <= start < end <= len(text):
        raise InputError(f"({start}, {end}) is not a span of the text, which has {len(text)} characters")
    return start, end
