"""Stopping, resuming and hostile sizes, through the command."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tasci import Analysis, Sentence
from tasci.runs.journal import Journal

COMMAND = [sys.executable, "-m", "tasci", "analyze"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and memory limits")


@contextmanager
def under_way(source, output):
    """A run that has saved more than there was."""

    def saved():
        return sum(file.stat().st_size for file in output.parent.glob(".tasci-*/journal"))

    enough = saved() + 1_000
    with subprocess.Popen([*COMMAND, source, "-o", output, "--threads", "1"], stderr=subprocess.PIPE) as process:
        while saved() < enough:
            assert process.poll() is None
            time.sleep(0.01)
        yield process


def test_a_killed_run_resumes_and_gives_the_librarys_results(command, texts, analyses, tmp_path):
    (source := tmp_path / "in.jsonl").write_text("".join(json.dumps({"review": text}) + "\n" for text in texts))
    (output := tmp_path / "out.jsonl").write_text("earlier")
    with under_way(source, output) as process:
        process.send_signal(signal.SIGSTOP)
        assert "Another run is writing" in command("analyze", source, "-o", output, fails=True).stderr
        process.kill()
    with under_way(source, output) as process:
        process.terminate()
        assert b"The same command will go on" in process.stderr.read()
    assert output.read_text() == "earlier"

    assert "Resumed after" in command("analyze", source, "-o", output).stderr
    assert list(map(json.loads, output.read_text().splitlines())) == [
        {"row": row, "column": "review", **analysis.to_dict(), "fields": {}} for row, analysis in enumerate(analyses)
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


TEXTS = st.lists(st.sampled_from(["", "a", "b\n", "\ud83d"]), max_size=6)


@given(TEXTS, TEXTS, TEXTS, st.integers(0, 600), st.sampled_from([b"", b"\0\0\n"]), st.sampled_from(["old", "new"]))
def test_a_journal_cut_anywhere_or_of_another_run_changes_no_result(
    tmp_path_factory, shared, before, after, cut, rubbish, maker
):
    def model(name):
        return lambda texts: (Analysis(text, True, [Sentence(0, len(text), name, 1.0)]) for text in texts)

    path = tmp_path_factory.mktemp("run") / "journal"
    list(Journal(path, "old").run(model("old"), shared + before))
    path.write_bytes(path.read_bytes()[:cut] + rubbish)
    for _ in range(2):
        journal = Journal(path, maker)
        assert list(journal.run(model(maker), shared + after)) == list(model(maker)(shared + after))
    assert journal.reused == len(shared + after)


def capped(source):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))

    options = {"capture_output": True, "text": True, "preexec_fn": cap, "env": os.environ | {"OMP_NUM_THREADS": "2"}}
    return subprocess.run([*COMMAND, source, "--threads", "2"], **options)


def test_odd_texts_get_their_results_within_two_gigabytes(analyzer, tmp_path):
    texts = ["Great \ud83d screen", "Bad\0 battery\0", "a" * 2**20, "好" * 2**20, "ab-" * 2**18]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"review": text}) + "\n" for text in texts))
    results = map(json.loads, capped(tmp_path / "in.jsonl").stdout.splitlines())
    assert [result["aspects"] for result in results] == [analyzer.analyze(text).to_dict()["aspects"] for text in texts]


def workbook(path, cells):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for place, value in cells.items():
            sheet.write(place, value)
    return path


def test_files_that_inflate_are_refused_within_two_gigabytes(tmp_path):
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(b"a" * 2**22) * 256)
    with zipfile.ZipFile(workbook(tmp_path / "in.xlsx", {"A1": "review"}), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 120_000_000)
    workbook(tmp_path / "shared.xlsx", {f"A{row}": "Good food. " * 2_900 for row in range(1, 5_000)})
    for name in ("in.csv.gz", "in.xlsx", "shared.xlsx"):
        assert "times its size" in capped(tmp_path / name).stderr
    (tmp_path / "wide.csv.gz").write_bytes(gzip.compress(b"review" + b"," * 9_000_000))
    assert "9,000,001 columns" in capped(tmp_path / "wide.csv.gz").stderr


def test_a_stray_cell_in_the_far_corner_of_a_worksheet(tmp_path):
    result = capped(workbook(tmp_path / "in.xlsx", {"A1": "review", "A2": "Good food", "CA1048576": "x"}))
    assert (result.returncode, "CA1048576" in result.stderr) == (1, True)


def test_only_the_worksheets_that_are_read_count_towards_the_limit(command, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        lookup, reviews = book.add_worksheet("Lookup"), book.add_worksheet("Reviews")
        lookup.write("A1", "x")
        lookup.write("CA1048576", "x")
        reviews.write_column("A1", ["review", "Good food"])
    assert "'Lookup'" in command("analyze", tmp_path / "in.xlsx", fails=True).stderr
    assert "food" in command("analyze", tmp_path / "in.xlsx", "--sheet", "Reviews").stdout
