"""What the hybrid method costs beside its parse, and its commands' time and memory. Linux only."""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.command import report
from benchmarks.hybrid_paper.tweets import read_tweets
from tasci import hybrid
from tasci.hybrid.examples import Examples
from tasci.hybrid.parsing import shared_parser


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def commands(data: Path, tweets: Examples, scratch: Path) -> None:
    report("analyze, one sentence", "hybrid", "analyze", "--text", "The battery life is impressive.")
    for name in ("google-play-uber.csv", "zomato-restaurants.csv"):
        report(f"aspects, {name}", "hybrid", "aspects", data / "exports" / name)
        report(f"analyze, {name}", "hybrid", "analyze", data / "exports" / name, "-o", scratch / "out.csv")
    rows = list(zip(tweets.texts, tweets.labels, strict=True))
    # The number makes each copy a different text.
    tables = {
        "a tenth of TAS": rows[::10],
        "TAS": rows,
        "TAS ten times": [(f"{t} {n}", y) for n in range(10) for t, y in rows],
    }
    for name, table in tables.items():
        with (path := scratch / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *table])
        report(f"train, {name}", "hybrid", "train", path, "-o", scratch / name)
    report("train --paper, TAS", "hybrid", "train", scratch / "TAS.csv", "--paper", "-o", scratch / "paper")
    report("evaluate, TAS", "hybrid", "evaluate", scratch / "TAS.csv")
    report("analyze, TAS", "hybrid", "analyze", scratch / "TAS.csv")
    report("analyze --model, TAS", "hybrid", "analyze", scratch / "TAS.csv", "--model", scratch / "TAS")
    report("analyze, TAS ten times", "hybrid", "analyze", scratch / "TAS ten times.csv")


def library(tweets: Examples) -> None:
    texts, labels = tweets.texts, tweets.labels
    hybrid.train(texts[:200], labels[:200])  # loads the parser, the lexicon and the neural model
    parse = seconds(partial(shared_parser().parse, list(dict.fromkeys(texts))))
    print(f"{'the parse of TAS':<36} {parse:>7.1f} s")
    works: dict[str, Callable[[], object]] = {
        "find_aspects": partial(hybrid.find_aspects, texts),
        "fit and analyze_many": lambda: list(hybrid.HybridAnalyzer().fit(texts).analyze_many(texts)),
        "train, paper=True": partial(hybrid.train, texts, labels, paper=True),
        "train": partial(hybrid.train, texts, labels),
        "evaluate, paper=True": partial(hybrid.evaluate, texts, labels, paper=True),
        "evaluate": partial(hybrid.evaluate, texts, labels),
    }
    for name, work in works.items():
        whole = seconds(work)
        print(f"{name:<36} {whole:>7.1f} s   the rest is {whole / parse - 1:.2f} of the parse", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    tweets = read_tweets(data, "TAS", classes=3)
    with tempfile.TemporaryDirectory() as folder:
        commands(data, tweets, Path(folder))  # first, as a child's peak memory starts from its parent's
    library(tweets)


if __name__ == "__main__":
    main()
