"""Finding a term that the user asks about."""

import operator
import re
import unicodedata

from tasci.errors import InputError
from tasci.text.words import Span, find_words, words_under

_NEARBY = 30


def locate(text: str, term: str | Span) -> Span | None:
    """The span of a term's first occurrence as whole words, or None. A given span is checked and returned.

    An occurrence with the same capitals is preferred. Spaces, apostrophes and the way accents are
    composed may differ, and a possessive "'s" may follow.
    """
    if not isinstance(term, str):
        return _checked_span(text, term)
    if not term.strip():
        return None
    spellings = (term, unicodedata.normalize("NFC", term), unicodedata.normalize("NFD", term))
    pattern = "|".join(r"\s+".join(map(re.escape, spelling.split())) for spelling in spellings)
    pattern = re.sub("['’]", "['’]", pattern)
    for flags in (re.NOFLAG, re.IGNORECASE):
        for match in re.finditer(pattern, text, flags):
            if _is_whole_words(text, *match.span()):
                return match.span()
    return None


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
