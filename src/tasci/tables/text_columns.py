"""Finding the columns that hold customers' own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tasci.errors import InputError
from tasci.tables.table import Column, Table, is_number_or_date

_BODY_WORDS = frozenset(
    "body comment complaint content feedback message opinion post remark review sentence text tweet verbatim".split()
)
_TITLE_WORDS = frozenset("heading headline subject summary title".split())
_REPLY_WORDS = frozenset("replied replies reply responded resolution".split())
_ANSWER_WORDS = frozenset("answer response".split())
_COMPANY_WORDS = frozenset(
    "admin agent brand business company dev developer host hotel management manager merchant official our owner "
    "seller staff store support vendor".split()
)
_DETAIL_WORDS = frozenset(
    "address at author branch category city count country date email id image item label language link location "
    "metadata name number photo product rating restaurant reviewer score source star status tag time type url "
    "user username variant variation version".split()
)
_FAMILIAR_WORDS = _BODY_WORDS | _TITLE_WORDS | _ANSWER_WORDS | _DETAIL_WORDS
_QUALIFIERS = frozenset("created customer end full guest order respondent start verified your".split())
_REPLY_PHRASES = re.compile(
    r"sorry (?:to hear|for|about|that)|we(?: sincerely)? apologi[sz]e|thanks?(?: you)?(?: so| very)?(?: much)? for "
    r"(?:your|the|taking|sharing|reaching|letting) (?:\w+ )?(?:feedback|review|rating|time|out|us|words)|"
    r"please (?:contact|e-?mail|reach out|write to|get in touch)|we(?:'re|’re| are) (?:\w+ )?(?:glad|sorry|delighted)",
    re.IGNORECASE,
)
_ONE_TOKEN_DETAIL = re.compile(r"\S*(?:://|@|\d)\S*|[\[{].*[\]}]", re.DOTALL)
_SCALE_POINT = re.compile(
    r"(?:(?:very|strongly|somewhat|extremely|slightly|not(?: at all)?|neither) )?(?:dis|un)?"
    r"(?:agree|satisfied|likely|neutral|sure)(?: nor \w+)?|yes|no|maybe|true|false|positive|negative",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Choice:
    taken: list[int]
    also_plausible: list[int]


def choose_text_columns(table: Table, names: Sequence[str] = ()) -> Choice:
    """The columns that the user named; or else the review's body; or else every open question."""
    if names:
        return Choice(list(dict.fromkeys(find_column(table, name) for name in names)), [])
    if not (choice := guess_text_columns(table)).taken:
        raise InputError(f"No column looks like free text. Name one with --text-column: {listed(table.columns)}")
    return choice


def guess_text_columns(table: Table) -> Choice:
    columns = table.columns
    own_words = [index for index, column in enumerate(columns) if not _is_reply(column)]
    if table.is_plain_text or (len(columns) == 1 and own_words):
        return Choice([0], [])
    plausible = [index for index in own_words if _is_free_text(columns[index])]
    if bodies := [index for index in plausible if is_body_heading(columns[index].name)]:
        best = max(bodies, key=lambda index: sum(len(value.split()) for value in set(columns[index].sample)))
        # Beside a review, a bare "Response" is the company's.
        others = [index for index in plausible if index != best and _subject(columns[index].name) not in _ANSWER_WORDS]
        return Choice([best], others)
    taken = [index for index in plausible if _subject(columns[index].name) not in _TITLE_WORDS] or plausible
    if not taken:  # a file in which nobody wrote anything still has its rows
        taken = [index for index in own_words if is_body_heading(columns[index].name) and not columns[index].sample][:1]
    return Choice(taken, [index for index in plausible if index not in taken])


def find_column(table: Table, name: str) -> int:
    """The column with this name, in any case; or at this position, from 1; or with this as part of its name."""
    names = [column.name for column in table.columns]
    if name in names:
        return names.index(name)
    wanted, folded = _folded(name), list(map(_folded, names))
    matches = [index for index, other in enumerate(folded) if other == wanted]
    if not matches and name.isdecimal() and 1 <= int(name) <= len(names):
        return int(name) - 1
    # Only long headings, such as survey questions, go by a part: "review" must not find "Reviewer".
    part = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    matches = matches or [
        index for index, other in enumerate(folded) if wanted and _is_question(other) and part.search(other)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"{name!r} fits several columns: {listed([table.columns[index] for index in matches])}")
    raise InputError(f"There is no column {name!r}. The columns are: {listed(table.columns)}")


def is_body_heading(heading: str) -> bool:
    """Whether a heading is a usual name for feedback, like `review_text` or `Comments`."""
    return _subject(heading) in _BODY_WORDS


def is_usual_heading(heading: str) -> bool:
    """Whether a heading is made of nothing but the words that headings usually are."""
    words = _heading_words(heading)
    return (
        bool(words)
        and all(word in _FAMILIAR_WORDS or word in _QUALIFIERS for word in words)
        and bool(_subject(heading))
    )


def _folded(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _heading_words(heading: str) -> list[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading)
    return [
        word if word in ("address", "replies", "status", "business") else word.removesuffix("s")
        for word in map(str.lower, words)
    ]


def _is_question(heading: str) -> bool:
    return "?" in heading or ": " in heading or len(_heading_words(heading)) > 4


def _subject(heading: str) -> str:
    """The last familiar word of a short heading: `review_date` is a date and `product_review` a review."""
    words = [] if _is_question(heading) else _heading_words(heading)
    if "product" in words and words[-1] in ("title", "description"):
        return "product"
    return next((word for word in reversed(words) if word in _FAMILIAR_WORDS), "")


def _is_reply(column: Column) -> bool:
    words = set() if "?" in column.name else set(_heading_words(column.name))
    from_company = words & _COMPANY_WORDS and words & (_ANSWER_WORDS | {"note"})
    if len(words) <= 6 and (words & _REPLY_WORDS or from_company):
        return True
    courteous = sum(bool(_REPLY_PHRASES.search(value)) for value in column.sample)
    return courteous > max(len(column.sample) / 2, 1 if is_body_heading(column.name) else 0)


def _is_free_text(column: Column) -> bool:
    values = column.sample
    written = [value for value in values if not (is_number_or_date(value) or _ONE_TOKEN_DETAIL.fullmatch(value))]
    if len(written) <= len(values) / 3 or _subject(column.name) in _DETAIL_WORDS:
        return False
    if sum(bool(_SCALE_POINT.fullmatch(value)) for value in written) > 0.8 * len(written):
        return False
    if is_body_heading(column.name):
        return True
    wordy = _subject(column.name) in _TITLE_WORDS or sum(map(_is_phrase, written)) >= len(written) / 3
    return wordy and not _is_ticked(column.name, written)


def _is_phrase(value: str) -> bool:
    """Several words, and not capitalised like a name."""
    words = value.split()
    return len(words) > 1 and sum(map(str.istitle, words)) <= len(words) / 2


def _is_ticked(heading: str, values: Sequence[str]) -> bool:
    """Whether the values come from a list of options, one or several to a cell."""
    if all(_folded(value) in _folded(heading) for value in values):
        return True
    options = [option.strip() for value in values for option in re.split("[,;|]", value)]
    distinct = set(options)
    is_prose = sum(option.endswith((".", "!")) for option in distinct) > len(distinct) / 4
    return len(distinct) <= min(len(options) / 2, 30) and not is_prose


def listed(columns: Sequence[Column], most: int = 20) -> str:
    names = [
        repr(column.name if len(column.name) <= 60 else f"{column.name[:40]}…{column.name[-19:]}") for column in columns
    ]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
