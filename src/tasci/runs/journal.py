"""A run's analyses so far, kept so that the same command need not compute them again.

Each line names its text by a digest, so a changed input or choice of columns is analysed afresh from the first
difference on. The output is always written whole, from the input, and so can neither lose nor repeat a row.
"""

import hashlib
import json
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from tasci.results import Analysis

_FLUSH_SECONDS = 0.5
_ENCODE = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Journal:
    """`maker` names whatever else the analyses depend on: the release, the model and the device."""

    def __init__(self, path: Path, maker: str) -> None:
        self._path, self._heading = path, _line(maker)
        self.reused = 0

    def run(
        self, analyze_many: Callable[[Iterable[str]], Iterator[Analysis]], texts: Iterable[str]
    ) -> Iterator[Analysis]:
        texts, unsaved = iter(texts), []
        with self._path.open("a+b") as file:
            file.seek(0)
            if file.readline() != self._heading:
                file.truncate(0)
                file.write(self._heading)
            end = len(self._heading)
            file.seek(end)
            for text in texts:
                if (analysis := _restored(line := file.readline(), text)) is None:
                    unsaved.append(text)
                    break
                end += len(line)
                self.reused += 1
                yield analysis
            file.seek(end)
            file.truncate()
            flushed = time.monotonic()
            for analysis in analyze_many(chain(unsaved, texts)):
                file.write(_line(analysis.to_dict() | {"text": _digest(analysis.text)}))
                if time.monotonic() - flushed > _FLUSH_SECONDS:
                    file.flush()
                    flushed = time.monotonic()
                yield analysis


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()


def _line(value: object) -> bytes:
    return _checksummed(_ENCODE(value).encode())


def _checksummed(content: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(content), content)


def _restored(line: bytes, text: str) -> Analysis | None:
    """None for a line that was cut short or damaged, or is of another text."""
    if line != _checksummed(content := line[9:-1]) or (stored := json.loads(content))["text"] != _digest(text):
        return None
    return Analysis.from_dict(stored | {"text": text})
