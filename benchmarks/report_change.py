"""How often the report flags a change in real reviews: under shuffled dates, and with a doubling planted in them."""

import argparse
import datetime
from pathlib import Path
from typing import Any

import numpy as np

import tasci
from tasci.tables.reading import open_table
from tasci.tables.records import Job
from tasci.tables.text_columns import choose_text_columns

DATED = {
    "amazon-alexa.tsv": "date",
    "amazon-perfume.xlsx": "review_date",
    "google-play-uber.csv": "at",
    "trustpilot-vodafone.csv": "Date",
    "zomato-restaurants.csv": "Time",
}
RUNS = 100
POOL = 5_000
SHARES = (0.075, 0.05)  # of all the reviews: the first doubles from 5% to 10%
Record = dict[str, Any]


def analysed(path: Path, analyzer: tasci.Analyzer) -> list[Record]:
    with open_table(path) as table:
        job = Job(table, choose_text_columns(table, ()).taken)
        return [record.to_dict() for record in job.run(analyzer.analyze_many)]


def flagged(records: list[Record], analyzer: tasci.Analyzer) -> set[tuple[str, str]]:
    rows = tasci.report(records, model=analyzer).changes.select("theme", "verdict").rows()
    return {row for row in rows if row[1] != "within chance"}


def false_alarms(records: list[Record], column: str, analyzer: tasci.Analyzer) -> int:
    alarms, dates = 0, [record["fields"][column] for record in records]
    for seed in range(RUNS):
        order = np.random.default_rng(seed).permutation(len(dates))
        shuffled = [r | {"fields": r["fields"] | {column: dates[n]}} for r, n in zip(records, order, strict=True)]
        alarms += bool(flagged(shuffled, analyzer))
    return alarms


def doublings_found(records: list[Record], share: float, analyzer: tasci.Analyzer) -> tuple[str, float, int]:
    """The theme nearest to a share gets two thirds of its reviews in the second half of a year."""
    drawn = np.random.default_rng(0).choice(len(records), POOL, replace=False)
    pool = [records[n] | {"row": row, "column": "review", "fields": {}} for row, n in enumerate(drawn)]
    result = tasci.report(pool, model=analyzer)
    theme, reviews = min(result.themes.select("theme", "reviews").rows(), key=lambda row: abs(row[1] - share * POOL))
    has_theme = np.isin(np.arange(POOL), result.mentions.filter(theme=theme)["row"])
    found = 0
    for seed in range(RUNS):
        rng = np.random.default_rng(seed)
        days = rng.integers(182, size=POOL) + 182 * (rng.random(POOL) < np.where(has_theme, 2 / 3, 1 / 2))
        dates = (datetime.date(2025, 1, 1) + datetime.timedelta(day) for day in days.tolist())
        dated = [record | {"fields": {"date": str(date)}} for record, date in zip(pool, dates, strict=True)]
        found += (theme, "rose") in flagged(dated, analyzer)
    return theme, reviews / POOL, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    exports, analyzer, everything = parser.parse_args().data / "exports", tasci.load(), []
    for name, column in DATED.items():
        everything += (records := analysed(exports / name, analyzer))
        print(f"{name}: {false_alarms(records, column, analyzer)} of {RUNS} shuffles flag a change", flush=True)
    for wanted in SHARES:
        theme, share, found = doublings_found([record for record in everything if record["aspects"]], wanted, analyzer)
        print(f"A doubling of {theme!r}, in {share:.1%} of {POOL:,} reviews, is found in {found} of {RUNS} runs")


if __name__ == "__main__":
    main()
