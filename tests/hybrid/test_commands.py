import csv
import json
import subprocess
import sys

import pytest

from tasci import hybrid
from tasci.corpus import read_corpus
from tasci.tables.reading import open_table

# Runs the command, and fails it on any unpickling or use of the network.
GUARDED = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        raise SystemExit(event)
sys.addaudithook(refuse)
from tasci.cli import main
main()
"""


@pytest.fixture(autouse=True)
def _lexicon_in_the_environment(lexicon, monkeypatch):
    monkeypatch.setenv("TASCI_SENTIWORDNET", str(lexicon))


@pytest.fixture
def table(reviews, tmp_path):
    with (path := tmp_path / "reviews.csv").open("w", newline="") as file:
        rows = [(text, label, "=x") for text, label in zip(*reviews, strict=True)]
        csv.writer(file).writerows([("review", "kind", "evidence"), *rows, ("", "praise", "")])
    return path


def test_aspects(command, table, reviews):
    found = json.loads(command("hybrid", "aspects", table, "--json").stdout)
    assert found == [aspect.to_dict() for aspect in hybrid.find_aspects(reviews[0])]
    assert {"term": "reception desk", "support": 0.1667, "confidence": 1.0}.items() <= next(
        aspect for aspect in found if " " in aspect["term"]
    ).items()
    assert "reception desk" in command("hybrid", "aspects", table).stdout


def test_no_frequent_aspect_is_said(command, table):
    result = command("hybrid", "aspects", table, "--json", "--min-support", "0.9")
    assert (json.loads(result.stdout), "No frequent aspect in 91 texts" in result.stderr) == ([], True)


def test_analyze_gives_the_librarys_results_for_every_row(command, table, reviews):
    records = list(map(json.loads, command("hybrid", "analyze", table).stdout.splitlines()))
    texts = [*reviews[0], ""]
    expected = [analysis.to_dict() for analysis in hybrid.HybridAnalyzer().fit(texts).analyze_many(texts)]
    assert [{key: record[key] for key in expected[0]} for record in records] == expected
    assert [record["row"] for record in records] == list(range(91))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_flat_output_has_the_evidence(command, table, tmp_path, suffix):
    command("hybrid", "analyze", table, "-o", tmp_path / f"out.{suffix}")
    with open_table(tmp_path / f"out.{suffix}") as saved:
        rows = [dict(zip([column.name for column in saved.columns], row, strict=True)) for row in saved.rows()]
    row = next(row for row in rows if row["term"] == "room" and row["opinions"] == "dirty")
    assert (row["evidence"], float(row["evidence_score"])) == ("explicit: dirty -0.62 by nsubj", -0.625)
    assert row["evidence_2"] == "=x"


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_the_output_can_be_corrected_and_read_as_labels(command, tmp_path, suffix):
    (tmp_path / "in.txt").write_text("I bought a phone. It is great.\nLovely design. Terrible!\n")
    command("hybrid", "analyze", tmp_path / "in.txt", "-o", tmp_path / f"out.{suffix}")
    first = read_corpus(tmp_path / f"out.{suffix}").sentences[0]
    assert [(aspect.span, aspect.polarity, aspect.opinions) for aspect in first.aspects] == [((11, 16), "positive", ())]


def test_train_then_use_the_model_without_pickle_network_or_lexicon(command, table, tmp_path, monkeypatch):
    trained = command("hybrid", "train", table, "--label-column", "kind", "-o", tmp_path / "model")
    assert "Rows left out without a text or a label: 1." in trained.stderr
    monkeypatch.delenv("TASCI_SENTIWORDNET")
    arguments = ["hybrid", "analyze", "--text", "The pool was filthy.", "--model", tmp_path / "model"]
    result = json.loads(subprocess.check_output([sys.executable, "-c", GUARDED, *arguments]))
    assert (result["prediction"]["label"], result["aspects"][0]["evidence"]["kind"]) == ("complaint", "explicit")
    scored = command("hybrid", "evaluate", table, "--label-column", "kind", "--model", tmp_path / "model", "--json")
    assert json.loads(scored.stdout)["accuracy"] == 100
    assert "already exists" in command("hybrid", "train", table, "-o", tmp_path / "model", fails=True).stderr


def test_evaluate(command, table):
    arguments = "hybrid", "evaluate", table, "--label-column", "kind", "--keep", "praise", "--keep", "question"
    scores = json.loads(command(*arguments, "--json").stdout)
    assert min(scores["accuracy"], scores["macro_f1"], scores["weighted_f1"]) > 90
    assert (scores["folds"], scores["majority"], list(scores["classes"])) == (5, 50, ["praise", "question"])
    assert min(scores["classes"]["praise"]["precision"], scores["classes"]["praise"]["recall"]) > 90
    assert "Weighted F1" in command(*arguments, "--paper").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--label-column: 'review', 'kind', 'evidence'"),
        (["--label-column", "kind", "--keep", "praise"], "at least two classes"),
        (["--label-column", "kind", "--keep", "prase"], "No row has the label 'prase'"),
        (["--label-column", "review", "--text-column", "review"], "both the text and the label"),
    ],
)
def test_a_slip_gets_a_message_and_no_folder(command, table, tmp_path, options, message):
    assert message in command("hybrid", "train", table, "-o", tmp_path / "model", *options, fails=True).stderr
    assert not (tmp_path / "model").exists()
