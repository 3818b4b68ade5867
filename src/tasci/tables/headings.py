"""What a heading says about its column."""

import re
from enum import Enum, auto
from functools import lru_cache


class Kind(Enum):
    BODY = auto()  # review_text, Comments
    TITLE = auto()  # review_title, Subject
    ANSWER = auto()  # Response: the customer's in a survey, the company's beside a review
    REPLY = auto()  # replyContent, Response from the owner
    DETAIL = auto()  # Rating, review_date, What is your name?
    QUESTION = auto()
    UNKNOWN = auto()


_WORDS = {
    Kind.BODY: "body comment complaint content description detail experience feedback message note opinion post "
    "reason remark review sentence text tweet verbatim",
    Kind.TITLE: "heading headline subject summary title",
    Kind.ANSWER: "answer response",
    Kind.DETAIL: "address at author branch category city count country date email id image item label language link "
    "location metadata name number photo product rating restaurant reviewer score sentiment source star status tag "
    "time timestamp type url user username variant variation version",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_QUALIFIERS = frozenset("created customer end full guest order respondent start verified your".split())
_REPLYING = frozenset("replied replies reply responded resolution".split())
# Whatever the first kind write is the company's. The second may also be what a customer comments on.
_AGENTS = frozenset("admin agent dev developer internal merchant official our owner seller".split())
_COMPANIES = frozenset("brand business company host hotel management manager staff store support vendor".split())
_LABEL = re.compile(r"[A-Za-z_][\w .#:/()-]{0,39}(?<!\.)")
_ASKS_FOR_DETAIL = re.compile(
    r"\byour (?:full |first |last |company )?(?:name|e-?mail|address|phone)\b"
    r"|\b(?:contact|customer|personal|your)[ _](?:details|info)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> Kind:
    if _ASKS_FOR_DETAIL.search(heading):
        return Kind.DETAIL
    words = words_of(heading)
    if "?" not in heading and len(words) <= 6 and _is_reply(words):
        return Kind.REPLY
    if "?" in heading or ": " in heading or len(words) > 4 or {"your", "you"} & set(words[1:]):
        return Kind.QUESTION
    subject = _before_preposition(words)
    if "product" in subject and subject[-1] in ("title", "description", "detail"):
        return Kind.DETAIL
    if "response" in subject and subject[-1] in ("text", "body", "content"):
        return Kind.ANSWER
    # The last familiar word decides: `review_date` is a date and `product_review` a review.
    return next((_KINDS[word] for word in reversed(subject) if word in _KINDS), Kind.UNKNOWN)


def is_body_heading(heading: str) -> bool:
    return kind_of(heading) is Kind.BODY


def is_usual_heading(cell: str) -> bool:
    """Whether a cell is made only of the words that headings are, unlike "Great product" or "5 stars!"."""
    if not _LABEL.fullmatch(cell):
        return False
    words = words_of(cell)
    return any(word in _KINDS for word in words) and all(word in _KINDS or word in _QUALIFIERS for word in words)


def words_of(heading: str) -> list[str]:
    words = map(str.lower, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading))
    return [word if word.endswith(("ss", "us", "ies")) else word.removesuffix("s") for word in words]


def _before_preposition(words: list[str]) -> list[str]:
    """What `Reason for score` or `Comments on support response` is a kind of."""
    return next((words[:at] for at, word in enumerate(words) if at and word in ("for", "on", "about", "of")), words)


def _is_reply(words: list[str]) -> bool:
    subject = set(_before_preposition(words))
    kinds = {_KINDS.get(word) for word in subject}
    by_agent = subject & _AGENTS and (Kind.ANSWER in kinds or subject & {"comment", "message", "note", "text"})
    return bool(subject & _REPLYING or by_agent or (subject & _COMPANIES and Kind.ANSWER in kinds))
