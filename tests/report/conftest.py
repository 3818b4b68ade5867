import datetime
import re
from pathlib import Path

import pytest

import tasci
from tasci import Analysis, Aspect, Opinion, Sentence

MARKED = re.compile(r"(\w+)([-+=])(\w*):([^|]*)")


def labelled(*remarks, intent="inform", **fields):
    """A saved analysis, so that a test of the counting does not depend on the model.

    Each remark is a sentence such as `battery-quality:dies`: a term (`_` for a space, `it` for none), its polarity,
    its category and its opinion.
    """
    analysis = Analysis("")
    for number, remark in enumerate(remarks):
        term, sign, category, opinion = MARKED.fullmatch(remark).groups()
        start, term = len(analysis.text), term.replace("_", " ")
        analysis.text += f"{term} {opinion}. "
        place = (None, None, None) if term == "it" else (term, start, start + len(term))
        polarity = {"-": "negative", "+": "positive", "=": "neutral"}[sign]
        opinions = [Opinion(opinion, start + len(term) + 1, len(analysis.text) - 2)] if opinion else []
        analysis.aspects.append(Aspect(*place, number, category or "quality", polarity, 0.9, opinions))
        analysis.sentences.append(Sentence(start, len(analysis.text) - 1, intent, 0.9))
    # The reader takes one text to have one analysis, so the text says which it has.
    analysis.text += "~" * (1 + sum(map(ord, intent + "".join(remarks))) % 97)
    return analysis.to_dict() | {"fields": fields}


@pytest.fixture(scope="session")
def review():
    return labelled


@pytest.fixture(scope="session")
def report(analyzer):
    return lambda data, *output, **options: tasci.report(data, *output, model=analyzer, **options)


@pytest.fixture(scope="session")
def day():
    return lambda number: str(datetime.date(2025, 1, 1) + datetime.timedelta(int(number)))


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[2] / "examples/coffee-machines.csv"
