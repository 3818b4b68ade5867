"""JSON records with a list of `aspects`: the corpus format, and what `tasci analyze` writes."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from tasci.corpus.annotations import Annotation, annotated_sentences
from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus, LabelledAspect, LabelledSentence, Layer
from tasci.corpus.spans import checked_span, next_span, spans_of
from tasci.errors import InputError
from tasci.text.limits import checked_text
from tasci.text.terms import locate

Record = dict[str, Any]


def read_records(records: Iterable[tuple[str, Record]], faults: Faults, held_out: Collection[str]) -> Corpus:
    """Rows whose `overlaps` name a `held_out` test set are left out."""
    corpus = Corpus([])
    overlapping = set_aside = 0
    for line, record in records:
        with faults.at(line) as place:
            text = checked_text(_value(record, "text", str, required=True), "the text")
            aspects = _items(record, "aspects", dict, required=True)
            if record.get("sentences") is not None:
                corpus.is_corrected_output = True
                if aspects or record["sentences"]:  # a text in another language has neither
                    corpus.sentences += annotated_sentences(text, _annotations(record, line), faults)
            elif any(name in held_out for name in _items(record, "overlaps", str)):
                overlapping += 1
            elif record.get("out_of_scope") and not aspects:
                set_aside += 1
            else:
                corpus.sentences.append(_sentence(record, place))
    if overlapping:
        corpus.notes.append(f"Left out {overlapping:,} rows whose `overlaps` name the test set of the same corpus.")
    if set_aside:
        corpus.notes.append(f"{set_aside:,} sentences are marked out of scope, and not used.")
    return corpus


def _sentence(record: Record, place: str) -> LabelledSentence:
    text = record["text"]
    named: Counter[str] = Counter()
    group, document = (None if record.get(key) is None else str(record[key]) for key in ("group", "doc"))
    return LabelledSentence(
        text,
        tuple(_aspect(aspect, text, named) for aspect in record["aspects"]),
        _value(record, "intent", str) or None,
        _value(record, "previous", str),
        Layer.ALL if group is None else Layer.POLARITY,  # ARTS marks one target among several
        group,
        document,
        place,
    )


def _aspect(stored: Record, text: str, named: Counter[str]) -> LabelledAspect:
    span, term = None, (_value(stored, "term", str) or "").strip()
    if stored.get("start") is not None or stored.get("end") is not None:
        span = checked_span(text, stored.get("start"), stored.get("end"))
        if term and term.lower() != text[slice(*span)].strip().lower():
            raise InputError(f"the term is {quoted(term)}, but {span} is {quoted(text[slice(*span)])}")
    elif term and ("start" not in stored or locate(text, term)):  # with null offsets it may be a name for the unsaid
        span = next_span(spans_of(text, term), term, named)
    pairs = _items(stored, "opinions", list)
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("each of `opinions` must be [start, end]")
    opinions = tuple(checked_span(text, *pair) for pair in pairs)
    return LabelledAspect(
        span, _value(stored, "polarity", str) or None, _value(stored, "category", str) or None, opinions
    )


def _annotations(record: Record, line: str) -> list[Annotation]:
    sentences = _items(record, "sentences", dict)
    intents = [Annotation(line, intent=_value(s, "intent", str), start=_value(s, "start", int)) for s in sentences]
    return intents + [
        Annotation(
            line,
            term=(_value(aspect, "term", str) or "").strip() or None,
            polarity=_value(aspect, "polarity", str),
            category=_value(aspect, "category", str),
            opinions=tuple(
                (_value(opinion, "text", str, required=True).strip(), _value(opinion, "start", int))
                for opinion in _items(aspect, "opinions", dict)
            ),
            start=_value(aspect, "start", int),
            sentence=_value(aspect, "sentence", int),
        )
        for aspect in record["aspects"]
    ]


_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def _value(record: Record, key: str, kind: type, *, required: bool = False) -> Any:
    value = record.get(key)
    if value is None and required:
        raise InputError(f"`{key}` is missing")
    if value is not None and type(value) is not kind:
        raise InputError(f"`{key}` must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _items(record: Record, key: str, kind: type, *, required: bool = False) -> list[Any]:
    items = _value(record, key, list, required=required) or []
    if not all(type(item) is kind for item in items):
        raise InputError(f"each of `{key}` must be {_KINDS[kind]}")
    return items
