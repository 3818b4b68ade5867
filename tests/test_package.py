"""The built wheel, away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROGRAM = """
import json, os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        raise RuntimeError(event)

sys.addaudithook(refuse)
sys.modules.update(dict.fromkeys(["torch", "transformers", "onnx"]))  # as in a plain install
import tasci, tasci.cli
results = tasci.load().analyze_many(["The screen is lovely.", "La pantalla es muy bonita."])
found = [[aspect.term for aspect in result.aspects] for result in results]
try:
    import tasci.training
except ImportError as error:
    print(json.dumps([tasci.__file__, found, os.environ["ORT_DISABLE_TELEMETRY"], str(error)]))
"""


def test_the_wheel_works_offline_and_without_pytorch(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment)
    location, found, telemetry_off, advice = json.loads(output)
    assert Path(location).is_relative_to(tmp_path)
    assert found == [["screen"], []]
    assert telemetry_off == "1"
    assert 'pip install ".[train]"' in advice
