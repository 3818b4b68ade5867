"""Step 1, first half: a sentence's words without the noise of tweets, each still knowing where it was."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tasci.text.words import Span, is_link, plain_spelling

HANDLE, HASHTAG = "@", "#"
_LONGEST_WORD = 64
_MOST_STRETCHES = 4
_RETWEET = re.compile(r"RT:? ?@\w+:?")
_EMOTICON = re.compile(r"[:;=]-?(?:\)+|\(+|[DP]\b)|<3\b")
_STRETCHED = re.compile(r"([a-z])\1\1+", re.IGNORECASE)
# After capitals, the next word may begin with the last of them or not: USAirways, but GOPdebate.
_NAME_PARTS = [
    re.compile(rf"_+|(?<=[a-z]{{2}})(?=[A-Z])|(?<=[A-Z]{{2}})(?={start})") for start in ("[A-Z][a-z]{2}", "[a-z]{3}")
]
_MODEL_NUMBER = re.compile(r"([A-Za-z]{3,})(\d{1,2})")  # Kindle2


class Word(NamedTuple):
    form: str
    start: int
    end: int
    mark: str  # HANDLE or HASHTAG for a part of one, else empty
    continues: bool  # whether it may be in one term with the word before


class Cleaner:
    """`tokenize` cuts a word as the parser expects. `known` is its vocabulary, and `common` the core of that."""

    def __init__(self, tokenize: Callable[[str], list[str]], known: Container[str], common: Container[str]) -> None:
        self._tokenize, self._known, self._common = tokenize, known, common
        self._pieces = lru_cache(maxsize=65_536)(self._cut)

    def clean(self, text: str, spans: Sequence[Span]) -> Iterator[Word]:
        """Drop links and `RT @name:`, open up handles and hashtags, and shorten stretched words."""
        done, mark = 0, ""
        plain_end = None  # of the word before, if a term can go on from it
        for start, end in spans:
            if start < done:
                continue
            raw = text[start:end]
            if raw == "RT" and (retweet := _RETWEET.match(text, start)):
                done = retweet.end()
            elif raw[0] in ":;=<" and (emoticon := _EMOTICON.match(text, start)):
                done = emoticon.end()
                yield Word(emoticon[0].replace("-", "")[:2], start, done, "", False)
            elif raw in (HANDLE, HASHTAG) and text[end : end + 1].isalpha() and not text[start - 1 : start].isalnum():
                mark = raw
                continue
            elif not is_link(raw):
                continues = not mark and plain_end is not None and not text[plain_end:start].strip()
                for form, first, last in self._pieces(raw[:_LONGEST_WORD], bool(mark)):
                    yield Word(form, start + first, end if last is None else start + last, mark, continues)
                    continues = True
                plain_end = None if mark else end
            mark = ""

    def _cut(self, raw: str, is_name: bool) -> list[tuple[str, int, int | None]]:
        """A word's tokens, with their offsets in it. None is its end."""
        plain = plain_spelling(raw)
        if not any(map(str.isalnum, plain)):
            return [(plain[:3] if plain.isascii() else plain[0], 0, None)] if plain.strip() else []
        parts = self._name_parts(plain) if is_name else [plain]
        tokens = [token for part in parts for token in self._split(part)]
        pieces: list[tuple[str, int, int | None]] = []
        position = 0
        for number, token in enumerate(tokens, 1):
            first = plain.index(token, position)
            position = first + len(token)
            # Where spelling it plainly changed its length, only the whole word can be pointed at.
            exact = len(plain) == len(raw)
            pieces.append((self._shortened(token), first * exact, position if exact and number < len(tokens) else None))
        return pieces

    def _name_parts(self, name: str) -> list[str]:
        readings = [list(filter(None, pattern.split(name))) for pattern in _NAME_PARTS]
        return max(readings, key=lambda parts: sum(len(part) for part in parts if part.lower() in self._known))

    def _split(self, word: str) -> Sequence[str]:
        if model := _MODEL_NUMBER.fullmatch(word):
            return model.groups()
        return [word] if "-" in word or word.lower() == "id" else self._tokenize(word)

    def _shortened(self, word: str) -> str:
        """`goood` is `good` and `sooo` is `so`: each stretched letter is single or double, whichever makes a word."""
        parts = _STRETCHED.split(word, _MOST_STRETCHES)
        if len(parts) == 1 or word.lower() in ("www", "iii") or not word.isalpha():
            return word
        choices = [(part * 2, part) if place % 2 else (part,) for place, part in enumerate(parts)]
        spellings = map("".join, product(*choices))
        return max(spellings, key=lambda form: (form.lower() in self._common, form.lower() in self._known, len(form)))
