"""Finding a table's one column of texts and its column of labels."""

import re
from dataclasses import replace

from tasci.errors import InputError
from tasci.tables.table import Table
from tasci.tables.text_columns import choose_text_columns, find_column, listed

_LABEL_HEADING = re.compile(r"(?:[a-z]+[ _])?(?:label|sentiment|polarity|class)", re.IGNORECASE)


def choose_text_and_label(table: Table, text_name: str | None, label_name: str | None) -> tuple[int, int]:
    """The positions of the two columns. One that is not named must be the only one that it could be."""
    if label_name is not None:
        label = find_column(table, label_name)
    elif len(headed := [i for i, column in enumerate(table.columns) if _LABEL_HEADING.fullmatch(column.name)]) == 1:
        (label,) = headed
    else:
        raise InputError(f"Name the column of labels with --label-column: {listed(table.columns)}")
    if text_name is not None:
        texts = [find_column(table, text_name)]
    else:  # labels in words, such as "not a complaint", must not pass for the text
        others = replace(table, columns=[*table.columns[:label], *table.columns[label + 1 :]])
        texts = [index + (index >= label) for index in choose_text_columns(others).taken] if others.columns else [label]
    if len(texts) > 1:
        raise InputError(f"Name one column of texts with --text-column: {listed([table.columns[i] for i in texts])}")
    if texts[0] == label:
        raise InputError(f"{table.columns[label].name!r} cannot be both the text and the label")
    return texts[0], label
