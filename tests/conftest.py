import os
from pathlib import Path

import pytest
from hypothesis import settings

import tasci

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return tasci.load()


@pytest.fixture(scope="session")
def data():
    """The corpora, which are not in the repository."""
    folder = Path(os.environ.get("TASCI_DATA", "../shared/data"))
    if not folder.is_dir():
        pytest.skip("set TASCI_DATA to the folder of corpora")
    return folder.resolve()
