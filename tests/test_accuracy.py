"""The packaged model against floors a little under its scores, which differ slightly between processors."""

import json
import re

import tasci
from tasci.evaluation.scoring import main_figures

FLOORS = {"term": 78, "term_polarity": 73, "category_polarity": 69, "triplet": 60, "intent": 76}
MUST_HOLD = re.compile("offsets|empty text|long text|accents|html|word fragments")


def test_scores_on_the_feedback_test_set(analyzer, data):
    scores = main_figures(tasci.evaluate(data / "feedback/test.jsonl.gz", analyzer).scores)
    assert {name: scores[name] for name, floor in FLOORS.items() if scores[name] < floor} == {}


def holds(case, analysis):
    def is_found(wanted):
        start, end = list(re.finditer(re.escape(wanted["term"]), case["text"]))[wanted["occurrence"]].span()
        named = (aspect for aspect in analysis.aspects if aspect.term)
        return any(a.start <= start and end <= a.end and a.polarity == wanted["polarity"] for a in named)

    return (
        all(map(is_found, case["expect"]))
        and not any(aspect.term in case["forbid"] for aspect in analysis.aspects)
        and case["intents"] in ([], [sentence.intent for sentence in analysis.sentences])
        and not (case["kind"] in ("empty text", "no aspect") and analysis.aspects)
    )


def test_the_cases_that_trip_other_tools(analyzer, data):
    cases = [json.loads(line) for line in (data.parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()]
    failed = [case["kind"] for case in cases if not holds(case, analyzer.analyze(case["text"]))]
    assert len(failed) <= 0.05 * len(cases), failed
    assert not list(filter(MUST_HOLD.search, failed))
