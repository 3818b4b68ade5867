"""What is said of a theme, in a few words: `cancels, rude`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from tasci.text.negation import negates
from tasci.text.words import plain_spelling

_WORD = re.compile(r"[^\W_]+(?:['.,/-][^\W_]+)*")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|er|ly|ies|es|e|s|y)$")
_DOUBLED = re.compile(r"(.)\1+")
_STEM_LETTERS = 6
_FILLERS = frozenset(
    "very really so extremely absolutely totally completely quite pretty super just always still also bit little "
    "everytime highly incredibly utterly truly most much simply even".split()
)
_GRAMMAR = frozenset(
    "a an the is are was were be been being am it its it's i me my we us our you your they them their he she his her "
    "this that to of in on at for from with by as and or but if than then do does did have has had get gets got "
    "getting can could will would should may too more any all some up out off about after again ever keep keeps kept "
    "make makes made take takes took taking go goes went give gives given gave need needs one like".split()
)
# These say that something is bad or good, but not how.
_BARE_VERDICTS = frozenset(
    "bad worse worst poor terrible awful horrible pathetic appalling shocking dreadful atrocious abysmal horrendous "
    "disgusting disgraceful disgrace rubbish useless sucks crap trash joke ridiculous disappointed disappointing "
    "disappointment hate issue issues problem problems nightmare average okay ok good great excellent nice amazing "
    "awesome fantastic brilliant wonderful perfect best better love loved loves loving liked superb outstanding lovely "
    "fine happy pleased satisfied enjoy enjoyed mark improve improved improvement".split()
)
_LONGEST_PHRASE = 40
_MOST_PHRASES = 3
_MOST_RIVALS = 30


@lru_cache(maxsize=65_536)
def _read(opinion: str) -> tuple[str, frozenset[str]]:
    """An opinion without its intensifiers, and the stems of its telling words."""
    plain = plain_spelling(" ".join(opinion.split())).lower().replace("every time", "")
    words = [word for word in _WORD.findall(plain) if word not in _FILLERS]
    sign = "not " * any(map(negates, words))
    telling = [word for word in words if word not in _GRAMMAR and word not in _BARE_VERDICTS and not negates(word)]
    stems = (_DOUBLED.sub(r"\1", _ENDING.sub("", word))[:_STEM_LETTERS] for word in telling if not word.isdigit())
    return " ".join(words), frozenset(sign + stem for stem in stems)


def phrase_of(opinion: str) -> str:
    return _read(opinion)[0]


def commonest_phrases(opinions: Iterable[tuple[int, str]]) -> list[str]:
    """Up to three different things that are said most, by reviews. Each opinion comes with its review's number."""
    reviews_of: dict[str, set[int]] = defaultdict(set)
    stems_of: dict[str, frozenset[str]] = {}
    for review, opinion in opinions:
        phrase, stems = _read(opinion)
        if 0 < len(phrase) <= _LONGEST_PHRASE:
            reviews_of[phrase].add(review)
            stems_of[phrase] = stems
    counts = Counter({phrase: len(reviews) for phrase, reviews in reviews_of.items()})
    left = [phrase for phrase, _ in counts.most_common() if stems_of[phrase]]
    chosen: list[str] = []
    while left and len(chosen) < _MOST_PHRASES:
        totals: Counter[str] = Counter()
        for phrase in left:
            for stem in sorted(stems_of[phrase]):
                totals[stem] += counts[phrase]
        stem = totals.most_common(1)[0][0]
        chosen.append(_most_typical([p for p in left if stem in stems_of[p]][:_MOST_RIVALS], stems_of, counts))
        left = [phrase for phrase in left if stems_of[phrase].isdisjoint(stems_of[chosen[-1]])]
    return chosen or [phrase for phrase, _ in counts.most_common(_MOST_PHRASES)]


def _most_typical(phrases: list[str], stems_of: dict[str, frozenset[str]], counts: Counter[str]) -> str:
    """The phrase that shares most with the others. One with a figure is one person's case."""

    def merit(phrase: str) -> tuple[bool, float, int, int]:
        own = stems_of[phrase]
        likeness = sum(counts[other] * len(own & stems_of[other]) / len(own | stems_of[other]) for other in phrases)
        return not any(map(str.isdigit, phrase)), round(likeness, 6), counts[phrase], -len(phrase)

    return max(phrases, key=merit)
