"""JSON and JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from tasci.errors import InputError
from tasci.tables.reading.delimited import Lines
from tasci.tables.table import Table
from tasci.tables.text_columns import is_body_heading

_LARGEST_DOCUMENT = 250_000_000
_MOST_KEYS = 16_384


def read_json(lines: Lines) -> Table:
    """Read either kind, whatever the file is called: JSON Lines has a whole value on the first of several lines."""
    first = list(islice(filter(str.strip, lines()), 2))
    if not first:
        raise InputError("it is empty")
    if len(first) == 2 and _is_json(first[0]):
        return _table(lambda: (_parse(line, number) for number, line in enumerate(lines(), 1) if line.strip()), [])
    size = 0
    for line in lines():
        if (size := size + len(line)) > _LARGEST_DOCUMENT:
            raise InputError(f"one JSON document may have {_LARGEST_DOCUMENT:,} characters; save it as JSON Lines")
    records, notes = _records(_parse("".join(lines()), 1))
    return _table(lambda: records, notes)


def looks_like_json(lines: Lines) -> bool:
    start = "".join("".join(line[:200].split()) for line in islice(lines(), 20))
    return start.startswith(('{"', "[{", '["', "[]"))


def _is_json(line: str) -> bool:
    try:
        _parse(line, 1)
    except InputError:
        return False
    return True


def _parse(text: str, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip(), parse_constant=lambda _: None)  # NaN is how pandas writes "missing"
    except json.JSONDecodeError as error:
        raise InputError(f"line {first_line + error.lineno - 1} is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"the JSON from line {first_line} is nested too deeply or has too long a number") from error


def _records(document: Any) -> tuple[list[Any], list[str]]:
    """The rows of a document: a list, a list inside an object as APIs return it, or pandas' columns."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document], []
    values = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [dict(zip(document["columns"], row, strict=False)) for row in document["data"]], []
    if values and all(isinstance(value, dict) and value and all(map(str.isdecimal, value)) for value in values):
        index = dict.fromkeys(key for value in values for key in value)
        return [{name: column.get(key) for name, column in document.items()} for key in index], []
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    of_objects = {name: value for name, value in lists.items() if isinstance(value[0], dict)}
    if not of_objects and len(lists) == len(values) and len(set(map(len, values))) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*values, strict=True)], []
    # An object with a text of its own is one row, as in JSON Lines with a single line.
    has_text = any(isinstance(value, str) and is_body_heading(name) for name, value in document.items())
    if has_text and not any(map(is_body_heading, lists)):
        return [document], []
    if candidates := of_objects or {name: value for name, value in lists.items() if is_body_heading(name)}:
        name = max(candidates, key=lambda name: (is_body_heading(name), len(candidates[name])))
        unread = ", ".join(repr(other) for other in document if other != name)
        return candidates[name], [f"Read the list {name!r}." + (f" Not read: {unread}." if unread else "")]
    return [document], []


def _table(records: Callable[[], Iterable[Any]], notes: list[str]) -> Table:
    def objects() -> Iterator[dict[str, Any]]:
        for index, record in enumerate(records()):
            if isinstance(record, list):
                raise InputError(f"item {index + 1} is a list, but each must be an object or a string")
            yield record if isinstance(record, dict) else {} if record is None else {"text": record}

    names = list(dict.fromkeys(name for record in objects() for name in record)) or ["text"]
    if len(names) > _MOST_KEYS:
        raise InputError(f"its objects have {len(names):,} different keys; the limit is {_MOST_KEYS:,}")
    return Table.scan(map(str, names), lambda: ([record.get(name) for name in names] for record in objects()), notes)
