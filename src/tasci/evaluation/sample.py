"""`tasci.sample`: a random sample of a model's predictions, as a sheet to tick or correct."""

import heapq
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tasci.corpus.checked_sample import LABEL_COLUMNS, original_cell
from tasci.engine.analyzer import Analyzer, as_analyzer
from tasci.errors import InputError, OutputError
from tasci.evaluation.evaluate import File
from tasci.results import Analysis, Aspect
from tasci.tables.writing import SHEET_SUFFIXES, check_output, write_sheet
from tasci.text.limits import checked_text
from tasci.text.sentences import split_sentences

HEADINGS = ["correct", "text", *LABEL_COLUMNS, "previous", "row", "column", "start", "original"]


class Source(NamedTuple):
    text: str
    row: int
    column: str | None = None


def sample(
    texts: Iterable[str], output: File, *, size: int = 100, model: File | Analyzer | None = None, seed: int = 0
) -> int:
    """Write `size` sentences of the texts to a new .xlsx, .csv or .tsv file. Returns how many it wrote."""
    if isinstance(texts, str):
        raise InputError("sample takes an iterable of texts; for a file, run: tasci sample FILE -o sample.xlsx")
    check_sample_output(path := Path(output))
    sources = (Source(checked_text(text, f"Text {row}"), row) for row, text in enumerate(texts))
    return write_sample(sources, path, as_analyzer(model), size, seed)


def check_sample_output(path: Path) -> None:
    if path.exists():
        raise OutputError(f"{path} already exists and may hold someone's checking; name a new file")
    check_output(path, None, SHEET_SUFFIXES)


def write_sample(sources: Iterable[Source], path: Path, analyzer: Analyzer, size: int, seed: int) -> int:
    if size < 1:
        raise InputError(f"The sample's size must be at least 1, not {size}")
    if not (drawn := _draw(sources, analyzer, size, random.Random(seed))):
        raise InputError("There is nothing to sample: no text has a sentence in English")
    labels = analyzer.labels
    choices = {"polarity": labels.polarities, "category": labels.categories, "intent": labels.intents}
    write_sheet(HEADINGS, (row for rows in drawn for row in rows), path, choices | {"correct": ("yes", "no")})
    return len(drawn)


def _draw(sources: Iterable[Source], analyzer: Analyzer, size: int, rng: random.Random) -> list[list[list[Any]]]:
    """Give every sentence a lot and keep the highest. Their order is random, so any top part is a fair sample too."""
    kept: list[tuple[float, list[list[Any]]]] = []
    for source in sources:
        analysis = None
        for number, _ in enumerate(split_sentences(source.text)):
            lot = rng.random()
            if len(kept) == size and lot <= kept[0][0]:
                continue
            analysis = analysis or analyzer.analyze(source.text)  # few texts get this far
            if analysis.english:
                push = heapq.heappush if len(kept) < size else heapq.heappushpop
                push(kept, (lot, list(_rows(source, analysis, number))))
    return [rows for _, rows in sorted(kept, key=lambda item: -item[0])]


def _rows(source: Source, analysis: Analysis, number: int) -> Iterator[list[Any]]:
    sentence = analysis.sentences[number]
    *before, text = (analysis.text[s.start : s.end] for s in analysis.sentences[max(number - 1, 0) : number + 1])
    aspects = [aspect for aspect in analysis.aspects if aspect.sentence == number] or [Aspect(None)]
    for index, aspect in enumerate(aspects):
        opinions = "; ".join(opinion.text for opinion in aspect.opinions)
        labels = [label or "" for label in (aspect.term, aspect.polarity, aspect.category, opinions, sentence.intent)]
        start = None if aspect.start is None else aspect.start - sentence.start
        original = original_cell(f"{source.row}/{source.column or ''}/{number}", index, len(aspects), labels)
        yield [None, text, *labels, "".join(before), source.row, source.column, start, original]
