"""Word scores from SentiWordNet 3.0 (Baccianella, Esuli and Sebastiani, 2010; CC BY-SA), which is not packaged."""

import gzip
import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path

from tasci.errors import ModelError

VARIABLE = "TASCI_SENTIWORDNET"
_IN_NLTK = "corpora/sentiwordnet/SentiWordNet_3.0.0.txt"
# "good#a" to its positive and negative score. Words with neither are left out.
Lexicon = Mapping[str, tuple[float, float]]


def load_lexicon(path: str | PathLike[str] | None = None) -> Lexicon:
    """Read the file that is named here or in the environment, or else NLTK's copy."""
    if not (path := path or os.environ.get(VARIABLE)):
        return _from_nltk()
    try:
        return _from_file(Path(path).resolve(), Path(path).stat().st_mtime_ns)
    except (OSError, EOFError, zlib.error) as error:
        raise ModelError(f"Cannot read SentiWordNet at {path}: {getattr(error, 'strerror', None) or error}") from error


@lru_cache(maxsize=1)
def _from_file(path: Path, modified: int) -> Lexicon:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
        return _word_scores(lines, str(path))


@lru_cache(maxsize=1)
def _from_nltk() -> Lexicon:
    import nltk.data  # slow to import

    try:
        found = nltk.data.find(_IN_NLTK)
    except LookupError:
        raise ModelError(
            "The hybrid method needs SentiWordNet. Run: python -m nltk.downloader sentiwordnet "
            f"(or name a copy of SentiWordNet_3.0.0.txt with --sentiwordnet or {VARIABLE})"
        ) from None
    with found.open() as file:
        return _word_scores(file.read().decode(errors="replace").splitlines(), str(found))


def _word_scores(lines: Iterable[str], source: str) -> Lexicon:
    """A word's scores are the mean over its senses, which count for less the rarer they are."""
    sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for number, line in enumerate(lines, 1):
        if line.lstrip()[:1] in ("#", ""):
            continue
        try:
            part, _, positive, negative, terms, _ = line.split("\t", 5)
            for term in terms.split():
                if "_" not in term:
                    word, rank = term.rsplit("#", 1)
                    weight, total = 1 / int(rank), sums[f"{word}#{part}"]
                    total[0] += weight * float(positive)
                    total[1] += weight * float(negative)
                    total[2] += weight
        except (ValueError, ZeroDivisionError):
            raise ModelError(f"{source} is not SentiWordNet: line {number} is not a synset with its scores") from None
    scores = {key: (round(p / weight, 3), round(n / weight, 3)) for key, (p, n, weight) in sums.items() if p or n}
    if not scores:
        raise ModelError(f"{source} is not SentiWordNet: it scores no word")
    return scores
