"""Giving each review its analysis, computing none twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tasci.engine.analyzer import Analyzer
from tasci.errors import ModelError
from tasci.insights.reviews import NEGATIVE, Review, Status
from tasci.insights.sources.reading import Source
from tasci.results import Analysis

# Is given the analyses as they come, and their number, and passes them on.
Watch = Callable[[Iterator[Analysis], int], Iterable[Analysis]]


def analyse(reviews: Sequence[Review], sources: Sequence[Source], analyzer: Analyzer, watch: Watch) -> None:
    whole = {text: found for s in sources if not s.lacks_intents for text, found in s.analyses.items()}
    flat = {text: found for s in sources if s.lacks_intents for text, found in s.analyses.items()}
    analyses = flat | whole
    to_analyse = [review for review in reviews if review.status is Status.READ]
    wanted = [
        text
        for text in dict.fromkeys(review.analysis.text for review in to_analyse)
        if text not in whole and (text not in flat or not all(sentence.intent for sentence in flat[text].sentences))
    ]
    if wanted and NEGATIVE not in analyzer.labels.polarities:
        names = ", ".join(analyzer.labels.polarities)
        raise ModelError(f"A report needs a model with the polarity {NEGATIVE!r}, and this one has: {names}")
    for analysis in watch(analyzer.analyze_many(wanted), len(wanted)):
        if (saved := analyses.setdefault(analysis.text, analysis)) is not analysis:
            for sentence, fresh in zip(saved.sentences, analysis.sentences, strict=False):
                sentence.intent = sentence.intent or fresh.intent
    for review in to_analyse:
        review.analysis = analyses[review.analysis.text]
        if not review.analysis.english:
            review.status = Status.FOREIGN
        elif not review.analysis.sentences:
            review.status = Status.EMPTY
