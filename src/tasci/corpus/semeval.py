"""SemEval's XML: 2014 (`aspectTerm`), and 2015 and 2016 (`Opinion`)."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus, LabelledAspect, LabelledSentence, Layer
from tasci.corpus.spans import span_near
from tasci.errors import InputError


def read_semeval(lines: Iterable[str], faults: Faults) -> Corpus:
    root = _parse(lines, faults.file)
    reviews = root.findall(".//Review")
    sentences, set_aside = [], 0
    for number, review in enumerate(reviews or [root]):
        previous = None
        for element in review.iter("sentence"):
            text, aspects = element.findtext("text"), []
            with faults.at(element.attrib["line"]) as place:
                if text is None:
                    raise InputError("the sentence has no <text>")
            for label in (*element.iter("aspectTerm"), *element.iter("Opinion")) if text is not None else ():
                with faults.at(label.attrib["line"]) as own_place:
                    aspects.append(_aspect(label, text or "", own_place))
            # The annotators skipped these, so they may hold opinions that have no label.
            out_of_scope = element.get("OutOfScope", "").lower() == "true" and not aspects
            set_aside += out_of_scope
            layers, document = (Layer(0) if out_of_scope else Layer.ALL), (f"{number}" if reviews else None)
            sentences.append(
                LabelledSentence(text or "", tuple(aspects), None, previous, layers, None, document, place)
            )
            previous = text if reviews else None
    return Corpus(sentences, [f"{set_aside:,} sentences are marked out of scope, and not used."] if set_aside else [])


def _aspect(label: Element, text: str, place: str) -> LabelledAspect:
    term, start = label.get("term", label.get("target", "NULL")).strip(), label.get("from", "0")
    if not start.isdecimal():
        raise InputError(f"from={quoted(start)} is not an offset")
    span = None if term in ("NULL", "") else span_near(text, term, int(start))
    return LabelledAspect(span, label.get("polarity") or None, label.get("category") or None, place=place)


def _parse(lines: Iterable[str], file: str) -> Element:
    """ElementTree's own parser does not say which line an element is on."""
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8")
    parser.StartElementHandler = lambda tag, names: builder.start(
        tag, names | {"line": f"line {parser.CurrentLineNumber}"}
    )
    parser.EndElementHandler, parser.CharacterDataHandler = builder.end, builder.data
    try:
        parser.Parse("".join(lines), True)
    except expat.ExpatError as error:
        raise InputError(f"{file}, line {error.lineno}: not valid XML ({expat.ErrorString(error.code)})") from error
    return builder.close()
