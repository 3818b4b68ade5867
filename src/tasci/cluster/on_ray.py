"""Ray Data."""

from typing import Any

from tasci.cluster.batches import BatchAnalyzer, Model, for_workers

_BLOCK_ROWS = 250  # a second or two of work, so that cores finish together and a lost task costs little


def analyze_ray(dataset: Any, column: str, *, model: Model = None, num_cpus: int = 1, **options: Any) -> Any:
    """A lazy `ray.data.Dataset` with a row for each aspect. `options` go to `map_batches`."""
    analyze = BatchAnalyzer(column, for_workers(model), threads=max(int(num_cpus), 1))
    return dataset.repartition(target_num_rows_per_block=_BLOCK_ROWS).map_batches(
        analyze.__call__, batch_format="pyarrow", num_cpus=num_cpus, **{"batch_size": None, **options}
    )
