"""Choosing the reader for a file."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tasci.errors import InputError
from tasci.tables.reading.delimited import looks_delimited, read_delimited, read_plain_text
from tasci.tables.reading.json_records import looks_like_json, read_json
from tasci.tables.reading.source import detect_encoding, first_bytes, plain_file, read_lines
from tasci.tables.reading.workbook import read_workbook
from tasci.tables.table import Table

FORMATS = ("csv", "tsv", "json", "jsonl", "text", "xlsx", "parquet")
_BY_CONTENT = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_BY_SUFFIX = {f".{name}": name for name in FORMATS} | {".tab": "tsv", ".ndjson": "jsonl"}


@contextmanager
def open_table(
    source: Path | BinaryIO,
    *,
    kind: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    plain_text_if: Callable[[str], bool] | None = None,
    scratch_in: Path | None = None,
) -> Iterator[Table]:
    """Open a file or a binary stream. Whatever is not given is found from its name and content.

    A text file whose first line passes `plain_text_if` is read as plain text, whatever it is called.
    """
    name = str(source) if isinstance(source, Path) else "standard input"
    if kind is not None and kind not in FORMATS:
        raise InputError(f"{kind!r} is not a format; choose from {', '.join(FORMATS)}")
    with tempfile.TemporaryDirectory(prefix="tasci-", dir=scratch_in) as scratch:
        try:
            path = plain_file(source, Path(scratch))
            suffix = Path(name.lower().removesuffix(".gz")).suffix
            kind = kind or _BY_CONTENT.get(first_bytes(path)[:4]) or _BY_SUFFIX.get(suffix)
            table = _read(path, kind, encoding, sheet, header_row, plain_text_if)
        except InputError as error:
            raise InputError(f"Cannot read {name}: {error}") from error
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror or error}") from error
        yield table


def _read(
    path: Path,
    kind: str | None,
    encoding: str | None,
    sheet: str | None,
    header_row: int | None,
    plain_text_if: Callable[[str], bool] | None,
) -> Table:
    if kind == "xlsx":
        return read_workbook(path, sheet, header_row)
    if sheet is not None:
        raise InputError("it is not a workbook, so it has no worksheets")
    if kind == "parquet":
        from tasci.tables.reading.parquet import read_parquet  # Polars is slow to import

        return read_parquet(path)
    lines = partial(read_lines, path, encoding or detect_encoding(path))
    if plain_text_if and plain_text_if(next(filter(str.strip, lines()), "")):
        return read_plain_text(lines)
    if kind in ("json", "jsonl") or (kind is None and looks_like_json(lines)):
        return read_json(lines, is_lines=kind == "jsonl")
    if kind in ("csv", "tsv") or (kind is None and (header_row is not None or looks_delimited(lines))):
        return read_delimited(lines, header_row)
    return read_plain_text(lines)
