"""Wall time and peak memory of `tasci analyze`: a cold start, the real exports, and large files. Linux only."""

import argparse
import csv
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path

# Longer reviews would add time but no memory.
LONGEST_REVIEW = 150


def run(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "tasci", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def report(name: str, *arguments: str | Path) -> None:
    seconds, megabytes = run(*arguments)
    print(f"{name:<36} {seconds:>7.1f} s {megabytes:>5.0f} MB", flush=True)


def write_reviews(unlabelled: Path, count: int, path: Path) -> None:
    texts = []
    for source in sorted(unlabelled.glob("*.jsonl.gz")):
        with gzip.open(source, "rt", encoding="utf-8") as lines:
            texts += [text for line in lines if len(text := json.loads(line)["text"]) <= LONGEST_REVIEW]
    texts.sort(key=lambda text: text[::-1])  # mixes the domains, the same way each time
    with path.open("w", encoding="utf-8", newline="") as file:
        # The number makes each text different.
        rows = ((number, f"{text} #{number}") for number, text in enumerate(islice(cycle(texts), count)))
        csv.writer(file).writerows(chain([("id", "review")], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    cold = statistics.median(run("analyze", "--text", "The battery life is impressive.")[0] for _ in range(5))
    print(f"{'one sentence, from a cold start':<36} {cold:>7.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for export in sorted((data / "exports").iterdir()):
            if export.suffix != ".md":
                report(export.name, "analyze", export, "-o", scratch / "out.csv")
        for count, suffixes in [(5_000, ("csv", "jsonl", "xlsx", "parquet")), (50_000, ("csv",))]:
            write_reviews(data / "unlabelled", count, scratch / "in.csv")
            for suffix in suffixes:
                report(f"{count:,} reviews to {suffix}", "analyze", scratch / "in.csv", "-o", scratch / f"out.{suffix}")


if __name__ == "__main__":
    main()
