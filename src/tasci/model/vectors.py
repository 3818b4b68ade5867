"""Word vectors, such as GloVe's, for the aspect vector."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from tasci.errors import InputError

# GloVe lists the commonest words first. Its millions of rare ones would make a model folder of gigabytes.
COMMON_WORDS = 100_000
_WIDEST = 4_096


class WordVectors:
    def __init__(self, words: Sequence[str], table: np.ndarray) -> None:
        self.words, self.table = words, table
        self.width: int = table.shape[1]
        self._rows = {word: row for row, word in enumerate(words)}

    def of(self, word: str) -> list[float]:
        """The word's vector as spelt or in lower case, or else zeros."""
        row = self._rows.get(word, self._rows.get(word.lower()))
        return [0.0] * self.width if row is None else self.table[row].tolist()


def read_glove(path: Path, also: Collection[str] = ()) -> WordVectors:
    """Read the first COMMON_WORDS lines of a word and its numbers, and any later ones whose word is in `also`."""
    vectors: dict[str, np.ndarray] = {}
    width = number = 0
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                is_size = number == 1 and all(map(str.isdecimal, line.split()))  # word2vec's and fastText's heading
                if is_size or line.isspace() or (len(vectors) >= COMMON_WORDS and line.partition(" ")[0] not in also):
                    continue
                width = width or len(line.split()) - 1
                word, *numbers = line.rstrip().rsplit(" ", width)  # a few of GloVe's words hold spaces
                vector = np.array(numbers, np.float32)
                if not (0 < len(vector) == width <= _WIDEST and (abs(vector) < np.finfo(np.float16).max).all()):
                    raise ValueError
                vectors.setdefault(word, vector.astype(np.float16))
    except UnicodeError as error:
        raise InputError(f"Cannot read {path}: word vectors must be UTF-8 text in GloVe's format, unzipped") from error
    except ValueError as error:
        raise InputError(f"{path}, line {number}: expected a word and {width or 'its'} numbers") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from error
    if not vectors:
        raise InputError(f"Cannot read {path}: it is empty")
    return WordVectors(list(vectors), np.stack(list(vectors.values())))
