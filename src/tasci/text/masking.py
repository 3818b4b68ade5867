"""Hiding contact details in a text without moving any other character."""

import re

_HINT = re.compile(r"@|\d{3}|\d\d[ .-]\d\d[ .-]\d\d")
_CONTACT = re.compile(
    r"""(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}
    | (?P<number>(?<![\d£$€₹])(?<!\d[.,])(?:\+\ ?)?\(?\d(?:[ \u00a0().\u2010-\u2013/-]{0,3}\d){6,19})""",
    re.VERBOSE,
)
_NO_PHONE = re.compile(
    r"""(?:\d\d?([./-])\d\d?\1(?:\d\d){1,2} | \d{4}([./-])\d\d?\2\d\d?)(?:[ -]+(?:\d\d?[./-]?){1,3}\d{0,2})?  # dates
    | (?:19|20)\d\d(?:[ /\u2013-]{1,3}(?:19|20)\d\d)+  # years
    | \d{3,5}\ ?[-\u2013]\ ?\d{2,4}00  # a range of round sums
    | \d\d?\.\d\d\ ?[-\u2013]\ ?\d\d?\.\d\d  # or of times
    """,
    re.VERBOSE,
)


def mask_contacts(text: str) -> str:
    """Replace each character of an e-mail address, or of a number of seven digits or more, with a dot."""
    if not _HINT.search(text):
        return text
    return _CONTACT.sub(lambda m: m[0] if m["number"] and _NO_PHONE.fullmatch(m[0]) else "•" * len(m[0]), text)
