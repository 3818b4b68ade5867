"""Spark."""

from collections.abc import Iterator
from typing import Any

from tasci.cluster.batches import BatchAnalyzer, Model, for_workers
from tasci.tables.frames import LABEL_COLUMNS, place_of, renamed
from tasci.tables.writing.flat import OWN_COLUMNS


def analyze_spark(frame: Any, column: str, *, model: Model = None) -> Any:
    """A lazy Spark `DataFrame` with a row for each aspect. A task uses `spark.task.cpus` cores."""
    from pyspark.sql import types

    # Spark takes a dot in a name for a path, so the columns go through under their numbers.
    numbered = frame.toDF(*(f"c{place}" for place in range(len(frame.columns))))
    column, model = numbered.columns[place_of(column, frame.columns)], for_workers(model)
    kinds = {int: types.LongType(), float: types.DoubleType(), bool: types.BooleanType(), str: types.StringType()}
    fields = [(field.name, field.dataType) for field in numbered.schema]
    fields += [(name, kinds[OWN_COLUMNS[name]]) for name in LABEL_COLUMNS]

    def analyze(batches: Iterator[Any]) -> Iterator[Any]:
        from pyspark import TaskContext

        task = TaskContext.get()
        return map(BatchAnalyzer(column, model, threads=max(int(task.cpus()), 1) if task else 1), batches)

    analysed = numbered.mapInArrow(analyze, types.StructType([types.StructField(*field) for field in fields]))
    # To Spark, `Category` is `category`.
    return analysed.toDF(*renamed(frame.columns, LABEL_COLUMNS, str.lower), *LABEL_COLUMNS)
