"""Choosing the writer for a file, and replacing that file only when the new one is whole."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from tasci.errors import OutputError
from tasci.tables.records import Job, Record
from tasci.tables.writing.text_formats import save_delimited, save_delimited_rows, save_json_lines

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
SHEET_SUFFIXES = (*_SEPARATORS, ".xlsx")
SUFFIXES = (".jsonl", ".ndjson", *SHEET_SUFFIXES, ".parquet")


def check_output(path: Path, source: Path | BinaryIO | None, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Refuse, before any work is done, an output that is the input or cannot be written."""
    if path.exists() and source is not None and _is_same_file(path, source):
        raise OutputError(f"{path} is the input; name another file for the output")
    if path.suffix.lower() not in suffixes:
        raise OutputError(f"Cannot tell the format of {path}; end its name with {', '.join(suffixes)}")
    if not path.resolve().parent.is_dir():
        raise OutputError(f"Cannot write {path}: there is no folder {path.parent}")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OutputError(f"Cannot write {path}: it is {'read-only' if path.is_file() else 'not a regular file'}")


def _is_same_file(path: Path, source: Path | BinaryIO) -> bool:
    try:
        return os.path.samestat(path.stat(), source.stat() if isinstance(source, Path) else os.fstat(source.fileno()))
    except OSError:
        return False


@contextmanager
def replacing(path: Path, within: Path | None = None) -> Iterator[Path]:
    """Yield a place to write, which then becomes `path`. If anything fails, the file is as it was.

    That place is beside `path`, or `within` another folder of its disk.
    """
    target = path.resolve()  # through a link, not over it
    try:
        with tempfile.TemporaryDirectory(dir=within or target.parent, prefix=".tasci-") as staging:
            partial_file = Path(staging) / "output"
            yield partial_file
            if target.exists():
                shutil.copymode(target, partial_file)
            partial_file.replace(target)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}") from error


def write_file(records: Iterable[Record], job: Job, path: Path, staging: Path | None = None) -> None:
    """Save records in the format that the file's name gives."""
    with replacing(path, staging) as partial_file:
        _writer(path.suffix.lower())(records, job, partial_file)


def write_sheet(
    names: Sequence[str], rows: Iterable[Sequence[Any]], path: Path, choices: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Save rows for a person to read. In a workbook, the columns in `choices` get drop-down lists."""
    with replacing(path) as partial_file:
        if separator := _SEPARATORS.get(path.suffix.lower()):
            save_delimited_rows(names, rows, partial_file, separator)
        else:
            from tasci.tables.writing.workbook import save_worksheet

            save_worksheet(names, rows, partial_file, wrap=True, choices=choices)


def _writer(suffix: str) -> Callable[[Iterable[Record], Job, Path], None]:
    # The libraries behind the last two are slow to import.
    if suffix in (".jsonl", ".ndjson"):
        return save_json_lines
    if suffix in _SEPARATORS:
        return partial(save_delimited, separator=_SEPARATORS[suffix])
    if suffix == ".xlsx":
        from tasci.tables.writing.workbook import save_workbook

        return save_workbook
    from tasci.tables.writing.parquet import save_parquet

    return save_parquet
