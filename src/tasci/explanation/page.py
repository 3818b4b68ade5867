"""`tasci.explain`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

from tasci.engine.analyzer import Analyzer, as_analyzer
from tasci.engine.attention import Attention
from tasci.errors import InputError
from tasci.results import Analysis, Aspect
from tasci.tables.writing import check_output, replacing
from tasci.tables.writing.flat import storable_text
from tasci.text.limits import checked_text
from tasci.text.words import words_under

# A heat map has a cell for each pair of words, so a longer text makes a page that no one can read.
MAX_CHARACTERS = 10_000


class Grid(NamedTuple):
    """A heat map. `views` is [views, rows, columns]: the mean of the layers and then each, or just one view."""

    rows: list[str]
    columns: list[str]
    views: np.ndarray
    term_rows: set[int]

    @property
    def thousandths(self) -> list[list[list[int]]]:
        return (self.views * 1000).round().astype(int).tolist()


class Section(NamedTuple):
    """A sentence, or one window of a very long one."""

    number: int
    aspects: list[tuple[Aspect, Grid]]  # each with the attention of its own words
    within: Grid
    onto_previous: Grid | None


def explain(
    text: str,
    output: str | PathLike[str] | None = None,
    *,
    previous: str | None = None,
    model: str | PathLike[str] | Analyzer | None = None,
) -> str:
    """Return a self-contained page on the model's attention, and save it too if `output` names an .html file."""
    if len(checked_text(text)) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters; the limit for a page is {MAX_CHARACTERS:,}")
    if output is not None:
        check_output(Path(output), None, (".html", ".htm"))
    analyzer = as_analyzer(model)
    analysis = analyzer.analyze(text, previous=previous)
    if not analysis.sentences:
        raise InputError(
            f"There is nothing to explain: the text {'has no words' if analysis.english else 'is not English'}"
        )
    maps = analyzer.attention(text, previous=previous)
    sections = [_section(analysis, one, text if index else previous or "") for index, one in enumerate(maps)]

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tasci.explanation", "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.get_template("page.html")
    page = storable_text(
        template.render(analysis=analysis, sections=sections, layers=len(maps[0].within), pieces=_pieces)
    )
    if output is not None:
        with replacing(Path(output)) as partial_file:
            partial_file.write_text(page, encoding="utf-8")
    return page


def _section(analysis: Analysis, attention: Attention, previous_text: str) -> Section:
    words = [analysis.text[start:end] for start, end in attention.words]
    by_layer = attention.within.mean(1)
    views = np.concatenate([by_layer.mean(0, keepdims=True), by_layer])
    aspects, term_rows = [], set()
    for aspect in analysis.aspects:
        if aspect.sentence == attention.sentence:
            own = [row for span in _spans(aspect) for row in range(*words_under(attention.words, span))]
            if own:
                term_rows |= set(own)
                aspects.append((aspect, Grid([""], words, views[:, own].mean(1, keepdims=True), set(own))))
    before = [previous_text[start:end] for start, end in attention.previous_words]
    onto_previous = Grid(words, before, attention.onto_previous[None], term_rows) if before else None
    return Section(attention.sentence, aspects, Grid(words, words, views, term_rows), onto_previous)


def _spans(aspect: Aspect) -> list[tuple[int, int]]:
    """The words at which the network judges an aspect: its term, or for an implicit one its opinions."""
    if aspect.start is not None and aspect.end is not None:
        return [(aspect.start, aspect.end)]
    return [(opinion.start, opinion.end) for opinion in aspect.opinions]


def _pieces(analysis: Analysis, number: int) -> Iterator[tuple[str, str, str | None]]:
    """A sentence cut into stretches, each with its role ("term", "opinion" or "") and polarity."""
    sentence = analysis.sentences[number]
    aspects: Sequence[Aspect] = [aspect for aspect in analysis.aspects if aspect.sentence == number]
    marks = [(*_spans(aspect)[0], "term", aspect.polarity) for aspect in aspects if aspect.term]
    marks += [(o.start, o.end, "opinion", aspect.polarity) for aspect in aspects for o in aspect.opinions]
    for start, end in pairwise(sorted({sentence.start, sentence.end, *(edge for mark in marks for edge in mark[:2])})):
        role, polarity = next((mark[2:] for mark in marks if mark[0] <= start < mark[1]), ("", None))
        yield analysis.text[start:end], role, polarity
