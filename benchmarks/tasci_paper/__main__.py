"""Reproduce the TASCI paper's table, and write it to TABLES.md.

DATA holds `aspects/`, `feedback/` and `lexicons/`. A run whose scores are in `scores/` with the same settings
is skipped, and a killed one goes on from its checkpoint.
"""

import argparse
import json
import logging
import shutil
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import tasci
from benchmarks.tasci_paper import runs
from benchmarks.tasci_paper.experiment import TESTS, Experiments
from benchmarks.tasci_paper.tables import tables
from tasci.corpus import read_corpus
from tasci.evaluation.evaluate import evaluate_sentences, scores_to_dict
from tasci.evaluation.scoring import Score
from tasci.model.folder import PACKAGED_MODEL
from tasci.tables.writing import replacing

HERE = Path(__file__).parent
WORK = Path("build/tasci-paper")
Measure = Callable[[], Mapping[str, Mapping[str, Score]]]


def packaged_scores(data: Path) -> dict[str, dict[str, Score]]:
    """The int8 model as it ships, through the public interface."""
    analyzer = tasci.load()
    names = (*TESTS, "arts-rest14", "arts-lap14", "aste-rest14", "aste-lap14", "aste-rest15", "aste-rest16")
    scores = {name: tasci.evaluate(data / f"aspects/{name}/test.jsonl.gz", analyzer).scores for name in names}
    feedback = read_corpus(data / "feedback/test.jsonl.gz").sentences
    alone = [replace(sentence, previous=None) for sentence in feedback]
    return scores | {
        "feedback": evaluate_sentences(analyzer, feedback).scores,
        "feedback-alone": evaluate_sentences(analyzer, alone).scores,
    }


def recorded(folder: Path, name: str, settings: Any, measure: Measure) -> dict[str, Any]:
    """A run's scores by corpus, measured now only if they are not on record."""
    path, settings = folder / f"{name}.json", json.loads(json.dumps(settings))
    if not (path.exists() and json.loads(path.read_bytes())["settings"] == settings):
        logging.warning("Running %s", name)
        started = time.monotonic()
        scores = {corpus: scores_to_dict(measures) for corpus, measures in measure().items()}
        record = {"settings": settings, "seconds": round(time.monotonic() - started), "scores": scores}
        with replacing(path) as partial_file:
            partial_file.write_text(json.dumps(record) + "\n", encoding="utf-8")
        shutil.rmtree(WORK / name, ignore_errors=True)
    return json.loads(path.read_bytes())["scores"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--out", type=Path, default=HERE, help="a new folder here measures everything again")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("tasci").setLevel(logging.INFO)
    (folder := arguments.out / "scores").mkdir(parents=True, exist_ok=True)

    experiments = Experiments(arguments.data, WORK)
    results = {
        name: recorded(folder, name, asdict(run), partial(experiments.scores, name, run))
        for name, run in runs.ALL.items()
    }
    model = json.loads((PACKAGED_MODEL / "config.json").read_bytes())
    settings = {key: model[key] for key in ("checksums", "thresholds")}
    results["packaged"] = recorded(folder, "packaged", settings, partial(packaged_scores, arguments.data))
    (arguments.out / "TABLES.md").write_text(tables(results), encoding="utf-8")
    print(f"Wrote {arguments.out / 'TABLES.md'}")


if __name__ == "__main__":
    main()
