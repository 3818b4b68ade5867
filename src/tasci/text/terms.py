"""Finding a term that the user asks about."""

import operator
import re
import unicodedata

from tasci.errors import InputError
from tasci.text.words import Span

_IN_WORD = r"[^\W_]|[\u0300-\u036f]"


def locate(text: str, term: str | Span) -> Span | None:
    """The span of a term's first occurrence as whole words, or None. A given span is checked and returned.

    An occurrence with the same capitals is preferred. Spacing and the way accents are composed may differ.
    """
    if not isinstance(term, str):
        return _checked_span(text, term)
    if not term.strip():
        return None
    spellings = (unicodedata.normalize(form, term) for form in ("NFC", "NFD"))
    either = "|".join(r"\s+".join(map(re.escape, spelling.split())) for spelling in (term, *spellings))
    pattern = rf"(?<!{_IN_WORD})(?:{either})(?!{_IN_WORD})"
    match = re.search(pattern, text) or re.search(pattern, text, re.IGNORECASE)
    return match.span() if match else None


def _checked_span(text: str, span: Span) -> Span:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise InputError(f"{span!r} is neither a term nor a (start, end) pair") from None
    if not 0 <= start < end <= len(text):
        raise InputError(f"({start}, {end}) is not a span of the text, which has {len(text)} characters")
    return start, end
