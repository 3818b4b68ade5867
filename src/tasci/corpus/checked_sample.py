"""The sheet that `tasci sample` writes, after someone has ticked and corrected it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tasci.corpus.annotations import annotated_sentences
from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus, LabelledSentence
from tasci.corpus.sheets import SheetRow, by_text, sheet_columns, sheet_rows
from tasci.errors import InputError
from tasci.tables.table import Table

LABEL_COLUMNS = ("term", "polarity", "category", "opinions", "intent")
_TICKS = dict.fromkeys("yes y ok true 1 1.0 correct right ✓ ✔ ☑ ✅".split(), True)
_TICKS |= dict.fromkeys("no n false 0 0.0 incorrect wrong ✗ ✘ ❌".split(), False)


def original_cell(sentence: str, number: int, count: int, labels: Sequence[str]) -> str:
    """Which sentence a row is of, which of its rows it is, and what it said, so that edits and deletions show."""
    return json.dumps([sentence, number, count, *labels], ensure_ascii=False)


class _Check(NamedTuple):
    row: SheetRow
    tick: bool | None
    edited: set[str]
    sentence: str | None = None  # None for a row that was added
    number: int | None = None
    row_count: int = 0

    @property
    def is_label(self) -> bool:
        return bool(self.tick or self.edited or self.sentence is None)


def read_checked_sample(table: Table, faults: Faults) -> Corpus:
    """Every checked row gives a verdict. A sentence gives labels once all its rows are ticked or corrected."""
    if "original" not in sheet_columns(table):
        raise InputError(
            f"{faults.file} has a `correct` column, like a sample, but has lost the `original` column that shows what "
            "was edited. Put it back; or, if every row is right, delete `correct` too"
        )
    rows, checked = sheet_rows(table, faults), {}
    for row in rows:
        with faults.at(row.annotation.line):
            checked[id(row)] = _check(row)
    faults.check()
    if not any(check.tick for check in checked.values()):
        raise InputError(
            f"{faults.file} has no row marked as right: type yes in the `correct` column of each right row, "
            "so that it can be told from one that nobody has read"
        )
    corpus = Corpus([], is_corrected_output=True)
    unchecked = unfinished = 0
    for group in by_text(rows, lambda row: checked[id(row)].sentence):
        checks = [checked[id(row)] for row in group]
        if any(row.annotation.is_aspect for row in group):  # then a row that says "no aspect" is out of date
            checks = [check for check in checks if check.row.annotation.is_aspect or check.edited]
        if not any(check.is_label or check.tick is False for check in checks):
            unchecked += 1
            continue
        if verdicts := _verdicts(checks, max(checked[id(row)].row_count for row in group)):
            corpus.verdicts.append(verdicts)
        if all(check.is_label for check in checks):
            corpus.sentences += _sentences(checks, faults)
        else:
            unfinished += 1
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
        return _Check(row, _TICKS.get(mark), {role for role in LABEL_COLUMNS if row.cells.get(role)})
    try:
        sentence, number, count, *labels = json.loads(row.cells["original"])
        pairs = zip(LABEL_COLUMNS, labels, strict=True)
        edited = {role for role, was in pairs if role in row.cells and _plain(row.cells[role]) != _plain(was)}
        return _Check(row, _TICKS.get(mark), edited, str(sentence), int(number), int(count))
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError("`original` has been changed; undo that, or empty it on a row that you added") from error


def _plain(cell: str) -> list[str]:
    return cell.lower().split()


def _verdicts(checks: Sequence[_Check], row_count: int) -> list[bool]:
    """One for each prediction that was checked. A deleted row was wrong; a copy of a row is an addition."""
    verdicts = []
    for number in range(row_count):
        unchanged = [check for check in checks if check.number == number and not check.edited]
        if not unchanged:
            verdicts.append(False)
        elif unchanged[0].tick is not None:
            verdicts.append(unchanged[0].tick)
    return verdicts


def _sentences(checks: Sequence[_Check], faults: Faults) -> list[LabelledSentence]:
    # An intent that is corrected on one row holds for the sentence's other rows.
    new_intent = any("intent" in check.edited for check in checks)
    annotations = [
        replace(check.row.annotation, intent=None)
        if new_intent and "intent" not in check.edited
        else check.row.annotation
        for check in checks
    ]
    text, _, cells = next((check for check in checks if check.sentence), checks[0]).row
    sentences = annotated_sentences(text, annotations, faults, previous=cells.get("previous") or None, split=False)
    return [replace(sentence, document=cells.get("row") or sentence.document) for sentence in sentences]
