"""A plain install in a new environment, away from the checkout. It may get newer libraries than training can use."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TEXTS = ["The [SEP] crème brûlée was lovely 😍. The physiotherapist wasn’t.", "La pantalla es muy bonita."]
PROGRAM = """
import json, os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        raise RuntimeError(event)

sys.addaudithook(refuse)
import tasci
results = [analysis.to_dict() for analysis in tasci.load().analyze_many(json.load(sys.stdin))]
try:
    import tasci.training
except ImportError as error:
    print(json.dumps([tasci.__file__, results, os.environ["ORT_DISABLE_TELEMETRY"], str(error)]))
"""


def test_a_plain_install_gives_the_same_results_offline_and_without_pytorch(analyzer, tmp_path):
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", ROOT], check=True)
    options = {"cwd": tmp_path, "env": {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}}

    output = subprocess.check_output([programs / "python", "-c", PROGRAM], input=json.dumps(TEXTS).encode(), **options)
    location, results, telemetry_off, advice = json.loads(output)
    assert Path(location).is_relative_to(tmp_path)
    assert results == [analyzer.analyze(text).to_dict() for text in TEXTS]
    assert telemetry_off == "1"
    assert 'pip install ".[train]"' in advice

    source = ROOT / "examples/reviews.csv"
    for name in ("a.xlsx", "b.parquet", "c.jsonl"):  # each is the next one's input
        subprocess.run([programs / "tasci", "analyze", source, "-o", name], check=True, **options)
        source = tmp_path / name
    assert "water tank" in source.read_text()

    subprocess.run([programs / "tasci", "report", source, "-o", "r.html", "-o", "r.xlsx"], check=True, **options)
    assert "What to fix first" in (tmp_path / "r.html").read_text(encoding="utf-8")
    subprocess.run([programs / "tasci", "explain", TEXTS[0], "-o", "why.html"], check=True, **options)
    assert "physiotherapist" in (tmp_path / "why.html").read_text(encoding="utf-8")
    assert json.loads(subprocess.check_output([programs / "tasci", "evaluate", source, "--json"], **options))["term"]
    refused = subprocess.run([programs / "tasci", "train", source, "-o", "m"], capture_output=True, **options)
    assert refused.stderr.decode().strip() == f"Error: {advice}"
    refused = subprocess.run([programs / "tasci", "hybrid", "aspects", source], capture_output=True, **options)
    assert refused.stderr.decode().strip().endswith('run: pip install ".[hybrid]"')
