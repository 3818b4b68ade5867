"""Collecting a file's bad rows, so that one message covers them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from tasci.errors import InputError

_MOST_NAMED = 5


class Faults:
    def __init__(self, file: str) -> None:
        self.file = file
        self._found: list[str] = []

    @contextmanager
    def at(self, line: str) -> Iterator[str]:
        """Note an InputError as this line's and go on. Yields the file and line together."""
        try:
            yield f"{self.file}, {line}"
        except InputError as error:
            self._found.append(f"{line}: {error}")

    def check(self) -> None:
        if self._found:
            unnamed = len(self._found) - _MOST_NAMED
            more = f". And {unnamed:,} more" if unnamed > 0 else ""
            raise InputError(f"{self.file}, {'. Also '.join(self._found[:_MOST_NAMED])}{more}")


def quoted(value: object) -> str:
    """A value from the file, short enough for a message."""
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."
