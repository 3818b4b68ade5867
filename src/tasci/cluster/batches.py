"""What a worker does with an Arrow batch."""

from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from tasci.engine.analyzer import Analyzer, load
from tasci.model.folder import identity
from tasci.tables.frames import LABEL_COLUMNS, analyze_frame

Model = str | PathLike[str] | None


@dataclass(frozen=True)
class BatchAnalyzer:
    """Maps an Arrow table or record batch to one with a row for each aspect.

    Only these settings travel to a worker. Its process loads the model at the first batch, and keeps it.
    """

    column: str
    model: Model = None
    threads: int = 1

    def __call__(self, batch: Any) -> Any:
        analyzer = _loaded(for_workers(self.model), identity(self.model), self.threads)
        return analyze_frame(batch, self.column, analyzer.analyze_many, LABEL_COLUMNS)


def for_workers(model: Model) -> str | None:
    """Workers start in folders of their own."""
    return None if model is None else str(Path(model).absolute())


@lru_cache(maxsize=2)
def _loaded(model: str | None, _identity: str, threads: int) -> Analyzer:
    """The identity is in the key because a worker outlives a model that is trained anew under the same name."""
    return load(model, threads=threads)
