"""Wall time and peak memory of `tasci explain`, `sample` and `evaluate`, on small and large inputs. Linux only."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.command import report, write_reviews

REVIEW = "The staff were friendly, but our room was filthy and far too small for the price. "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for text in (REVIEW, REVIEW * 120):
            report(f"explain {len(text):,} characters", "explain", text, "-o", scratch / "why.html")
        for count in (2_000, 200_000):
            write_reviews(data / "unlabelled", count, scratch / "in.csv")
            report(f"sample {count:,} reviews", "sample", scratch / "in.csv", "-o", scratch / f"{count}.xlsx")
        for corpus in ("feedback/test", "aspects/sentfin/train"):
            report(f"evaluate {corpus}", "evaluate", data / f"{corpus}.jsonl.gz")


if __name__ == "__main__":
    main()
