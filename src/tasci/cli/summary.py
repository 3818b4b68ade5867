"""A few lines on what a run found."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tasci.cli.messages import counted
from tasci.tables.records import Record

_TERMS_KEPT = 5_000


class Summary:
    def __init__(self) -> None:
        self._texts: Counter[str] = Counter()
        self._polarities: Counter[str | None] = Counter()
        self._intents: Counter[str | None] = Counter()
        self._predictions: Counter[str | None] = Counter()
        self._terms: dict[str | None, Counter[str | None]] = {"positive": Counter(), "negative": Counter()}

    def watch(self, records: Iterable[Record]) -> Iterator[Record]:
        """Count records as they pass."""
        for record in records:
            analysis = record.analysis
            self._texts["not English" if not analysis.english else "read" if analysis.text.strip() else "empty"] += 1
            if analysis.prediction and analysis.prediction.label is not None:
                self._predictions[analysis.prediction.label] += 1
            for sentence in analysis.sentences:
                self._intents[sentence.intent] += 1
            for aspect in analysis.aspects:
                self._polarities[aspect.polarity] += 1
                if aspect.term and (terms := self._terms.get(aspect.polarity)) is not None:
                    terms[aspect.term.lower()] += 1
                    if len(terms) > 2 * _TERMS_KEPT:  # the rare ones never reach the summary
                        self._terms[aspect.polarity] = Counter(dict(terms.most_common(_TERMS_KEPT)))
            yield record

    def totals(self, seconds: float) -> str:
        texts, aspects = counted(self._texts.total(), "text"), counted(self._polarities.total(), "aspect")
        empty, foreign = self._texts["empty"], self._texts["not English"]
        return f"{texts} ({empty:,} empty, {foreign:,} not English) and {aspects} in {seconds:.1f} s."

    def findings(self) -> list[str]:
        tallies = {
            "Predicted": self._predictions.most_common(),
            "Polarity": self._polarities.most_common(),
            "Intent": self._intents.most_common(),
            "Most praised": self._terms["positive"].most_common(5),
            "Most criticised": self._terms["negative"].most_common(5),
        }
        return [
            f"{title + ':':<17}" + ", ".join(f"{name} {count:,}" for name, count in tally)
            for title, tally in tallies.items()
            if tally and tally[0][0] is not None
        ]
