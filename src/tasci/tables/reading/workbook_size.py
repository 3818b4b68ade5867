"""Refusing a small workbook that would fill the memory, since the reader then dies with no error to catch."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from tasci.errors import InputError
from tasci.tables.reading.source import check_inflation

_MOST_CELLS = 30_000_000  # a gigabyte: the reader holds a whole rectangle, at 32 bytes a cell
_CELLS_TO_A_BYTE = 4  # which a larger file may have
_BLOCK = 1 << 20
_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c ([^<>]*+)(?<!/)>(?:\s*+<(?:\w+:)?v>(\d{1,9})<)?")
_PLACE = re.compile(rb'\br="([A-Z]{1,3})(\d{1,7})"')


class SizeGuard:
    """Is asked before each worksheet is loaded. Those that were loaded before count too, as they may still be held."""

    def __init__(self, path: Path) -> None:
        self._path, self._packed, self._cells = path, path.stat().st_size, 0
        self._parts: dict[str, str] = {}  # by worksheet; none for the binary formats
        self._lengths: list[int] = []
        if not zipfile.is_zipfile(path):
            return
        with zipfile.ZipFile(path) as archive:
            check_inflation(self._packed, sum(member.file_size for member in archive.infolist()))
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise InputError("it is protected by a password")
            with suppress(KeyError, ElementTree.ParseError):  # the reader will say what is wrong
                self._parts = _worksheet_parts(archive)
                self._lengths = list(map(len, _STRING_END.split(archive.read("xl/sharedStrings.xml"))))

    def admit(self, sheet: str) -> None:
        """A text is stored once, and copied into every cell that has it."""
        columns, rows, characters = set(), set(), 0
        for attributes, number in self._filled_cells(sheet):
            if place := _PLACE.search(attributes):
                columns.add(place[1])
                rows.add(int(place[2]))
            if number and b't="s"' in attributes and int(number) < len(self._lengths):
                characters += self._lengths[int(number)]
        check_inflation(self._packed, characters)
        if not rows:
            return
        first, last = min(columns, key=_column_number), max(columns, key=_column_number)
        self._cells += (_column_number(last) - _column_number(first) + 1) * (max(rows) - min(rows) + 1)
        if self._cells > max(_MOST_CELLS, _CELLS_TO_A_BYTE * self._packed):
            raise InputError(
                f"the worksheet {sheet!r} reaches to {last.decode()}{max(rows)}; "
                "clear the stray cells far from its table, or choose another with --sheet"
            )

    def _filled_cells(self, sheet: str) -> Iterator[tuple[bytes, bytes]]:
        """Each one's attributes and number. One that straddles two blocks is missed, which hardly moves the sums."""
        if sheet in self._parts:
            with zipfile.ZipFile(self._path) as archive, archive.open(self._parts[sheet]) as part:
                while block := part.read(_BLOCK):
                    yield from _FILLED_CELL.findall(block)


def _worksheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]).lstrip("/") for link in links}
    return {
        sheet.attrib["name"]: targets[value]
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and targets[value] in archive.namelist()
    }


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
