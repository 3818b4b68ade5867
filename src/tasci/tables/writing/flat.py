"""Records as one row per aspect."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tasci.results import Analysis, Aspect
from tasci.tables.records import Job, Record
from tasci.tables.table import as_text, unique_names

OWN_COLUMNS: dict[str, type] = {
    "row": int,
    "column": str,
    "text": str,
    "english": bool,
    "sentence": int,
    "intent": str,
    "intent_confidence": float,
    "term": str,
    "start": int,
    "end": int,
    "category": str,
    "polarity": str,
    "confidence": float,
    "opinions": str,
}
_EXTRA_COLUMNS: dict[str, dict[str, type]] = {
    "evidence": {"evidence": str, "evidence_score": float},
    "prediction": {"prediction": str, "prediction_confidence": float},
}
# A longer text has thousands of aspects, and repeating it for each would square the output's size.
_LONGEST_REPEATED = 32_767
_SURROGATE = re.compile("[\ud800-\udfff]")


def own_columns(job: Job) -> dict[str, type]:
    return OWN_COLUMNS | {name: kind for extra in job.extras for name, kind in _EXTRA_COLUMNS[extra].items()}


def headings(job: Job) -> list[str]:
    """Our columns, then the file's others, renamed where they collide with ours."""
    names = unique_names((column.name for column in job.fields.values()), reserved=own_columns(job))
    return [*own_columns(job), *names]


def flat_rows(records: Iterable[Record], extras: Sequence[str] = ()) -> Iterator[list[Any]]:
    """A text with no aspect still gets a row, with the first intent that says something."""
    for record in records:
        analysis = record.analysis
        text: str | None = analysis.text
        fields = (record.fields or {}).values()
        for aspect in analysis.aspects or [Aspect(None, sentence=_telling_sentence(analysis))]:
            sentence = None if aspect.sentence is None else analysis.sentences[aspect.sentence]
            yield [
                record.row,
                record.column,
                text,
                analysis.english,
                aspect.sentence,
                sentence and sentence.intent,
                sentence and sentence.confidence,
                aspect.term,
                aspect.start,
                aspect.end,
                aspect.category,
                aspect.polarity,
                aspect.confidence,
                "; ".join(opinion.text for opinion in aspect.opinions) or None,
                *(cell for extra in extras for cell in _extra_cells(extra, analysis, aspect)),
                *fields,
            ]
            if len(analysis.text) > _LONGEST_REPEATED:
                text = None


def _extra_cells(extra: str, analysis: Analysis, aspect: Aspect) -> tuple[str | None, float | None]:
    if extra == "evidence" and aspect.evidence:
        return str(aspect.evidence), aspect.evidence.score
    if extra == "prediction" and analysis.prediction:
        return analysis.prediction.label, analysis.prediction.confidence
    return None, None


def storable_text(value: Any) -> str:
    """A cell as text that UTF-8 can hold: half an emoji, as JSON may carry, becomes one replacement character."""
    text = as_text(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _telling_sentence(analysis: Analysis) -> int | None:
    numbers = range(len(analysis.sentences))
    return min(numbers, key=lambda number: analysis.sentences[number].intent == "inform", default=None)
