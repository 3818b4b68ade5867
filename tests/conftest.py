import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import tasci

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return tasci.load()


@pytest.fixture(scope="session")
def command():
    """Runs `tasci` in a process of its own, and checks that it ends as expected."""

    def run(*arguments, fails=False):
        result = subprocess.run([sys.executable, "-m", "tasci", *map(str, arguments)], capture_output=True, text=True)
        assert (result.returncode, "Traceback" in result.stderr) == (int(fails), False), result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def data():
    """The corpora, which are not in the repository."""
    folder = Path(os.environ.get("TASCI_DATA", "../shared/data"))
    if not folder.is_dir():
        pytest.skip("set TASCI_DATA to the folder of corpora")
    return folder.resolve()


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("TASCI_BROWSER") or next(
        filter(None, map(shutil.which, ["chromium", "google-chrome"])), None
    )
    if not program:
        pytest.skip("install Chromium, or name a browser in TASCI_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
