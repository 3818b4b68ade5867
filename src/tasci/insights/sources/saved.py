"""What `tasci analyze` saved, as the table that it read and the analyses that it made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tasci.errors import InputError
from tasci.results import Analysis, Aspect, Opinion, Sentence
from tasci.tables.table import Table, as_text
from tasci.tables.writing.flat import OWN_COLUMNS
from tasci.text.sentences import split_sentences

Cells = dict[str, Any]
_NESTED = {"text", "english", "sentences", "aspects"}
_FIELDS = "fields"


class Saved(NamedTuple):
    table: Table
    text_indices: list[int]
    row_numbers: list[int]
    analyses: dict[str, Analysis]
    lacks_intents: bool = False  # a flat file has none for a sentence without an aspect


def read_saved(table: Table, name: str) -> Saved | None:
    """None if the table is not saved output."""
    names = [column.name for column in table.columns]
    is_flat = OWN_COLUMNS.keys() <= set(names)
    if not (is_flat or set(names) >= _NESTED):
        return None
    rows: dict[tuple[int, str], list[Cells]] = defaultdict(list)  # files that were joined repeat their row numbers
    questions: dict[str, None] = {}
    analyses: dict[str, Analysis] = {}
    cells = (dict(zip(names, row, strict=True)) for row in table.rows())
    try:
        for number, column, analysis, fields in _from_flat(cells) if is_flat else _from_records(cells):
            questions[column] = None
            alike = rows[number, repr(fields)]
            if not alike or column in alike[-1]:
                alike.append(fields)
            alike[-1][column] = analysis.text
            analyses.setdefault(analysis.text, _checked(analysis, number))
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        cause = error if isinstance(error, InputError) else repr(error)
        raise InputError(f"{name} looks like the output of tasci analyze, but is damaged: {cause}") from error
    numbered = [(number, row) for (number, _), alike in rows.items() for row in alike]
    if len({number for number, _ in numbered}) < len(numbered):
        numbered = list(enumerate(row for _, row in numbered))
    numbered.sort(key=lambda pair: pair[0])
    headings = list(dict.fromkeys([*questions, *(heading for _, row in numbered for heading in row)]))
    original = Table.scan(headings, lambda: (list(map(row.get, headings)) for _, row in numbered))
    numbers = [number for number, _ in numbered]
    return Saved(original, list(range(len(questions))), numbers, analyses, is_flat)


def _checked(analysis: Analysis, row: int) -> Analysis:
    for aspect in analysis.aspects:
        if aspect.term is not None and (
            aspect.start is None or not 0 <= aspect.start < (aspect.end or 0) <= len(analysis.text)
        ):
            raise InputError(f"in row {row}, a term's start and end are not in the text")
        if aspect.sentence not in range(len(analysis.sentences)):
            raise InputError(f"in row {row}, an aspect has no sentence")
    return analysis


def _from_records(records: Iterator[Cells]) -> Iterator[tuple[int, str, Analysis, Cells]]:
    for place, record in enumerate(records):
        # The JSON reader opens an object into columns if it looks as if it held the text.
        opened = {key.partition(".")[2]: value for key, value in record.items() if key.startswith(f"{_FIELDS}.")}
        fields = opened | (record.get(_FIELDS) or {})
        number = place if record.get("row") is None else int(record["row"])
        yield number, record.get("column") or "text", Analysis.from_dict(record), fields


def _from_flat(rows: Iterator[Cells]) -> Iterator[tuple[int, str, Analysis, Cells]]:
    by_text: dict[tuple[int, str, str, str], list[Cells]] = defaultdict(list)
    texts: dict[tuple[int, str], str] = {}
    for row in rows:
        cell = _whole(row["row"]) or 0, as_text(row["column"]) or "text"
        # A very long text is in its first row only.
        texts[cell] = as_text(row["text"]) or (texts.get(cell, "") if row["polarity"] else "")
        by_text[*cell, texts[cell], repr(_fields(row))].append(row)
    for (number, column, text, _), own in by_text.items():
        yield number, column, _analysis(text, own), _fields(own[0])


def _fields(row: Cells) -> Cells:
    return {name: value for name, value in row.items() if name not in OWN_COLUMNS}


def _analysis(text: str, rows: Sequence[Cells]) -> Analysis:
    if as_text(rows[0]["english"]).lower() in ("false", "0"):
        return Analysis(text, english=False)
    sentences = [Sentence(words[0][0], words[-1][1], None, None) for words in split_sentences(text)]
    analysis = Analysis(text, True, sentences)
    for row in rows:
        if (number := _whole(row["sentence"])) is None:
            continue
        sentences[number].intent = row["intent"] or None
        if row["polarity"]:
            term, start, end = as_text(row["term"]) or None, _whole(row["start"]), _whole(row["end"])
            opinions = _opinions(text, sentences[number], start, as_text(row["opinions"]))
            analysis.aspects.append(
                Aspect(term, start, end, number, row["category"] or None, row["polarity"], None, opinions)
            )
    return analysis


def _opinions(text: str, sentence: Sentence, term_start: int | None, cell: str) -> list[Opinion]:
    """A flat file has their words only. Where a sentence has those twice, the ones nearer the term are meant."""
    opinions = []
    for words in filter(None, cell.split("; ")):
        middle = term_start or sentence.start
        starts = text.rfind(words, sentence.start, middle), text.find(words, middle, sentence.end)
        if found := [start for start in starts if start >= 0]:
            start = min(found, key=lambda start: abs(start - middle))
            opinions.append(Opinion(words, start, start + len(words)))
    return opinions


def _whole(cell: Any) -> int | None:
    return None if cell in (None, "") else int(float(cell))
