"""Finding the columns that hold customers' own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tasci.errors import InputError
from tasci.tables.headings import Kind, kind_of, words_of
from tasci.tables.table import Column, Table, is_number_or_date

_REPLY_PHRASES = re.compile(
    r"sorry (?:to hear|for|about|that)|we(?: sincerely)? apologi[sz]e|thanks?(?: you)?(?: so| very)?(?: much)? for "
    r"(?:your|the|taking|sharing|reaching|letting) (?:\w+ )?(?:feedback|review|rating|time|out|us|words)|"
    r"please (?:contact|e-?mail|reach out|write to|get in touch)|we(?:'re|’re| are) (?:\w+ )?(?:glad|sorry|delighted)",
    re.IGNORECASE,
)
_ONE_TOKEN_DETAIL = re.compile(r"\S*(?:://|@|\d)\S*|[\[{].*[\]}]", re.DOTALL)
_NON_ANSWER = re.compile(
    r"\W*+(?:(?:no|nope|none|nothing|n[/.]?a|nil|null|no (?:comments?|idea|opinion|suggestions?|thanks)|idk|unsure|"
    r"not (?:applicable|sure|really)|(?:i )?(?:don['’]?t|do not) know|(?:see|as|same as) above)"
    r"(?:,? (?:really|else|more|yet|so far|for now|right now|to add|in particular|specific"
    r"|at (?:all|the moment|this time)|(?:that )?(?:comes to mind|i can think of)|thanks))*)?\W*",
    re.IGNORECASE,
)
_LONGEST_NON_ANSWER = 80
_SCALE_POINT = re.compile(
    r"(?:(?:very|strongly|somewhat|extremely|slightly|not(?: at all)?|neither) )?(?:dis|un)?"
    r"(?:agree|satisfied|likely|neutral|sure)(?: nor \w+)?|yes|maybe|true|false|positive|negative",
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


def describe_choice(choice: Choice, table: Table) -> Iterator[str]:
    if table.is_plain_text:
        yield "Reading each line as one text."
    elif len(choice.taken) == 1:
        yield f"Text column: {table.columns[choice.taken[0]].name!r}"
    else:
        yield f"{len(choice.taken)} text columns (choose with --text-column, by name or number):"
        yield from (f"{index + 1:>5}  {table.columns[index].name}" for index in choice.taken)
    if others := [table.columns[index] for index in choice.also_plausible]:
        yield f"Also text, not analysed (choose with --text-column): {listed(others)}"


def is_non_answer(text: str) -> bool:
    """Whether an answer says no more than a blank would: "N/A", "none", "nothing really"."""
    return len(text) < _LONGEST_NON_ANSWER and bool(_NON_ANSWER.fullmatch(text))


def guess_text_columns(table: Table) -> Choice:
    columns = table.columns
    kinds = [kind_of(column.name) for column in columns]
    possible = [
        index for index, column in enumerate(columns) if not _is_reply(column) and not column.types & {dict, list}
    ]
    if table.is_plain_text or (len(columns) == 1 and possible):
        return Choice([0], [])
    plausible = [index for index in possible if _is_free_text(columns[index])]
    headed = [index for index in possible if kinds[index] is Kind.BODY]
    if not any(kinds[index] not in (Kind.TITLE, Kind.ANSWER) for index in plausible):
        # With no other free text, reviews that are short, repeated or absent are still the reviews.
        plausible += [index for index in headed if not columns[index].sample or _written(columns[index])]
    bodies = [index for index in headed if index in plausible]
    # Beside open questions, "Other comments" is one more of them.
    is_survey = any("?" in columns[index].name for index in plausible)
    if bodies and not (is_survey and all("review" not in columns[index].name.lower() for index in bodies)):
        best = max(bodies, key=lambda index: _claim(columns[index]))
        others = [index for index in plausible if kinds[index] is not Kind.ANSWER and columns[index].sample]
        return Choice([best], [index for index in others if index != best])
    taken = [index for index in plausible if kinds[index] is not Kind.TITLE] or plausible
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
    questions = [index for index, other in enumerate(names) if wanted and kind_of(other) is Kind.QUESTION]
    matches = matches or [index for index in questions if part.search(folded[index])]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"{name!r} fits several columns: {listed([table.columns[index] for index in matches])}")
    raise InputError(f"There is no column {name!r}. The columns are: {listed(table.columns)}")


def _claim(column: Column) -> tuple[bool, int]:
    """Among columns headed like a text, one that is called a review wins, and then the one with most words."""
    is_review = re.search("review|feedback", column.name, re.IGNORECASE) is not None
    return is_review, sum(len(value.split()) for value in set(column.sample))


def _folded(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _is_reply(column: Column) -> bool:
    kind = kind_of(column.name)
    courteous = sum(bool(_REPLY_PHRASES.search(value)) for value in column.sample)
    return kind is Kind.REPLY or courteous > max(len(column.sample) / 2, 2 if kind is Kind.BODY else 0)


def _written(column: Column) -> list[str]:
    """The answers in words, or none if the column is mostly numbers, links or points on a scale."""
    values = [value for value in column.sample if not _NON_ANSWER.fullmatch(value)]
    written = [
        value
        for value in values
        if not (is_number_or_date(value) or _ONE_TOKEN_DETAIL.fullmatch(value) or _SCALE_POINT.fullmatch(value))
    ]
    return written if len(written) > len(values) / 4 else []


def _is_free_text(column: Column) -> bool:
    kind = kind_of(column.name)
    if kind is Kind.DETAIL or not (written := _written(column)):
        return False
    several_words = [value for value in written if len(value.split()) > 1]
    # Under a heading that says nothing, a few words may as well be a name or a place.
    may_be_names = kind is Kind.UNKNOWN or words_of(column.name)[:1] == ["who"]
    wordy = sum(map(_is_phrase, several_words)) >= len(written) / 3 if may_be_names else bool(several_words)
    return wordy and not _is_ticked(column.name, written)


def _is_phrase(value: str) -> bool:
    """Whether the words are not capitalised like a name."""
    words = value.split()
    return sum(map(str.istitle, words)) <= len(words) / 2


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
