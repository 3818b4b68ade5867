"""Reproduce the MuLeHyABSC paper's tables, and write them to TABLES.md or CLASSIFIERS.md.

DATA holds `tweets/`, `feedback/` and `aspects/`.
"""

import argparse
from pathlib import Path

from benchmarks.hybrid_paper.experiment import Experiment, Scores
from benchmarks.hybrid_paper.rules import rule_rows
from benchmarks.hybrid_paper.tables import classifier_tables, tables
from benchmarks.hybrid_paper.tweets import SETS, read_tweets
from tasci import hybrid


def main_tables(data: Path) -> str:
    two, three = {}, {}
    for name in SETS:
        everything = read_tweets(data, name, classes=3)
        documents = {document.text: document for document in hybrid.parse(everything.texts)}
        three[name] = Experiment(everything, documents).headline()
        experiment = Experiment(read_tweets(data, name, classes=2), documents)
        two[name] = experiment.headline() | experiment.ablations()
        print(name, "is done", flush=True)
    return tables(two, three, rule_rows(data))


def _classifier_scores(data: Path, name: str) -> Scores:
    tweets = read_tweets(data, name, classes=2)
    return Experiment(tweets, {document.text: document for document in hybrid.parse(tweets.texts)}).classifiers()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--classifiers", action="store_true", help="the slow tables, which use no neural model")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, metavar="FOLDER")
    arguments = parser.parse_args()
    if arguments.classifiers:
        path = arguments.out / "CLASSIFIERS.md"
        text = classifier_tables({name: _classifier_scores(arguments.data, name) for name in SETS})
    else:
        path, text = arguments.out / "TABLES.md", main_tables(arguments.data)
    path.write_text(text, encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
