"""Refusing a small workbook that would fill the memory, since the reader then dies with no error to catch."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tasci.errors import InputError
from tasci.tables.reading.source import check_inflation

_MOST_CELLS = 30_000_000  # a gigabyte: the reader holds a whole rectangle, at 32 bytes a cell
_CELLS_TO_A_BYTE = 4  # which a larger file may have
_BLOCK = 1 << 20
_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c ([^<>]*+)(?<!/)>(?:\s*+<(?:\w+:)?v>(\d{1,9})<)?")
_PLACE = re.compile(rb'\br="([A-Z]{1,3})(\d{1,7})"')


def check_workbook_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    packed = path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        check_inflation(packed, sum(member.file_size for member in archive.infolist()))
        parts = [name for name in archive.namelist() if name.endswith(".xml")]
        shared = [name for name in parts if "sharedstrings" in name.lower()]
        lengths = [len(string) for name in shared for string in _STRING_END.split(archive.read(name))]
        for name in parts:
            if "worksheets/" in name:
                _check_worksheet(_filled_cells(archive, name), lengths, packed)


def _filled_cells(archive: zipfile.ZipFile, name: str) -> Iterator[tuple[bytes, bytes]]:
    """Each one's attributes and number. One that straddles two blocks is missed, which hardly moves the sums."""
    with archive.open(name) as part:
        while block := part.read(_BLOCK):
            yield from _FILLED_CELL.findall(block)


def _check_worksheet(cells: Iterator[tuple[bytes, bytes]], lengths: list[int], packed: int) -> None:
    """A text is stored once, and copied into every cell that has it."""
    columns, rows, characters = {b"A"}, 0, 0
    for attributes, number in cells:
        if place := _PLACE.search(attributes):
            columns.add(place[1])
            rows = max(rows, int(place[2]))
        if number and b't="s"' in attributes and int(number) < len(lengths):
            characters += lengths[int(number)]
    check_inflation(packed, characters)
    last = max(columns, key=lambda letters: (len(letters), letters))
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(last)))
    if width * rows > max(_MOST_CELLS, _CELLS_TO_A_BYTE * packed):
        raise InputError(f"a worksheet reaches to {last.decode()}{rows}; clear the stray cells far from its table")
