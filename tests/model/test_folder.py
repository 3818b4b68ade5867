import json
import shutil
import subprocess

import pytest

import tasci
from tasci.model.folder import CARD, PACKAGED_MODEL, StoredModel

FORMAT_1 = "f311edc"  # a commit


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PACKAGED_MODEL, tmp_path / "model")


def test_the_packaged_model_is_small_has_a_card_and_names_no_local_path():
    assert sum(file.stat().st_size for file in PACKAGED_MODEL.iterdir()) <= 35_000_000
    assert "model-labelled" in (PACKAGED_MODEL / CARD).read_text(encoding="utf-8")
    assert b"site-packages" not in (PACKAGED_MODEL / "model.onnx").read_bytes()


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "lexicon.json", "config.json"])
@pytest.mark.parametrize("damage", ["cut", "deleted"])
def test_a_damaged_file_is_named(folder, name, damage):
    if damage == "cut":
        (folder / name).write_bytes((folder / name).read_bytes()[:500])
    else:
        (folder / name).unlink()
    with pytest.raises(tasci.ModelError, match=name):
        tasci.load(folder)


def test_one_changed_weight_is_noticed(folder):
    graph = bytearray((folder / "model.onnx").read_bytes())
    graph[len(graph) // 2] ^= 1
    (folder / "model.onnx").write_bytes(graph)
    with pytest.raises(tasci.ModelError, match="checksum"):
        tasci.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "format 99.*upgrade"),
        ({"labels": {"polarities": ["good", "bad"]}}, "polarity"),
        ({"thresholds": {"term": "high"}}, "config.json"),
    ],
)
def test_a_configuration_that_does_not_fit_is_refused(folder, change, message):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | change))
    with pytest.raises(tasci.ModelError, match=message):
        tasci.load(folder)


def test_a_folder_that_the_first_release_wrote_opens(tmp_path):
    archive = subprocess.run(["git", "archive", f"{FORMAT_1}:src/tasci/packaged_model"], capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    assert json.loads((tmp_path / "config.json").read_text())["format_version"] == 1
    aspects = tasci.load(tmp_path).analyze("Good soup. Bad tea.").aspects
    assert [(aspect.term, aspect.polarity) for aspect in aspects] == [("soup", "positive"), ("tea", "negative")]


def test_format_1_gives_the_results_of_the_current_format(analyzer, tmp_path):
    StoredModel.read(PACKAGED_MODEL).write(tmp_path)  # an empty folder will do
    config = json.loads((tmp_path / "config.json").read_text())
    del config["vector_width"]
    (tmp_path / "config.json").write_text(json.dumps(config | {"format_version": 1}))
    assert tasci.load(tmp_path).analyze("Good soup. Bad tea.") == analyzer.analyze("Good soup. Bad tea.")


def test_an_existing_folder_is_never_overwritten(folder):
    with pytest.raises(tasci.OutputError, match="already exists"):
        StoredModel.read(folder).write(folder)
