"""JSON Lines, CSV and TSV."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from tasci.tables.formulas import guard
from tasci.tables.records import Job, Record
from tasci.tables.table import as_text
from tasci.tables.writing.flat import flat_rows, headings, storable_text

# All-ASCII output survives any pipe's encoding, and holds nothing that a terminal would act on.
_ENCODER = json.JSONEncoder(allow_nan=False, check_circular=False, default=as_text)


def write_json_lines(records: Iterable[Record], file: TextIO) -> None:
    for record in records:
        try:
            line = _ENCODER.encode(record.to_dict())
        except ValueError:
            line = _ENCODER.encode(_finite(record.to_dict()))
        file.write(line + "\n")


def _finite(value: Any) -> Any:
    """JSON has no NaN, which becomes null, and no infinity, which becomes text."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def save_json_lines(records: Iterable[Record], job: Job, path: Path) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        write_json_lines(records, file)


def save_delimited(records: Iterable[Record], job: Job, path: Path, *, separator: str) -> None:
    save_delimited_rows(headings(job), flat_rows(records, job.extras), path, separator)


def save_delimited_rows(names: Sequence[str], rows: Iterable[Sequence[Any]], path: Path, separator: str) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        guarded = ([guard(storable_text(cell)) for cell in row] for row in chain([names], rows))
        csv.writer(file, delimiter=separator).writerows(guarded)
