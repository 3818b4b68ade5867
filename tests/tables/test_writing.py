import csv
import datetime
import json
import zipfile

import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasci import Analysis, Aspect, Opinion, OutputError, Sentence
from tasci.tables.formulas import guard, unguard
from tasci.tables.reading import open_table
from tasci.tables.records import Job
from tasci.tables.table import Table, as_text
from tasci.tables.writing import workbook, write_file

FLAT = ["out.csv", "out.tsv", "out.xlsx", "out.parquet"]


def two_aspects_for_bad(texts):
    for text in texts:
        aspects = [
            Aspect("a", 0, 1, 0, "price", "negative", 0.5, [Opinion("b", 1, 2), Opinion("c", 2, 3)]),
            Aspect(None, None, None, 0, "overall", "negative", 0.75),
        ]
        sentences = [Sentence(0, 1, "inform", 0.5), Sentence(1, 3, "churn", 0.25)]
        yield Analysis(text, True, sentences if text else [], aspects if text.startswith("bad") else [])


def write(path, names, rows, analyze=two_aspects_for_bad):
    job = Job(Table.scan(names, lambda: iter(rows)), [0])
    write_file(job.run(analyze), job, path)
    return path


def read_back(path):
    with open_table(path) as table:
        names = [column.name for column in table.columns]
        return [dict(zip(names, map(as_text, row), strict=True)) for row in table.rows()]


@pytest.mark.parametrize("name", FLAT)
def test_every_row_appears_in_order_with_its_other_columns(tmp_path, name):
    rows = [["bad", "007", "x"], ["", "008", "y"], ["leaving", "009", "z"], ["bad", "007", "x"]]
    result = read_back(write(tmp_path / name, ["review", "id", "term"], rows))
    assert [(r["row"], r["text"], r["intent"], r["term"], r["opinions"], r["id"], r["term_2"]) for r in result] == [
        ("0", "bad", "inform", "a", "b; c", "007", "x"),
        ("0", "bad", "inform", "", "", "007", "x"),
        ("1", "", "", "", "", "008", "y"),
        ("2", "leaving", "churn", "", "", "009", "z"),
        ("3", "bad", "inform", "a", "b; c", "007", "x"),
        ("3", "bad", "inform", "", "", "007", "x"),
    ]


@pytest.mark.parametrize("name", FLAT)
def test_awkward_cells_come_back_unchanged(tmp_path, name):
    cells = ["=1+1", "'=1+1", "+44 20", "-5", "@a", "{=A1}", "https://example.org", "a\r\nb", "<r>a & b</r>", "_x0041_"]
    result = read_back(write(tmp_path / name, ["review", "=note"], [[cell, cell] for cell in cells]))
    assert [row["text"] for row in result] == [row["=note"] for row in result] == cells


def test_formulas_stay_text(tmp_path):
    rows = [["=cmd|a", "-1+1"], ["\t=1", "-2.5"]]
    with write(tmp_path / "out.csv", ["review", "@n"], rows).open(encoding="utf-8-sig", newline="") as file:
        assert [(row["text"], row["'@n"]) for row in csv.DictReader(file)] == [("'=cmd|a", "'-1+1"), ("'\t=1", "-2.5")]
    with zipfile.ZipFile(write(tmp_path / "out.xlsx", ["review", "@n"], rows)) as archive:
        assert b"<f" not in archive.read("xl/worksheets/sheet1.xml")


@given(st.text("'=+-@ \t1a", max_size=5))
def test_the_formula_guard_is_reversible(cell):
    assert unguard(guard(cell)) == cell
    assert not guard(cell).startswith(("=", "@", "\t"))


@pytest.mark.parametrize("name", [*FLAT, "out.jsonl"])
def test_values_that_formats_cannot_hold_do_not_stop_a_run(tmp_path, name):
    rows = [["half \ud83d", float("nan"), 10**30, {"a": [1]}], ["", float("inf"), 1, "b"]]
    assert len(read_back(write(tmp_path / name, ["review", "x", "big", "mixed"], rows))) == 2


@pytest.mark.parametrize("name", FLAT)
def test_a_table_without_rows_keeps_its_headings(tmp_path, name):
    with open_table(write(tmp_path / name, ["review", "id"], [])) as table:
        assert (table.row_count, table.columns[-1].name) == (0, "id")


def test_json_lines_are_strict_json(tmp_path):
    path = write(tmp_path / "o.jsonl", ["review", "x", "text"], [["a\u2028", float("nan"), datetime.date(2026, 1, 2)]])
    (line,) = path.read_text().splitlines()
    record = json.loads(line)
    assert (record["row"], record["column"], record["text"]) == (0, "review", "a\u2028")
    assert record["fields"] == {"x": None, "text": "2026-01-02"}


def test_parquet_columns_keep_their_types(tmp_path):
    frame = polars.DataFrame(
        {"review": ["a", None], "n": [1, None], "tags": [["x"], []], "at": [datetime.datetime(2026, 1, 2, 3)] * 2}
    ).with_columns(polars.col("n").cast(polars.Int8), polars.col("at").dt.replace_time_zone("Europe/Paris"))
    frame.write_parquet(tmp_path / "in.parquet")
    with open_table(tmp_path / "in.parquet") as table:
        job = Job(table, [0])
        write_file(job.run(two_aspects_for_bad), job, tmp_path / "out.parquet")
    result = polars.read_parquet(tmp_path / "out.parquet").select("n", "tags", "at")
    assert (result.schema, result.rows()) == (frame.drop("review").schema, frame.drop("review").rows())


def test_parquet_keeps_order_across_its_parts(tmp_path):
    path = write(tmp_path / "out.parquet", ["review"], [[""]] * 45_000)
    assert polars.read_parquet(path)["row"].to_list() == list(range(45_000))


def test_a_very_long_text_is_not_repeated_for_each_aspect(tmp_path):
    result = read_back(write(tmp_path / "out.csv", ["review"], [["bad" * 20_000]]))
    assert [len(row["text"]) for row in result] == [60_000, 0]


@pytest.mark.parametrize("rows", [[["x" * 32_768]], [["😀" * 17_000]], [["bad"]] * 3])
def test_what_would_overflow_xlsx_is_refused(tmp_path, monkeypatch, rows):
    monkeypatch.setattr(workbook, "MAX_ROWS", 5)
    with pytest.raises(OutputError, match="more than xlsx"):
        write(tmp_path / "out.xlsx", ["review"], rows)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [*FLAT, "out.jsonl"])
def test_a_failed_run_leaves_the_old_file_and_nothing_else(tmp_path, name):
    def fail_midway(texts):
        yield next(two_aspects_for_bad(texts))
        raise KeyboardInterrupt

    (tmp_path / name).write_text("earlier results")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / name, ["review"], [["a"], ["b"]], fail_midway)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier results"]


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "out.csv").touch(0o600)
    assert write(tmp_path / "out.csv", ["review"], [["a"]]).stat().st_mode & 0o777 == 0o600
