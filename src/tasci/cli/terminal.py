"""Results and progress for a person at a terminal."""

import time
from collections.abc import Generator, Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from tasci.cli.messages import printable
from tasci.results import Aspect
from tasci.tables.records import Record

# The sign says what the colour says, for those who cannot tell red from green.
_POLARITY = {"positive": ("+", "green"), "negative": ("-", "red")}
_OTHER = ("o", "yellow")
_REDRAW_SECONDS = 0.2
Item = TypeVar("Item")


class Screen:
    """Keeps a progress bar on standard error below whatever is printed on standard output."""

    def __init__(self, total: int) -> None:
        self._output = Console(highlight=False, soft_wrap=True)
        console = Console(stderr=True)
        self._progress = Progress(
            "Analysing",
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=1 / _REDRAW_SECONDS,
            disable=total < 2 or not console.is_interactive,
        )
        self._task = self._progress.add_task("", total=total)

    def track(self, records: Iterable[Item]) -> Generator[Item]:
        with self._progress:
            for record in records:
                yield record
                self._progress.advance(self._task)

    def show(self, records: Iterable[Record], *, name_columns: bool) -> None:
        waiting: list[Text] = []
        shown_at = time.monotonic()
        for record in records:
            waiting += _lines(record, name_columns)
            if time.monotonic() - shown_at > _REDRAW_SECONDS:
                self._progress.stop()
                self._print(waiting)
                self._progress.start()
                shown_at = time.monotonic()
        self._print(waiting)

    def _print(self, lines: list[Text]) -> None:
        if lines:
            self._output.print(Text("\n").join(lines))
        lines.clear()


def _lines(record: Record, name_column: bool) -> Iterator[Text]:
    """Each sentence beside its intent, with its aspects below it."""
    analysis = record.analysis
    if record.column is not None:
        yield Text(f"row {record.row}" + (f" · {printable(record.column)}" if name_column else ""), "dim")
    if not analysis.sentences:
        reason = "not English" if not analysis.english else "no words" if analysis.text.strip() else "empty"
        yield Text(f"{reason:<12}{printable(analysis.text)}", "dim")
    if (prediction := analysis.prediction) and prediction.label is not None:
        yield Text(f"{'predicted':<12}{printable(prediction.label)} ({prediction.confidence:.0%})", "cyan")
    by_sentence: dict[int | None, list[Aspect]] = {}
    for aspect in analysis.aspects:
        by_sentence.setdefault(aspect.sentence, []).append(aspect)
    for number, sentence in enumerate(analysis.sentences):
        words = Text(printable(analysis.text[sentence.start : sentence.end]))
        aspects = by_sentence.get(number, [])
        for aspect in aspects:
            _, colour = _POLARITY.get(aspect.polarity or "", _OTHER)
            for opinion in aspect.opinions:
                words.stylize(colour, opinion.start - sentence.start, opinion.end - sentence.start)
            if aspect.start is not None and aspect.end is not None:
                words.stylize(f"bold underline {colour}", aspect.start - sentence.start, aspect.end - sentence.start)
        yield Text.assemble((f"{printable(sentence.intent or ''):<11} ", "cyan"), words)
        yield from map(_aspect_line, aspects)
    if record.column is not None:
        yield Text()


def _aspect_line(aspect: Aspect) -> Text:
    sign, colour = _POLARITY.get(aspect.polarity or "", _OTHER)
    opinions = "; ".join(opinion.text for opinion in aspect.opinions)
    return Text.assemble(
        " " * 12,
        (f"{sign} {printable(aspect.term or '(implicit)')}", f"bold {colour}"),
        printable(f": {opinions}") if opinions else "",
        (printable("  " + ", ".join(filter(None, (aspect.category, aspect.polarity)))), "dim"),
        (printable(f" · {aspect.evidence}") if aspect.evidence else "", "dim"),
    )
