"""JSON and JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import Any

from tasci.errors import InputError
from tasci.tables.headings import is_body_heading
from tasci.tables.reading.delimited import Lines
from tasci.tables.table import Table, unique_names

_LARGEST_DOCUMENT = 250_000_000
_MOST_KEYS = 16_384


def read_json(lines: Lines, *, is_lines: bool) -> Table:
    """Read either kind, whatever the file is called: JSON Lines has a whole value on the first of several lines."""
    first = list(islice(filter(str.strip, lines()), 2))
    if not first:
        raise InputError("it is empty")
    if (len(first) == 2 or (is_lines and first[0].lstrip().startswith("{"))) and _is_json(first[0]):
        table = _table(lambda: (_parse(line, number) for number, line in enumerate(lines(), 1) if line.strip()), [])
        table.line_numbers = lambda: (number for number, line in enumerate(lines(), 1) if line.strip())
        return table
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
    """The rows of a document: a list, a data frame, a list inside an object as APIs return it, or one row."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document], []
    if (frame := _frame_rows(document)) is not None:
        return frame, []
    lists = dict(_feedback_lists(document, "", depth=3))
    # Beside the rows, "message" is an API's status; any other text makes the object a row itself.
    has_text = any(
        isinstance(value, str) and is_body_heading(name) and name != "message" for name, value in document.items()
    )
    if not lists or (has_text and not any("review" in path.lower() for path in lists)):
        return [document], []
    path = max(lists, key=lambda path: (is_body_heading(path.rpartition(".")[2]), len(lists[path])))
    unread = ", ".join(repr(name) for name in document if name != path.partition(".")[0])
    return lists[path], [f"Read the list {path!r}." + (f" Not read: {unread}." if unread else "")]


def _frame_rows(document: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a data frame saved by column, by index, or as `columns` and `data`."""
    values = list(document.values())
    names, rows = document.get("columns", []), document.get("data", [])
    if _all(names, str) and _all(rows, list):
        if any(len(row) != len(names) for row in rows):
            raise InputError("the rows of its 'data' are not as long as its 'columns'")
        return [dict(zip(unique_names(names), row, strict=True)) for row in rows]
    if _all(values, dict):
        if all(map(str.isdecimal, document)):
            return values
        if all(map(str.isdecimal, index := dict.fromkeys(key for column in values for key in column))):
            return [{name: column.get(key) for name, column in document.items()} for key in index]
    if _all(values, list) and len(set(map(len, values))) == 1 and not any(_all(column, dict) for column in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return None


def _all(items: Any, kind: type) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def _feedback_lists(value: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    for name, item in value.items():
        if isinstance(item, dict) and depth > 1:
            yield from _feedback_lists(item, f"{prefix}{name}.", depth - 1)
        elif name != "columns" and (_all(item, dict) or (isinstance(item, list) and is_body_heading(name))):
            yield prefix + name, item


def _row(record: Any, number: int) -> dict[str, Any]:
    """A record's cells. An object that holds the text, like `"review": {"text": ...}`, is opened into columns."""
    if isinstance(record, list):
        raise InputError(f"item {number} is a list, but each must be an object or a string")
    if not isinstance(record, dict):
        return {} if record is None else {"text": record}
    row: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict) and any(isinstance(value[key], str) and is_body_heading(key) for key in value):
            row |= {f"{name}.{key}": item for key, item in value.items()}
        else:
            row[name] = value
    return row


def _table(records: Callable[[], Iterable[Any]], notes: list[str]) -> Table:
    names = list(dict.fromkeys(name for row in map(_row, records(), count(1)) for name in row)) or ["text"]
    if len(names) > _MOST_KEYS:
        raise InputError(f"its objects have {len(names):,} different keys; the limit is {_MOST_KEYS:,}")
    return Table.scan(names, lambda: (list(map(row.get, names)) for row in map(_row, records(), count(1))), notes)
