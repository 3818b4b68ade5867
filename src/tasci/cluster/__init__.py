"""The analysis on Ray Data and Spark. Both feed Arrow batches to one adapter, and do their own scheduling."""

from tasci.cluster.batches import BatchAnalyzer
from tasci.cluster.on_ray import analyze_ray
from tasci.cluster.on_spark import analyze_spark

__all__ = ["BatchAnalyzer", "analyze_ray", "analyze_spark"]
