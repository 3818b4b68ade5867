"""A Ray and a Spark on this machine, which talk only over loopback."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch


@contextmanager
def local_ray(cores: int) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as home:
        # Even with its statistics off, Ray asks the clouds' metadata addresses where it is, unless this file says.
        (Path(home) / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        # Despite its name, the last keeps Ray to loopback on any system.
        settings = {"HOME": home, "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        with patch.dict(os.environ, settings):
            import ray.data

            ray.init("local", num_cpus=cores, include_dashboard=False, object_store_memory=500_000_000)
            try:
                yield ray
            finally:
                ray.shutdown()


@contextmanager
def local_spark(cores: int) -> Iterator[Any]:
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master(f"local[{cores}]").config("spark.ui.enabled", False)
    with (
        patch.dict(os.environ, SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable),
        builder.getOrCreate() as spark,
    ):
        yield spark
