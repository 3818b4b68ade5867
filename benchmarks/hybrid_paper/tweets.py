"""The paper's five sets of tweets."""

from pathlib import Path
from typing import NamedTuple

from tasci.hybrid.examples import Examples
from tasci.tables.label_column import choose_text_and_label
from tasci.tables.reading import open_table
from tasci.tables.records import Job


class TweetSet(NamedTuple):
    file: str
    text_column: str
    label_column: str
    labels: tuple[str, str, str]  # negative, positive, neutral
    paper_best: float
    header_row: int = 1


_WORDS = ("negative", "positive", "neutral")
SETS = {
    "STC": TweetSet("full-corpus.csv", "TweetText", "Sentiment", _WORDS, 79.85),
    "TAS": TweetSet("Tweets.csv.gz", "text", "airline_sentiment", _WORDS, 84.29),
    "FGD": TweetSet("Sentiment.csv.gz", "text", "sentiment", _WORDS, 81.54),
    "ATC": TweetSet("Apple-Twitter-Sentiment-DFE.csv", "text", "sentiment", ("1", "5", "3"), 83.23),
    "STS": TweetSet("testdata.manual.2009.06.14.csv", "6", "1", ("0", "4", "2"), 86.19, header_row=0),
}


def read_tweets(data: Path, name: str, classes: int) -> Examples:
    tweets = SETS[name]
    with open_table(data / "tweets" / name / tweets.file, header_row=tweets.header_row) as table:
        text, label = choose_text_and_label(table, tweets.text_column, tweets.label_column)
        return Examples.of(Job(table, [text]).texts(), (row[label] for row in table.rows()), tweets.labels[:classes])
