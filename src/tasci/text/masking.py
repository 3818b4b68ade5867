"""Hiding contact details in a text without moving any other character."""

import re

_HINT = re.compile(r"@|\d{3}|\d\d[ .-]\d\d[ .-]\d\d")
_CONTACT = re.compile(
    r"""(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}
    | (?P<number>(?<![\d£$€₹])(?:(?<!\d[.,])|(?=\d{4}))  # not the end of a sum, such as 1,250,000
        (?:\+\ ?)?\(?\d(?:[ \u00a0().\u2010-\u2013/-]{0,3}\d){6,19})""",
    re.VERBOSE,
)
_DAY = r"(?:[0-2]?\d|3[01])"
_NO_PHONE = re.compile(
    rf"""(?:{_DAY}([./-]){_DAY}\1(?:19|20)?\d\d | (?:19|20)\d\d([./-]){_DAY}\2{_DAY})  # a date,
        (?:\ [ -]*(?:\d\d?[./]?){{1,3}}\d{{0,2}})?  # and its time or a second one
    | (?:19|20)\d\d(?:[ /\u2013-]{{1,3}}(?:19|20)\d\d)+  # years
    | [1-9]\d{{0,2}}[05]0\ ?[-\u2013]\ ?[1-9]\d{{0,2}}00  # a range of round sums
    | \d\d?\.\d\d\ ?[-\u2013]\ ?\d\d?\.\d\d  # or of times
    """,
    re.VERBOSE,
)


def mask_contacts(text: str) -> str:
    """Replace each character of an e-mail address, or of a number of seven digits or more, with a dot."""
    if not _HINT.search(text):
        return text
    return _CONTACT.sub(lambda m: m[0] if m["number"] and _NO_PHONE.fullmatch(m[0]) else "•" * len(m[0]), text)
