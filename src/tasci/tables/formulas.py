"""Keeping a CSV cell from running as a spreadsheet formula, reversibly."""

import re

# A cell that already begins with apostrophes gets one more, so that removing one is always right.
_RISKY = re.compile(r"'*(?:[\t\r]|\s*[-+=@＝＋－＠])")
_PLAIN_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")


def guard(cell: str) -> str:
    return f"'{cell}" if _RISKY.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and guard(cell[1:]) == cell else cell
