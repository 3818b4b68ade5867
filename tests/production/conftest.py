import csv
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tasci.tables.frames import LABEL_COLUMNS
from tasci.tables.records import Record
from tasci.tables.writing.flat import OWN_COLUMNS, flat_rows

DATA = Path(os.environ.get("TASCI_DATA", "../shared/data"))


@pytest.fixture(scope="session")
def texts():
    """1,000 real reviews where the corpora are at hand, and else the invented ones."""
    source, column = DATA / "exports/google-play-uber.csv", "content"
    if not source.exists():
        source, column = Path(__file__).parents[2] / "examples/coffee-machines.csv", "review"
    with source.open(encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)][:1_000]


@pytest.fixture(scope="session")
def analyses(analyzer, texts):
    return list(analyzer.analyze_many(texts))


@pytest.fixture(scope="session")
def same_labels(analyses):
    """Checks rows of any order, each with its text's number as `id`, against the library's."""
    flat = flat_rows(Record(analysis, row) for row, analysis in enumerate(analyses))
    expected = [dict(zip(OWN_COLUMNS, cells, strict=True)) | {"id": cells[0]} for cells in flat]

    def check(rows):
        found, wanted = (
            sorted(([row[name] for name in ("id", *LABEL_COLUMNS)] for row in side), key=repr)
            for side in (rows, expected)
        )
        assert found == wanted

    return check


@pytest.fixture(scope="session")
def start_service():
    """Starts `tasci serve` on a free port, and gives a client that has the process as `server`."""

    @contextmanager
    def start(*options, **environment):
        command = [sys.executable, "-m", "tasci", "serve", "--port", "0", *map(str, options)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, env=os.environ | environment, **streams) as server:
            try:
                address = server.stdout.readline().removeprefix("Listening on ").strip()
                assert address.startswith("http://"), address
                with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                    client.server = server
                    client.get("/health").raise_for_status()
                    yield client
            finally:
                server.kill()

    return start


@pytest.fixture(scope="session")
def service(start_service):
    with start_service() as client:
        yield client
