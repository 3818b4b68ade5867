"""One key for a term's plurals, capitals and misspellings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from tasci.text.words import plain_spelling

Words = tuple[str, ...]
_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"'s\b")
_DETERMINERS = frozenset("a an the my their our your its this".split())
_SHORTEST_MISSPELT = 5
_LONGEST_WORD = 30


def singular(word: str) -> str:
    """Rough, but the same on both sides of every comparison."""
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")) or word in ("news", "gps"):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes", "zzes")) else word[:-1]


def words_of_term(term: str) -> Words:
    words = _WORD.findall(_POSSESSIVE.sub("", plain_spelling(term).lower()))
    return tuple(singular(word) for word in words if word not in _DETERMINERS or len(words) == 1)


def key_of(words: Words) -> str:
    """Without spaces, so that `wi-fi`, `wi fi` and `wifi` agree."""
    return "".join(words)


def spelling_fixes(counts: Counter[str], trusted: Iterable[str], is_known: Callable[[str], bool]) -> dict[str, str]:
    """For each unknown word, a word one slip away that is trusted or at least twice as common."""
    trusted = set(trusted)
    near: dict[str, list[str]] = {}
    for word in {word for word, count in counts.items() if count > 1} | trusted:
        for variant in _shortened(word):
            near.setdefault(variant, []).append(word)
    fixes = {}
    for word, count in counts.items():
        if len(word) < _SHORTEST_MISSPELT or word in trusted or not word.isalpha():
            continue
        rivals = [
            rival
            for variant in _shortened(word)
            for rival in near.get(variant, ())
            if rival[0] == word[0] and (rival in trusted or counts[rival] >= 2 * count)
        ]
        if rivals and not is_known(word):
            fixes[word] = max(rivals, key=lambda rival: (counts[rival], rival))
    return {word: fixes.get(fix, fix) for word, fix in fixes.items()}


def _shortened(word: str) -> Iterator[str]:
    """Two words share one of these if a letter was dropped, added, changed or moved."""
    if _SHORTEST_MISSPELT <= len(word) <= _LONGEST_WORD:
        yield word
        yield from (word[:place] + word[place + 1 :] for place in range(len(word)))
