"""Reproduce the MuLeHyABSC paper's tables, and write them to TABLES.md.

DATA holds `tweets/`, `feedback/` and `aspects/`.
"""

import argparse
from pathlib import Path

from benchmarks.hybrid_paper.experiment import Experiment
from benchmarks.hybrid_paper.rules import rule_rows
from benchmarks.hybrid_paper.tables import tables
from benchmarks.hybrid_paper.tweets import SETS, read_tweets
from tasci import hybrid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("TABLES.md"))
    arguments = parser.parse_args()

    two, three = {}, {}
    for name in SETS:
        everything = read_tweets(arguments.data, name, classes=3)
        documents = {document.text: document for document in hybrid.parse(everything.texts)}
        three[name] = Experiment(everything, documents).headline()
        experiment = Experiment(read_tweets(arguments.data, name, classes=2), documents)
        two[name] = experiment.headline()
        print(name, {system: round(scores.accuracy, 2) for system, scores in two[name].items()}, flush=True)
        two[name] |= experiment.ablations() | experiment.classifiers()
    arguments.out.write_text(tables(two, three, rule_rows(arguments.data)), encoding="utf-8")
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
