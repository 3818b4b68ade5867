"""Data frames, Ray and Spark against the library, in one run on the same cores. Start-up is left out."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import polars

import tasci
from benchmarks.local_clusters import local_ray, local_spark
from benchmarks.service import EXPORTS, library_seconds, reviews
from tasci.cluster import analyze_ray, analyze_spark

ROUNDS = 3


def compare(name: str, work: Callable[[], object], library: Callable[[], float], texts: Sequence[str]) -> None:
    """They take turns, since the machine's pace drifts."""
    pairs = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        work()
        pairs.append((time.perf_counter() - started, library()))
    own, share = statistics.median(own for own, _ in pairs), statistics.median(base / own for own, base in pairs)
    print(f"{name}: {len(texts) / own:.0f} reviews a second, {share:.0%} of the library's rate", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data, analyzer = parser.parse_args().data, tasci.load()
    texts = sorted({text for name in EXPORTS for text in reviews(data, name)}, key=lambda text: text[::-1])  # mixed
    frame, cores = polars.DataFrame({"review": texts}), analyzer.threads
    table = frame.to_arrow()

    def library() -> float:
        return library_seconds(analyzer, texts)

    sentences = sum(len(analysis.sentences) for analysis in analyzer.analyze_many(texts))
    print(f"{len(texts):,} reviews with {sentences:,} sentences, on {cores} cores")
    compare("pandas", lambda: analyzer.analyze_frame(frame.to_pandas(), "review"), library, texts)
    with local_ray(cores) as ray:
        on_ray = lambda: analyze_ray(ray.data.from_arrow(table), "review").materialize()  # noqa: E731
        on_ray()
        compare("Ray", on_ray, library, texts)
    with local_spark(cores) as spark:
        on_spark = analyze_spark(spark.createDataFrame(table).repartition(cores), "review").toArrow
        on_spark()
        compare("Spark", on_spark, library, texts)


if __name__ == "__main__":
    main()
