"""A real Ray and a real Spark, on loopback."""

import os
import shutil
import signal

import pyarrow
import pytest

import tasci
from benchmarks.local_clusters import local_ray, local_spark
from tasci.cluster import BatchAnalyzer, analyze_ray, analyze_spark, batches


@pytest.fixture
def table(texts):
    return pyarrow.table({"id": range(len(texts)), "review": texts})


def test_a_worker_loads_the_model_once(monkeypatch):
    loads = []
    monkeypatch.setattr(batches, "load", lambda model, threads: loads.append(threads) or tasci.load(threads=threads))
    for _ in range(3):
        BatchAnalyzer("review", threads=5)(pyarrow.table({"review": ["Good"]}))
    assert loads == [5]


@pytest.fixture(scope="module")
def ray():
    with local_ray(2) as started:
        assert started.util.get_node_ip_address() == "127.0.0.1"
        yield started


def test_ray_gives_the_librarys_labels_though_a_worker_is_killed(ray, table, same_labels, tmp_path):
    mark = str(tmp_path / "killed")

    def kill_once(batch):
        if not batches._loaded.cache_info().currsize:  # only a process that analyses is to die
            return batch
        try:
            os.close(os.open(mark, os.O_CREAT | os.O_EXCL))
        except FileExistsError:
            return batch
        os.kill(os.getpid(), signal.SIGKILL)

    analysed = analyze_ray(ray.data.from_arrow(table), "review")
    same_labels(analysed.map_batches(kill_once, batch_format="pyarrow", batch_size=None, num_cpus=1).take_all())
    assert (tmp_path / "killed").exists()


@pytest.fixture(scope="module")
def spark():
    if not shutil.which("java"):
        pytest.skip("install Java 17 or later")
    with local_spark(2) as session:
        yield session


def test_spark_gives_the_librarys_labels(spark, table, same_labels):
    same_labels(analyze_spark(spark.createDataFrame(table), "review").toArrow().to_pylist())


def test_spark_keeps_nulls_and_columns_whose_names_collide(spark):
    frame = spark.createDataFrame([("Good food", "a", [1]), (None, None, None)], ["my.review", "Category", "tags"])
    result = analyze_spark(frame, "my.review").select("`my.review`", "Category_2", "tags", "category")
    assert list(map(tuple, result.collect())) == [("Good food", "a", [1], "quality"), (None, None, None, None)]
    with pytest.raises(tasci.InputError, match="no column is named 'review'"):
        analyze_spark(frame, "review")
