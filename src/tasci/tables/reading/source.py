"""Bytes from a file, a pipe or a gzip archive, and text from those bytes."""

import gzip
import shutil
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import chardet

from tasci.errors import InputError

_USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 1 << 18
_LONGEST_LINE = 256_000_000
# Text shrinks about fourfold, and a file of repeats by a few hundred.
_MOST_INFLATION = 500
_ALWAYS_ALLOWED = 10_000_000


def plain_file(source: Path | BinaryIO, scratch: Path) -> Path:
    """A file that can be read more than once: the source itself, or a copy of a pipe's or an archive's content."""
    path = source if isinstance(source, Path) and source.is_file() else scratch / "input"
    if path is not source:
        with source.open("rb") if isinstance(source, Path) else source as pipe, path.open("wb") as copy:
            shutil.copyfileobj(pipe, copy)
    if not first_bytes(path).startswith(b"\x1f\x8b"):
        return path
    inflated = scratch / "inflated"
    try:
        with gzip.open(path) as archive, inflated.open("wb") as copy:
            while block := archive.read(_BLOCK):
                copy.write(block)
                check_inflation(path.stat().st_size, copy.tell())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip archive is damaged ({error})") from error
    return inflated


def check_inflation(packed: int, unpacked: int) -> None:
    if unpacked > max(packed * _MOST_INFLATION, _ALWAYS_ALLOWED):
        raise InputError(f"it unpacks to over {_MOST_INFLATION} times its size, which is the limit")


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(8)


def detect_encoding(path: Path) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, judged on the first part of the file that can tell them apart."""
    with path.open("rb") as file:
        blocks = iter(partial(file.read, _BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    encoding = chardet.detect(sample, max_bytes=_BLOCK, include_encodings=_USUAL_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; name its encoding with --encoding")
    return encoding


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """The file's lines, with their line ends as they are and without a byte-order mark."""
    try:
        with path.open(encoding=encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE:
                    raise InputError(f"line {number} is longer than the limit of {_LONGEST_LINE:,} characters")
                yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError as error:
        raise InputError(f"it is not all {encoding} text; name its encoding with --encoding") from error
    except LookupError as error:
        raise InputError(f"{encoding!r} is not a known text encoding") from error
