"""Labelled texts, checked before any time is spent on them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tasci.errors import InputError
from tasci.hybrid.reader import packaged_analyzer
from tasci.tables.table import as_text
from tasci.text.limits import checked_texts, several
from tasci.text.words import LINK

FEWEST_ROWS = 5
MOST_CLASSES = 100
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
_NO_PART_OF_IT = re.compile(rf"^(?:\s*RT:? ?@\w+:?)+|{LINK}", re.IGNORECASE)


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    labels: list[str]
    notes: list[str]  # what the user should know about how they were read

    @classmethod
    def of(cls, texts: Iterable[str], labels: Iterable[Any], keep: Sequence[Any] = ()) -> "Examples":
        """Leave out the rows that lack an English text or a label, and with `keep` those that have any other label."""
        texts, names = list(checked_texts(texts)), _one_spelling([_name(label) for label in several(labels)])
        if len(texts) != len(names):
            raise InputError(f"There are {len(texts):,} texts but {len(names):,} labels")
        rows = [(text, name) for text, name in zip(texts, names, strict=True) if name and text.strip()]
        left_out = {"without a text or a label": len(texts) - len(rows)}
        if keep:
            wanted, present = {_name(label).casefold() for label in keep}, Counter(name for _, name in rows)
            if missing := wanted - {name.casefold() for name in present}:
                raise InputError(f"No row has the label {min(missing)!r}. The labels are: {tally(present)}")
            rows = [(text, name) for text, name in rows if name.casefold() in wanted]
            left_out["with another label"] = present.total() - len(rows)
        # A model gives such a text no label, so to learn from it or score on it would mislead.
        english = [row for row in rows if packaged_analyzer().is_english(row[0])]
        left_out["as not English"], rows = len(rows) - len(english), english
        if not rows and left_out["as not English"]:
            raise InputError("None of the labelled texts is in English, and tasci reads no other language")
        notes = [f"Rows left out {why}: {count:,}." for why, count in left_out.items() if count]
        return cls([text for text, _ in rows], [name for _, name in rows], notes)

    def check_for_training(self) -> list[str]:
        return self._check_classes(Counter(self.labels), FEWEST_ROWS, "rows")

    def check_for_folds(self, folds: int) -> list[str]:
        if folds < 2:
            raise InputError(f"It takes at least 2 folds, not {folds}")
        distinct = set(zip(map(wording, self.texts), self.labels, strict=True))
        return self._check_classes(Counter(sorted(label for _, label in distinct)), folds, "different texts")

    def _check_classes(self, sizes: Counter[str], least: int, unit: str) -> list[str]:
        """Refuse classes that cannot be told apart, given their `sizes`. Returns a note on those that are small."""
        if len(sizes) == 1:
            raise InputError(f"Every row has the label {self.labels[0]!r}; it takes at least two classes")
        if len(sizes) > MOST_CLASSES:
            raise InputError(f"There are {len(sizes):,} different labels; the limit is {MOST_CLASSES}")
        small = Counter({name: size for name, size in sizes.items() if size < least})
        if len(sizes) - len(small) < 2:
            found = f"these are the counts: {tally(sizes)}" if sizes else "no row has both a text and a label"
            raise InputError(f"Too few rows: it takes two classes with {least} {unit} each, and {found}")
        return [f"Labels with fewer than {least} {unit} can hardly be learned: {tally(small)}."] if small else []


def wording(text: str) -> str:
    """What near-duplicates share: all but case, punctuation, links and a leading `RT @name:`."""
    return "".join(filter(str.isalnum, _NO_PART_OF_IT.sub("", text).casefold())) or text


def tally(counts: Counter[str], most: int = 10) -> str:
    named = ", ".join(f"{name[:40]!r} {count:,}" for name, count in counts.most_common(most))
    return named + (f" and {len(counts) - most:,} more" if len(counts) > most else "")


def _name(label: Any) -> str:
    """A data frame with gaps has NaN for them, and 4.0 for 4."""
    name = "" if isinstance(label, float | np.floating) and np.isnan(label) else as_text(label).strip()
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(name)) else name


def _one_spelling(names: Sequence[str]) -> list[str]:
    """`Positive` and `positive` are one class, under the commoner spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name in names:
        spellings[name.casefold()][name] += 1
    chosen = {folded: max(counts, key=counts.__getitem__) for folded, counts in spellings.items()}
    return [chosen[name.casefold()] for name in names]
