"""What `tasci report` adds to `tasci analyze`, and how large and quick its page is. Needs Chromium; Linux only."""

import argparse
import csv
import datetime
import random
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.command import run, write_reviews

LARGE = 100_000


def compare(source: Path, scratch: Path, rounds: int) -> None:
    """The two take turns, and each one's quickest round counts."""
    saved, page = scratch / "saved.jsonl", scratch / "report.html"
    pairs = [(run("analyze", source, "-o", saved), run("report", source, "-o", page)) for _ in range(rounds)]
    (analysis, _), (whole, megabytes) = map(min, zip(*pairs, strict=True))
    again, _ = run("report", saved, "-o", scratch / "again.html")
    drawn, opened = browse(page)
    print(
        f"{source.name:<26} analyze {analysis:.1f} s, report {whole:.1f} s ({whole / analysis - 1:+.0%}) and "
        f"{megabytes:.0f} MB, from saved {again:.1f} s; page {page.stat().st_size / 1e6:.1f} MB, "
        f"drawn after {drawn:.1f} s, first reviews after {opened:.1f} s",
        flush=True,
    )


def browse(path: Path) -> tuple[float, float]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_selector("body.drawn")
        drawn = time.perf_counter() - started
        page.locator("td.negative button").first.click()
        page.wait_for_selector("#reviews li")
        return drawn, time.perf_counter() - started


def write_large(data: Path, path: Path) -> None:
    """Real texts, with a random date, rating and product each."""
    write_reviews(data / "unlabelled", LARGE, path)
    with path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    pick = random.Random(0).randrange
    rows = [[text, str(datetime.date(2025, 1, 1) + datetime.timedelta(pick(365)))] for _, text in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["review", "date", "rating", "product"])
        writer.writerows([*row, pick(1, 6), f"product {pick(20)}"] for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for export in sorted((data / "exports").iterdir()):
            if export.suffix != ".md":
                compare(export, scratch, rounds=3)
        write_large(data, large := scratch / f"{LARGE}.csv")
        compare(large, scratch, rounds=1)


if __name__ == "__main__":
    main()
