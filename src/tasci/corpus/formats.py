"""Choosing the reader for a file of labels."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path

from tasci.corpus.checked_sample import read_checked_sample
from tasci.corpus.faults import Faults
from tasci.corpus.labelled import Corpus, Layer, layers_in
from tasci.corpus.line_formats import TARGET, TRIPLETS, read_targets, read_triplets
from tasci.corpus.names import name_signs
from tasci.corpus.records import read_records
from tasci.corpus.semeval import read_semeval
from tasci.corpus.sheets import read_sheet, sheet_columns
from tasci.errors import InputError
from tasci.tables.reading import open_table
from tasci.tables.table import Table

TextReader = Callable[[Iterable[str], Faults], Corpus]
_FIRST_LINES: dict[str, TextReader] = {
    r"\s*<(\?xml|sentences|Reviews)": read_semeval,
    rf"(?!\s*\[?\s*{{\").*{TRIPLETS}\s*\[": read_triplets,
    rf"(?!\s*\[?\s*{{\").*{re.escape(TARGET)}": read_targets,
}


def read_corpus(path: Path, layers: Layer = Layer.ALL, *, held_out: Collection[str] = ()) -> Corpus:
    """Read labels in any format. Of `layers`, the sentences keep those that the file labels at all.

    Rows whose `overlaps` name a `held_out` test set are left out.
    """
    faults = Faults(str(path))
    with open_table(path, plain_text_if=lambda line: _text_reader(line) is not None) as table:
        corpus = _read(table, faults, held_out)
    faults.check()
    labelled = layers_in(corpus.sentences)
    if not labelled & layers and not corpus.verdicts:
        wanted = "labels" if layers == Layer.ALL else f"labels for {layers.listed()}"
        raise InputError(f"{path} holds no {wanted}")
    corpus.sentences = [
        replace(sentence, layers=own, document=sentence.document and f"{path} {sentence.document}")
        for sentence in name_signs(corpus.sentences)
        if (own := sentence.layers & labelled & layers)
    ]
    corpus.notes = [f"{path}: {note}" for note in (*table.notes, *corpus.notes)]
    return corpus


def _read(table: Table, faults: Faults, held_out: Collection[str]) -> Corpus:
    if table.is_plain_text and (reader := _text_reader(next(line for (line,) in table.rows() if line.strip()))):
        return reader((f"{line}\n" for (line,) in table.rows()), faults)
    names = [column.name for column in table.columns]
    if any(column.name == "aspects" and list in column.types for column in table.columns):
        records = (dict(zip(names, row, strict=True)) for row in table.rows())
        return read_records(zip(table.lines(), records, strict=False), faults, held_out)
    if "correct" in sheet_columns(table):
        return read_checked_sample(table, faults)
    return read_sheet(table, faults)


def _text_reader(first_line: str) -> TextReader | None:
    return next((reader for pattern, reader in _FIRST_LINES.items() if re.match(pattern, first_line)), None)
