"""A table with a row for each aspect: a plain sheet, or the corrected output of `tasci analyze`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tasci.corpus.annotations import Annotation, annotated_sentences
from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus
from tasci.errors import InputError
from tasci.tables.table import Table, as_text
from tasci.text.limits import checked_text

# A column is known by the first of these headings that the sheet has.
_HEADINGS = {
    "text": ("text", "review", "review text", "sentence", "comment", "feedback"),
    "term": ("term", "aspect term", "aspect", "span", "target"),
    "polarity": ("polarity", "sentiment", "label"),
    "category": ("category", "aspect category"),
    "opinions": ("opinions", "opinion", "opinion words"),
    **{name: (name,) for name in "intent start sentence ordinal previous row column english correct original".split()},
}


class SheetRow(NamedTuple):
    annotation: Annotation
    cells: dict[str, str]


@dataclass
class SheetText:
    text: str
    previous: str | None
    rows: list[SheetRow] = field(default_factory=list)


def sheet_columns(table: Table) -> dict[str, int]:
    """Where each known column is."""
    headings = [" ".join(re.split(r"[\s_]+", column.name.strip().lower())) for column in table.columns]
    columns: dict[str, int] = {}
    for role, names in _HEADINGS.items():
        places = [headings.index(name) for name in names if name in headings]
        if free := [place for place in places if place not in columns.values()]:
            columns[role] = free[0]
    return columns


def read_sheet(table: Table, faults: Faults) -> Corpus:
    columns = sheet_columns(table)
    corpus = Corpus([], is_corrected_output="english" in columns)
    for group in sheet_texts(table, faults):
        annotations = [row.annotation for row in group.rows]
        split = "previous" not in columns
        corpus.sentences += annotated_sentences(group.text, annotations, faults, previous=group.previous, split=split)
    return corpus


def sheet_texts(table: Table, faults: Faults) -> Iterator[SheetText]:
    """Each text with its rows, which need not be next to each other."""
    columns = sheet_columns(table)
    if "text" not in columns or not columns.keys() & {"term", "intent"}:
        found = ", ".join(quoted(column.name) for column in table.columns[:12])
        raise InputError(
            f"{faults.file} has no labels to read: it needs the columns text, term and polarity, or text and intent, "
            f"but has {found}. For a sheet to check, run: tasci sample FILE -o sample.xlsx"
        )
    has_polarity = "polarity" in columns and bool(table.columns[columns["polarity"]].sample)
    groups: dict[tuple[str | None, ...], SheetText] = {}
    texts: dict[tuple[str | None, ...], str] = {}  # `analyze` writes a very long text on its first row only
    for line, row in zip(table.lines(), table.rows(), strict=False):
        cells = {role: as_text(row[index]) for role, index in columns.items()}
        with faults.at(line):
            annotation, source = _annotation(line, cells, has_polarity), (cells.get("row"), cells.get("column"))
            text = checked_text(cells["text"] or texts.get(source, ""), "the text")
            if cells.get("row") and "previous" not in columns:
                texts[source] = text
            has_label = annotation.is_aspect or annotation.intent
            if has_label and not text.strip():
                raise InputError("it has labels but no text")
            if text.strip() and (has_label or cells.get("english", "").lower() not in ("false", "0")):
                previous = cells.get("previous") or None
                group = groups.setdefault((*source, previous, text), SheetText(text, previous))
                group.rows.append(SheetRow(annotation, cells))
    return iter(groups.values())


def _annotation(line: str, cells: dict[str, str], has_polarity: bool) -> Annotation:
    term, polarity, category, intent = (
        cells.get(role, "").strip() or None for role in ("term", "polarity", "category", "intent")
    )
    term = None if term == "NULL" else term
    if term and has_polarity and not polarity:
        raise InputError(f"the term {quoted(term)} has no polarity")
    if "term" not in cells:  # then a polarity is the whole text's, and no aspect's
        polarity = None
    opinions = tuple((words.strip(), None) for words in cells.get("opinions", "").split(";") if words.strip())
    start, sentence, ordinal = (_number(cells, role) for role in ("start", "sentence", "ordinal"))
    return Annotation(line, term, polarity, category, opinions, intent, start if term else None, sentence, ordinal)


def _number(cells: dict[str, str], role: str) -> int | None:
    if not (cell := cells.get(role, "").strip()):
        return None
    if not re.fullmatch(r"[0-9]{1,9}(\.0+)?", cell):  # pandas writes a column with gaps as floats
        raise InputError(f"`{role}` must be a whole number or empty, not {quoted(cell)}")
    return int(float(cell))
