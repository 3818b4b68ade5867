"""A finished report, and the ways to save it."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tasci.insights.findings import Findings
from tasci.insights.reviews import Feedback
from tasci.insights.themes.finder import Theme
from tasci.insights.themes.theme_list import HEADINGS
from tasci.reporting.page import render_page, render_summary
from tasci.reporting.sheets import SHEETS, sheet
from tasci.tables.writing import SHEET_SUFFIXES, check_output, replacing, write_sheet

if TYPE_CHECKING:
    import polars

SUFFIXES = (".html", ".htm", ".xlsx")
_WORDS_TO_A_ROW = 200  # keeps a cell within what a spreadsheet holds


class Report:
    """Get one from `tasci.report`. Each table is an attribute, a Polars data frame: see `tables` for their names."""

    def __init__(
        self,
        title: str,
        feedback: Feedback,
        findings: Sequence[Findings],
        themes: Sequence[Theme],
        inputs: Sequence[Path | BinaryIO],
    ) -> None:
        self.title, self.notes = title, feedback.notes
        self.warnings = [*feedback.warnings, *(warning for found in findings for warning in found.warnings)]
        self._feedback, self._findings, self._themes, self._inputs = feedback, findings, themes, inputs

    def __getattr__(self, name: str) -> "polars.DataFrame":
        if name not in SHEETS:
            raise AttributeError(f"A report has no table {name!r}; it has {', '.join(SHEETS)}")
        import polars  # slow to import, and a page does not need it

        types, rows = sheet(name, self._findings)
        return polars.DataFrame(list(map(tuple, rows)), types, orient="row")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *SHEETS]

    @property
    def tables(self) -> Mapping[str, "polars.DataFrame"]:
        return {name: getattr(self, name) for name in SHEETS}

    def to_html(self) -> str:
        """The whole page."""
        return render_page(self.title, self._feedback, self._findings)

    def save(self, path: str | PathLike[str]) -> None:
        """Save the page as .html, or the tables as .xlsx."""
        path = self._checked(path, SUFFIXES)
        with replacing(path) as partial_file:
            if path.suffix.lower() == ".xlsx":
                self._save_workbook(partial_file)
            else:
                partial_file.write_text(self.to_html(), encoding="utf-8")

    def save_themes(self, path: str | PathLike[str]) -> None:
        """Save the themes and their words as .csv, .tsv or .xlsx, to edit and to give as `themes` next time."""
        order = dict.fromkeys(
            [*(t for found in self._findings for t in found.section.ranking), *range(len(self._themes))]
        )
        rows = [
            (theme.name, ", ".join(theme.words[start : start + _WORDS_TO_A_ROW]))
            for theme in map(self._themes.__getitem__, order)
            for start in range(0, max(len(theme.words), 1), _WORDS_TO_A_ROW)
        ]
        write_sheet(HEADINGS, rows, self._checked(path, SHEET_SUFFIXES))

    def summary(self) -> list[str]:
        """A few lines on what was read and what comes first."""
        counts = [sum(column) for column in zip(*(found.coverage for found in self._findings), strict=True)]
        kinds = "read", "empty", "not English", "repeated", "in two files"
        told = ", ".join(f"{count:,} {kind}" for count, kind in zip(counts[1:], kinds, strict=True) if count)
        first = [row for row in self._findings[0].themes[:3] if row.negative and len(self._findings) == 1]
        fixes = [f"{n}. {row.theme} ({row.negative:,} negative): {row.problems}" for n, row in enumerate(first, 1)]
        return [f"Texts: {counts[0]:,}" + (f" ({told})." if told else "."), *fixes]

    def __repr__(self) -> str:
        return "\n".join([f"Report on {self.title}", *self.warnings, *self.summary()])

    def _repr_html_(self) -> str:
        return render_summary(self.title, self._feedback, self._findings)

    def _checked(self, path: str | PathLike[str], suffixes: Sequence[str]) -> Path:
        for source in (None, *self._inputs):
            check_output(Path(path), source, suffixes)
        return Path(path)

    def _save_workbook(self, path: Path) -> None:
        from tasci.tables.writing.workbook import save_worksheets

        sheets = {name: sheet(name, self._findings) for name in SHEETS}
        notes = [(line,) for line in (self.title, *self.warnings, *self.summary()[:1], *self.notes)]
        save_worksheets(
            {name: (list(types), rows) for name, (types, rows) in sheets.items()} | {"notes": (["note"], notes)}, path
        )
