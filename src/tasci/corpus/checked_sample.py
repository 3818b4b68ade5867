"""The sheet that `tasci sample` writes, after someone has ticked and corrected it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tasci.corpus.annotations import annotated_sentences
from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus
from tasci.corpus.sheets import SheetRow, sheet_texts
from tasci.errors import InputError
from tasci.tables.table import Table

LABEL_COLUMNS = ("term", "polarity", "category", "opinions", "intent")
_TICKS = dict.fromkeys("yes y ok true 1 1.0 correct right ✓ ✔ ☑ ✅".split(), True)
_TICKS |= dict.fromkeys("no n false 0 0.0 incorrect wrong ✗ ✘ ❌".split(), False)


def original_cell(number: int, count: int, labels: Sequence[str]) -> str:
    """What a row said at first, and which of its sentence's rows it is, so that edits and deletions show."""
    return json.dumps([number, count, *labels], ensure_ascii=False)


class _Check(NamedTuple):
    row: SheetRow
    number: int | None  # None for a row that was added
    row_count: int
    tick: bool | None
    edited: set[str]

    @property
    def is_label(self) -> bool:
        return bool(self.tick or self.edited or self.number is None)


def read_checked_sample(table: Table, faults: Faults) -> Corpus:
    """Every checked row gives a verdict. A sentence gives labels once all its rows are ticked or corrected."""
    corpus = Corpus([], is_corrected_output=True)
    unchecked = unfinished = ticks = 0
    for group in sheet_texts(table, faults):
        checks = []
        for row in group.rows:
            with faults.at(row.annotation.line):
                checks.append(_check(row))
        ticks += sum(check.tick is True for check in checks)
        if not any(check.is_label or check.tick is False for check in checks):
            unchecked += 1
            continue
        if verdicts := _verdicts(checks):
            corpus.verdicts.append(verdicts)
        if not all(check.is_label for check in checks):
            unfinished += 1
            continue
        # An intent that is corrected on one row holds for the sentence's other rows.
        new_intent = any("intent" in check.edited for check in checks)
        annotations = [
            replace(check.row.annotation, intent=None)
            if new_intent and "intent" not in check.edited
            else check.row.annotation
            for check in checks
        ]
        corpus.sentences += annotated_sentences(group.text, annotations, faults, previous=group.previous, split=False)
    faults.check()
    if not ticks:
        raise InputError(
            f"{faults.file} has no row marked as right: type yes in the `correct` column of each right row, "
            "so that it can be told from one that nobody has read"
        )
    if unchecked:
        corpus.notes.append(f"Not checked, and left out: {unchecked:,} of the sample's sentences.")
    if unfinished:
        corpus.notes.append(
            f"In {unfinished:,} sentences a row is unchecked, or marked wrong but not corrected. "
            "They count only towards the share of right rows."
        )
    return corpus


def _check(row: SheetRow) -> _Check:
    mark = row.cells["correct"].strip().lower().removesuffix("\ufe0f")
    if mark and mark not in _TICKS:  # an x is a tick to some and a cross to others
        raise InputError(f"`correct` must be yes, no or empty, not {quoted(mark)}")
    if not row.cells["original"].strip():
        return _Check(row, None, 0, _TICKS.get(mark), {role for role in LABEL_COLUMNS if row.cells.get(role)})
    try:
        number, count, *labels = json.loads(row.cells["original"])
        pairs = zip(LABEL_COLUMNS, labels, strict=True)
        edited = {role for role, was in pairs if role in row.cells and _plain(row.cells[role]) != _plain(was)}
        return _Check(row, int(number), int(count), _TICKS.get(mark), edited)
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError("`original` has been changed; undo that, or empty it on a row that you added") from error


def _plain(cell: str) -> list[str]:
    return cell.lower().split()


def _verdicts(checks: Sequence[_Check]) -> list[bool]:
    """One for each prediction that was checked. A deleted row was wrong; a copy of a row is an addition."""
    verdicts = []
    for number in range(max(check.row_count for check in checks)):
        rows = [check for check in checks if check.number == number]
        unchanged = [check for check in rows if not check.edited]
        if not unchanged:
            verdicts.append(False)
        elif unchanged[0].tick is not None:
            verdicts.append(unchanged[0].tick)
    return verdicts
