"""The user's own themes: a name, and example words for each."""

import json
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tasci.errors import InputError
from tasci.insights.themes.terms import key_of, words_of_term
from tasci.tables.reading import open_table
from tasci.tables.table import Table, as_text
from tasci.tables.writing.flat import storable_text

ThemeList = dict[str, list[str]]
HEADINGS = ("theme", "words")
_SEPARATOR = re.compile(r"[,;\n]")
_CATEGORY = re.compile(r"\[(.+)\]")
_MOST_THEMES = 1_000


def category_entry(category: str) -> str:
    """Among a theme's words, this stands for what is filed by its category alone."""
    return f"[{category}]"


def entry_key(entry: str) -> str:
    category = _CATEGORY.fullmatch(entry)
    return category_entry(category[1].strip().lower()) if category else key_of(words_of_term(entry))


def read_theme_list(source: str | PathLike[str] | Mapping[str, Iterable[str]] | None) -> ThemeList:
    """From a mapping, a table with a theme and its words in each row, or lines such as `Battery: battery, charge`."""
    if source is None:
        return {}
    if isinstance(source, Mapping):
        return _checked(((str(name), _cells(words)) for name, words in source.items()), "themes")
    if Path(source).suffix.lower() == ".json":  # as a table, lists of equal length would be read as columns
        try:
            return read_theme_list(dict(json.loads(Path(source).read_bytes())))
        except (ValueError, TypeError, OSError) as error:
            raise InputError(f"Cannot read {source} as an object of themes and their words: {error}") from error
    with open_table(Path(source), plain_text_if=lambda line: re.match(r'[^,;\t"{\[]*:', line) is not None) as table:
        return _checked(_rows(table), str(source))


def _cells(words: Any) -> list[str]:
    return [words] if isinstance(words, str) else list(map(as_text, words))


def _rows(table: Table) -> Iterable[tuple[str, list[str]]]:
    names = [column.name for column in table.columns]
    if table.is_plain_text:
        return [(name, [words]) for name, _, words in (line.partition(":") for (line,) in table.rows())]
    if names[0].strip().lower() in ("theme", "themes", "name", "topic") or names[0] == "column_1":
        return [(as_text(row[0]), _cells(row[1:])) for row in table.rows()]
    raise InputError(f"A table of themes needs the headings {' and '.join(map(repr, HEADINGS))}, not {names[0]!r}")


def _checked(rows: Iterable[tuple[str, Iterable[str]]], where: str) -> ThemeList:
    themes: ThemeList = {}
    owners: dict[str, str] = {}
    for name, cells in rows:
        words = [word.strip() for cell in cells for word in _SEPARATOR.split(cell) if entry_key(word.strip())]
        if not (name := " ".join(storable_text(name).split())):
            if words:
                raise InputError(f"In {where}, the words {', '.join(words[:3])!r} have no theme")
            continue
        for word in words:
            if (owner := owners.setdefault(entry_key(word), name)) != name:
                raise InputError(f"In {where}, {word!r} is under both {owner!r} and {name!r}; a word has one theme")
        themes.setdefault(name, []).extend(words)
    if not 0 < len(themes) <= _MOST_THEMES:
        raise InputError(f"There are {len(themes):,} themes in {where}; it takes from 1 to {_MOST_THEMES:,}")
    return themes
