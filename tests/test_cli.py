"""The installed command, in a process of its own."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parent.parent / "examples/reviews.csv"
COMMAND = [sys.executable, "-m", "tasci", "analyze"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs terminals and signals")


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def records(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def on_terminal(*arguments):
    import pty

    screen, terminal = pty.openpty()
    environment = {"TERM": "xterm", "PYTHONUTF8": "1"}
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        try:
            while block := os.read(screen, 65536):
                shown += block
        except OSError:  # Linux's way of saying that the terminal has closed
            pass
    os.close(screen)
    return shown.decode()


def test_a_pipe_gets_the_librarys_results_and_nothing_else(analyzer):
    result = run(EXAMPLE)
    with EXAMPLE.open(encoding="utf-8") as file:
        expected = [
            {"row": number, "column": "review", **analyzer.analyze(row.pop("review")).to_dict(), "fields": row}
            for number, row in enumerate(csv.DictReader(file))
        ]
    assert records(result) == expected
    assert "Text column: 'review'" in result.stderr
    assert "7 texts (1 empty, 1 not English)" in result.stderr


def test_one_text(analyzer):
    assert records(run("--text", "Great café")) == [analyzer.analyze("Great café").to_dict()]


def test_standard_input_with_several_columns():
    result = run("-", "--text-column", "b", "--text-column", "a", input="id,a,b\n01,Good,Bad\n02,,Slow\n")
    assert [(r["row"], r["column"], r["text"], r["fields"]) for r in records(result)] == [
        (0, "b", "Bad", {"id": "01"}),
        (0, "a", "Good", {"id": "01"}),
        (1, "b", "Slow", {"id": "02"}),
        (1, "a", "", {"id": "02"}),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv: No such file"),
        (["."], "Is a directory"),
        ([], "FILE"),
        (["in.csv", "--text-column", "opinion"], "no column 'opinion'"),
        (["in.csv", "--model", "."], "not a model folder"),
        (["in.csv", "--device", "cuda", "-o", "out.csv"], "onnxruntime-gpu"),
        (["in.csv", "--device", "gpu"], "'cpu' or 'cuda'"),
        (["in.csv", "--text-column", "opinion", "-o", "out.csv"], "no column 'opinion'"),
        (["in.csv", "-o", "link.csv"], "is the input"),
        (["-", "-o", "in.csv"], "is the input"),
        (["in.csv", "-o", "out.docx"], ".xlsx"),
        (["in.csv", "-o", "nowhere/out.csv"], "no folder"),
    ],
)
def test_a_mistake_gives_one_line_and_changes_nothing(tmp_path, arguments, message):
    source = shutil.copy(EXAMPLE, tmp_path / "in.csv")
    (tmp_path / "link.csv").hardlink_to(source)
    with source.open() as standard_input:
        result = run(*arguments, cwd=tmp_path, stdin=standard_input)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert source.read_bytes() == EXAMPLE.read_bytes()
    assert len(list(tmp_path.iterdir())) == 2


@posix_only
def test_a_terminal_gets_colour_progress_and_a_summary_but_no_escape_codes_from_the_text(tmp_path):
    (tmp_path / "in.csv").write_text("review\nThe [bold]food[/bold] was great.\nBad wifi \x1b]0;title\x07\n")
    shown = on_terminal(tmp_path / "in.csv")
    assert "\x1b[1;32m+ " in shown
    assert "\x1b]" not in shown
    plain = re.sub(r"\x1b\[[0-9;?]*\w", "", shown)
    for part in ("The [bold]food[/bold] was great.", "- wifi: Bad", "Analysing", "Most criticised: wifi 1"):
        assert part in plain


@pytest.fixture
def long_file(tmp_path):
    (tmp_path / "in.txt").write_text("".join(f"The soup at table {number} was cold.\n" for number in range(100_000)))
    return tmp_path / "in.txt"


def test_a_reader_that_stops_early_ends_the_run_quietly(long_file):
    with subprocess.Popen([*COMMAND, long_file], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["row"] == 0
        process.stdout.close()
        assert process.stderr.read() == b"Reading each line as one text.\n"
