"""Sentences as feedback has them: often in lower case, in lists, or with no space after the full stop."""

import re
import unicodedata
from collections.abc import Iterator

from tasci.text.words import BLOCK_TAGS, LINK, TAG_END, Span, find_words

# Words whose full stop never ends a sentence, and those where it does only before a capital.
_TITLES = frozenset("approx dr eg ie jr mr mrs ms mt prof rs sr st vs".split())
_ABBREVIATIONS = frozenset(
    "appt apt ave avg co corp dept esp etc ext ft hr hrs inc incl lb lbs ltd max mg min mins oz rd ref sec sq wk "
    "wks yr yrs jan feb aug sep sept oct nov dec".split()
)
_EMOJI = r"[\u2600-\u27bf\u2b50\U0001f000-\U0001faff\ufe0f\u200d]"  # those after a stop belong to its sentence
_BREAK = re.compile(
    rf"""(?P<line>[\n\r\v\f\x85\u2028\u2029]\s*+)
    | (?P<block>•|(?i:</?(?:{BLOCK_TAGS}){TAG_END}))
    | {LINK}
    | (?P<stop>[.!?…。！？]++)(?>(?:["'’”)\]*]|&quot;|&\#34;|\ ?(?:{_EMOJI}|[:;]-?[()]))*)""",
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"[\w'’.]{0,12}\Z")
_WHAT_FOLLOWS = re.compile(r"(?P<space>(?:\s|&nbsp;|</?[a-z]{1,6}>){0,40})(?P<next>.{0,3})", re.DOTALL)
_INITIAL = re.compile(r"\b[A-Z][a-z]+\.? [A-HJ-Z]\Z")  # "Dr A.", but not "size M."
_SENTENCE_START = re.compile(r"[A-Z][a-z]|I[ '’]|A ")
_LIST_NUMBER = re.compile(r"\d{1,2}[.)]")
_WRAPPED_LINE = 60


def split_sentences(text: str, *, split: bool = True) -> Iterator[list[Span]]:
    """The words of each sentence. Stretches of nothing but punctuation, and list numbers, are no sentences."""
    start = 0
    for end in [*(_ends(text) if split else ()), len(text)]:
        words = find_words(text, start, end)
        meaningful = any(_is_meaningful(text[word_start]) for word_start, _ in words)
        if meaningful and not (end < len(text) and _LIST_NUMBER.fullmatch(text, words[0][0], words[-1][1])):
            yield words
        start = end


def _is_meaningful(char: str) -> bool:
    return char.isalnum() or unicodedata.category(char) == "So"


def _ends(text: str) -> Iterator[int]:
    line_start = 0
    for match in _BREAK.finditer(text):
        if match["line"]:
            if not _is_wrapped(text, match, line_start):
                yield match.start()
            line_start = match.end()
        elif match["block"]:
            yield match.start()
        elif match["stop"] and _is_full_stop(text, match):
            yield match.end()


def _is_wrapped(text: str, match: re.Match[str], line_start: int) -> bool:
    """Whether a line break only wraps a sentence, as in e-mail: a full line, then lower case."""
    return (
        len(match["line"].replace("\r\n", "\n").rstrip(" \t")) == 1
        and _WRAPPED_LINE <= match.start() - line_start <= 80
        and text[match.start() - 1] not in ".!?"
        and text[match.end() : match.end() + 1].islower()
    )


def _is_full_stop(text: str, match: re.Match[str]) -> bool:
    after = _WHAT_FOLLOWS.match(text, match.end())
    before = _WORD_BEFORE.search(text, max(match.start() - 12, 0), match.start())
    assert after and before  # both patterns match the empty string
    stop, following, word = match["stop"], after["next"], before[0].lower()
    if not following or following[0] in ",;:)":
        return False
    closes_quote = match.end("stop") < match.end()
    if stop != ".":
        trails_off = stop.strip(".…") == ""
        return not following[0].islower() or not (trails_off or closes_quote)
    if word in _TITLES or word in ("e.g", "i.e") or _INITIAL.search(text, max(match.start() - 20, 0), match.start()):
        return False
    if not after["space"]:  # "good.The", but not "3.5" or "walmart.ca"
        return word[-2:].isalpha() and len(word) > 1 and bool(_SENTENCE_START.match(following))
    if word in _ABBREVIATIONS or re.fullmatch(r"(?:\w\.)+\w", word) or closes_quote:
        return following[0].isupper()
    return not (word == "no" and following[0].isdigit())
