"""What `tasci train` gains from 200 sentences of an unseen domain, what it forgets, and how long it takes."""

import argparse
import gzip
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tasci
from tasci.evaluation.scoring import main_figures

SENTENCES = 200
SCORED = 1_000


def figures(model: Path | None, domain: Path, feedback: Path) -> list[float]:
    analyzer = tasci.load(model)
    own, general = (main_figures(tasci.evaluate(path, analyzer).scores) for path in (domain, feedback))
    return [own["term_polarity"], *(general[name] for name in ("intent", "category", "triplet"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="choose settings on dev")
    parser.add_argument("--seed", type=int, default=0, help="draws the sentences")
    arguments, train_options = parser.parse_known_args()
    feedback = arguments.data / f"feedback/{arguments.split}.jsonl.gz"
    print("domain  seconds  term+polarity F1, then on feedback: intent macro-F1, category accuracy, triplet F1")
    for name in ("lap14", "sentfin"):
        with tempfile.TemporaryDirectory() as scratch:
            training, scored, model = (Path(scratch, file) for file in ("train.jsonl", "scored.jsonl", "model"))
            rows = gzip.decompress((arguments.data / f"aspects/{name}/train.jsonl.gz").read_bytes()).splitlines(True)
            rows = [row for row in rows if b'"overlaps"' not in row]
            # sentfin has no test split, so its last rows stand in, whatever the seed.
            random.Random(0).shuffle(rows)
            scored.write_bytes(b"".join(rows[-SCORED:] if arguments.split == "test" else rows[-2 * SCORED : -SCORED]))
            training.write_bytes(b"".join(random.Random(arguments.seed).sample(rows[: -2 * SCORED], SENTENCES)))
            if arguments.split == "test" and (test := arguments.data / f"aspects/{name}/test.jsonl.gz").exists():
                scored = test

            started = time.perf_counter()
            command = [sys.executable, "-m", "tasci", "train", str(training), "-o", str(model), *train_options]
            subprocess.run(command, check=True, capture_output=True)
            seconds = time.perf_counter() - started
            pairs = zip(figures(None, scored, feedback), figures(model, scored, feedback), strict=True)
            print(
                f"{name:<8}{seconds:>7.0f} ", *(f" {before:.1f} to {after:.1f}" for before, after in pairs), flush=True
            )


if __name__ == "__main__":
    main()
