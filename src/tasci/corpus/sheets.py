"""A table with a row for each aspect: a plain sheet, or the corrected output of `tasci analyze`."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from tasci.corpus.annotations import Annotation, annotated_sentences
from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus
from tasci.errors import InputError
from tasci.tables.table import Table, as_text
from tasci.tables.writing.flat import OWN_COLUMNS
from tasci.text.limits import checked_text

# A column is known by the first of these headings that the sheet has.
_HEADINGS = {
    "text": ("text", "review", "review text", "sentence", "comment", "feedback"),
    "term": ("term", "aspect term", "aspect", "span", "target"),
    "polarity": ("polarity", "sentiment", "label"),
    "category": ("category", "aspect category"),
    "opinions": ("opinions", "opinion", "opinion words"),
    "start": ("start", "from"),
    **{name: (name,) for name in "intent sentence ordinal previous row column english correct original".split()},
}
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}(\.0+)?")  # pandas writes a column with gaps as floats


class SheetRow(NamedTuple):
    text: str
    annotation: Annotation
    cells: dict[str, str]


def sheet_columns(table: Table) -> dict[str, int]:
    """Where each known column is."""
    headings = [" ".join(re.split(r"[\s_]+", column.name.strip().lower())) for column in table.columns]
    columns: dict[str, int] = {}
    for role, names in _HEADINGS.items():
        places = [headings.index(name) for name in names if name in headings]
        if role in ("sentence", "start"):  # these headings also serve for a text, a date or a sender
            places = [place for place in places if all(map(_WHOLE_NUMBER.fullmatch, table.columns[place].sample[:1]))]
        if free := [place for place in places if place not in columns.values()]:
            columns[role] = free[0]
    if "english" in columns:  # `analyze` wrote it, and passed the user's own columns through
        return {role: place for role, place in columns.items() if role in OWN_COLUMNS}
    return columns


def read_sheet(table: Table, faults: Faults) -> Corpus:
    columns = sheet_columns(table)
    corpus = Corpus([], is_corrected_output="english" in columns)
    if "term" not in columns and columns.keys() & {"polarity", "category"}:
        corpus.notes.append("Polarities and categories are not read, as there is no term column.")

    def source(row: SheetRow) -> Hashable:
        if corpus.is_corrected_output:
            return (row.cells["row"], row.cells.get("column"), row.text.strip()) if row.cells.get("row") else None
        return (row.cells["previous"], row.text.strip()) if row.cells.get("previous") else None

    for rows in by_text(sheet_rows(table, faults), source):
        text, previous = rows[0].text, rows[0].cells.get("previous") or None
        annotations = [row.annotation for row in rows]
        split = "previous" not in columns
        corpus.sentences += annotated_sentences(text, annotations, faults, previous=previous, split=split)
    return corpus


def by_text(rows: Iterable[SheetRow], source: Callable[[SheetRow], Hashable]) -> list[list[SheetRow]]:
    """Group rows, which need not be adjacent, by their source. One with none joins the first with its text."""
    keyed = [(source(row), row) for row in rows]
    first = {row.text.strip(): key for key, row in reversed(keyed) if key is not None}
    groups: dict[Hashable, list[SheetRow]] = {}
    for key, row in keyed:
        groups.setdefault(first.get(row.text.strip(), row.text.strip()) if key is None else key, []).append(row)
    return list(groups.values())


def sheet_rows(table: Table, faults: Faults) -> list[SheetRow]:
    columns = sheet_columns(table)
    if "text" not in columns or not columns.keys() & {"term", "intent"}:
        found = ", ".join(quoted(column.name) for column in table.columns[:12])
        raise InputError(
            f"{faults.file} has no labels to read: it needs the columns text, term and polarity, or text and intent, "
            f"but has {found}. For a sheet to check, run: tasci sample FILE -o sample.xlsx"
        )
    has_polarity = "polarity" in columns and bool(table.columns[columns["polarity"]].sample)
    rows = []
    texts: dict[tuple[str | None, ...], str] = {}  # `analyze` writes a very long text on its first row only
    for line, row in zip(table.lines(), table.rows(), strict=False):
        cells = {role: as_text(row[index]) for role, index in columns.items()}
        with faults.at(line):
            annotation, source = _annotation(line, cells, has_polarity), (cells.get("row"), cells.get("column"))
            text = checked_text(cells["text"] or texts.get(source, ""), "the text")
            if cells.get("row") and "english" in columns:
                texts[source] = text
            has_label = annotation.is_aspect or annotation.intent
            if has_label and not text.strip():
                raise InputError("it has labels but no text")
            if text.strip() and (has_label or cells.get("english", "").lower() not in ("false", "0")):
                rows.append(SheetRow(text, annotation, cells))
    return rows


def _annotation(line: str, cells: dict[str, str], has_polarity: bool) -> Annotation:
    term, polarity, category, intent, opinions = (
        None if (cell := cells.get(role, "").strip()) in ("", "NULL") else cell
        for role in ("term", "polarity", "category", "intent", "opinions")
    )
    if "term" not in cells:  # then these are the whole text's, and no aspect's
        polarity = category = None
    if term and has_polarity and not polarity:
        raise InputError(f"the term {quoted(term)} has no polarity")
    # In tasci's own output, emptying the term and polarity is how an aspect is struck out.
    if category and has_polarity and not polarity and not cells.keys() & {"english", "original"}:
        raise InputError(f"the category {quoted(category)} has no polarity")
    words = tuple((part.strip(), None) for part in (opinions or "").split(";") if part.strip())
    start, sentence, ordinal = (_number(cells, role) for role in ("start", "sentence", "ordinal"))
    return Annotation(line, term, polarity, category, words, intent, start if term else None, sentence, ordinal)


def _number(cells: dict[str, str], role: str) -> int | None:
    if not (cell := cells.get(role, "").strip()):
        return None
    if not _WHOLE_NUMBER.fullmatch(cell):
        raise InputError(f"`{role}` must be a whole number or empty, not {quoted(cell)}")
    return int(float(cell))
