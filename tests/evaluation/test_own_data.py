"""From a file of reviews to a sheet, through a person's edits, and back."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

import tasci
from tasci.corpus import read_corpus

EXAMPLE = Path(__file__).parents[2] / "examples/reviews.csv"
TEXTS = [
    "Lovely staff, but the room was filthy.",
    "=The pizza was cold.",
    "We came on a Tuesday. The delivery was fast.",
    "La habitación estaba muy sucia y el personal fue antipático.",
    "",
]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet"])
def test_unchanged_output_reads_back_as_the_models_own_labels(command, analyzer, tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    command("analyze", EXAMPLE, "-o", output)
    evaluation = tasci.evaluate(output, analyzer)
    assert (len(evaluation.scores), evaluation.errors) == (7, [])
    assert evaluation.scores["triplet"].f1 == evaluation.scores["category_polarity"].f1 == 100


def test_a_corrected_term_is_found_despite_its_stale_offsets(command, tmp_path):
    command("analyze", "--text", "Nice room. Sadly the room key broke.", "-o", tmp_path / "out.csv")
    rows = rows_of(tmp_path / "out.csv")
    rows[-1] |= {"term": "the room", "polarity": "neutral"}
    last = read_corpus(save(rows, tmp_path / "out.csv")).sentences[-1]
    assert [(a.span, a.polarity) for a in last.aspects] == [((6, 14), "neutral")]


@pytest.fixture
def sheet(analyzer, tmp_path):
    """The sample's rows by term, all ticked, and a way to score them."""
    assert tasci.sample(TEXTS, tmp_path / "sample.csv", model=analyzer) == 4
    rows = {row["term"]: row | {"correct": "Yes"} for row in rows_of(tmp_path / "sample.csv")}
    assert rows.keys() == {"staff", "room", "pizza", "delivery", ""}
    return rows, lambda: tasci.evaluate(save(list(rows.values()), tmp_path / "checked.csv"), analyzer)


def test_a_sheet_that_is_all_ticked_is_all_right_but_not_certainly(sheet):
    evaluation = sheet[1]()
    checked = evaluation.scores["checked"]
    assert (checked.accuracy, checked.support, evaluation.errors) == (100, 5, [])
    assert checked.accuracy_interval[0] < 70


def test_corrections_count_against_the_model_and_become_labels(sheet):
    rows, evaluate = sheet
    rows["pizza"] |= {"correct": "", "polarity": "neutral"}
    rows["room"] |= {"correct": "no", "intent": "warn"}
    rows["staff"]["text"] += "!"
    rows[""]["correct"] = ""
    rows["added"] = rows[""] | {"term": "Tuesday", "polarity": "neutral", "original": "", "row": ""}
    evaluation = evaluate()
    assert evaluation.scores["checked"].accuracy == 40
    found = {(error.kind, error.term, error.labelled) for error in evaluation.errors}
    assert found >= {("polarity", "pizza", "neutral"), ("intent", None, "warn"), ("missed term", "Tuesday", None)}


def test_a_deleted_row_was_wrong_and_an_unread_row_is_no_evidence(sheet):
    rows, evaluate = sheet
    del rows["room"]
    rows["pizza"]["correct"], rows["delivery"]["correct"] = "", "no"
    evaluation = evaluate()
    assert (evaluation.scores["checked"].accuracy, evaluation.scores["checked"].support) == (50, 4)
    assert (evaluation.sentences, [error[:2] for error in evaluation.errors]) == (2, [("extra term", "room")])


@pytest.mark.parametrize(("mark", "message"), [("", "no row marked as right"), ("x", "line 2: `correct` must be yes")])
def test_a_sheet_with_no_clear_ticks_is_refused(sheet, mark, message):
    rows, evaluate = sheet
    for row in rows.values():
        row["correct"] = mark
    with pytest.raises(tasci.InputError, match=message):
        evaluate()


def test_every_sentence_is_equally_likely_to_be_drawn(analyzer, tmp_path):
    drawn = Counter()
    for seed in range(120):
        tasci.sample(["Red. Blue. Green.", "Pink."], tmp_path / f"{seed}.csv", size=1, model=analyzer, seed=seed)
        drawn[rows_of(tmp_path / f"{seed}.csv")[0]["text"]] += 1
    assert len(drawn) == 4
    assert min(drawn.values()) > 18


def test_the_commands_draw_a_sample_and_score_it_but_never_overwrite_it(command, tmp_path):
    path = tmp_path / "sample.csv"
    command("sample", EXAMPLE, "-o", path, "-n", 6)
    rows = [row | {"correct": "✓"} for row in rows_of(path)]
    rows[0]["intent"] = "question" if rows[0]["intent"] != "question" else "warn"
    save(rows, path)
    assert "already exists" in command("sample", EXAMPLE, "-o", path, fails=True).stderr
    assert "is the input" in command("evaluate", path, "--errors", path, fails=True).stderr

    scores = json.loads(command("evaluate", path, "--json", "--errors", tmp_path / "errors.csv").stdout)
    assert scores["checked"]["accuracy"] == pytest.approx(100 * (1 - 1 / len(rows)), abs=0.01)
    assert scores["intent"]["accuracy"] == pytest.approx(500 / 6, abs=0.01)
    assert [(row["kind"], row["place"]) for row in rows_of(tmp_path / "errors.csv")] == [("intent", f"{path}, line 2")]
    shown = command("evaluate", path).stdout
    assert all(part in shown for part in ("Checked rows", "83.3 (", "Labelled \\ predicted"))


def test_names_that_the_model_lacks_are_not_scored_as_errors(analyzer, tmp_path):
    (tmp_path / "a.csv").write_text("text,term,polarity,category\nThe soup was cold.,soup,negative,FOOD\n")
    evaluation = tasci.evaluate(tmp_path / "a.csv", analyzer)
    assert list(evaluation.scores) == ["term", "term_polarity", "polarity"]
    assert "FOOD" in evaluation.notes[0]
