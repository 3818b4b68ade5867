"""Words: the unit that the network labels, so that a term is never part of one."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

from tasci.text.garbling import GARBLED_APOSTROPHE, GARBLED_LETTER, GARBLED_STARTS, GARBLED_SYMBOL, ungarble

Span = tuple[int, int]

# Only real tag names count as markup, so that "price <rubbish>" keeps its word.
BLOCK_TAGS = "blockquote|body|br|div|h[1-6]|hr|html|li|ol|p|table|td|th|tr|ul"
_INLINE_TAGS = "a|b|code|em|font|i|img|mark|s|small|span|strong|sub|sup|u"
TAG_END = r"""(?:\s{1,9}[\w:-]{1,40}=(?:"[^"<>]{0,999}"|'[^'<>]{0,999}'|[^\s"'<>]{1,999})){0,20}\s{0,9}/?>"""
LINK = r"""https?://[^\s<>"]*[^\s<>".,!?)]"""
MARKUP = rf"(?i:</?(?:{BLOCK_TAGS}|{_INLINE_TAGS}){TAG_END}|&nbsp;|&\#160;|&\#xa0;)"

_ACCENT = r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]|&[A-Za-z](?:acute|cedil|circ|grave|ring|slash|tilde|uml);"
# Groups are made atomic with (?>...), since before Python 3.11.5 a possessive group can lose its last character.
_LETTERS = rf"(?>(?:[^\W_{GARBLED_STARTS}]++|{_ACCENT}|{GARBLED_LETTER}|(?!{GARBLED_SYMBOL})[{GARBLED_STARTS}])+)"
_JOINER = (
    r"[-_'’`´\u00ad\u200c\u200d\u2010\u2011\u2060]|(?<=\d)[.,:](?=\d)"
    rf"|&(?:\#0?39|\#x27|\#8217|apos|rsquo);|{GARBLED_APOSTROPHE}"
)
_INVISIBLE = r"\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_SKIN_TONES = r"\U0001f3fb-\U0001f3ff"
_WORD = re.compile(
    rf"""(?P<markup>{MARKUP})
    | {LINK}
    | {_LETTERS}(?>(?:(?:{_JOINER}){_LETTERS})*)
    | {GARBLED_SYMBOL}
    | &(?:[A-Za-z]{{2,8}}|\#[0-9]{{1,7}}|\#x[0-9A-Fa-f]{{1,6}});
    | [<&]
    | (?P<symbol>[^\s{_INVISIBLE}{_SKIN_TONES}])(?>(?P=symbol)*)""",
    re.VERBOSE,
)
_PLAIN_QUOTES = str.maketrans("‘’`´“”", "''''\"\"")


def find_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Locate the words, punctuation marks and emoji of a stretch of text, passing over HTML tags."""
    matches = _WORD.finditer(text, start, len(text) if end is None else end)
    return [match.span() for match in matches if match.lastgroup != "markup"]


def has_letters(text: str) -> bool:
    """Whether the text holds a letter or a digit, and not just symbols or their remnants."""
    return (text.isascii() and text.isalnum()) or any(map(str.isalnum, _decoded(text)))


def _decoded(text: str) -> str:
    return html.unescape(ungarble(text))


def is_link(word: str) -> bool:
    return word.startswith(("http://", "https://"))


def plain_spelling(word: str) -> str:
    """A word with its entities resolved, styled letters and quotes plain, and invisible characters gone."""
    word = unicodedata.normalize("NFKC", _decoded(word).translate(_PLAIN_QUOTES))
    return "".join(char for char in word if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def plain_form(word: str) -> str:
    """Spell a word as the encoder knows it: plainly, and an emoji by its name."""
    if word.isascii() and word.isalnum():
        return word
    if is_link(word):
        return "link"
    word = plain_spelling(word)
    if word and unicodedata.category(word[0]) == "So":
        return unicodedata.name(word[0], "").lower()
    return word if has_letters(word) else word[:3]


def words_under(words: Sequence[Span], span: Span) -> Span:
    """The range of the words that a stretch of characters touches. It is empty if there are none."""
    return bisect_right(words, span[0], key=itemgetter(1)), bisect_left(words, span[1], key=itemgetter(0))
