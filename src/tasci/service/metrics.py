"""What Prometheus is told. No label comes from a request's own words."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter("tasci_requests", "Requests for analysis.", ["path", "status"], registry=registry)
        self.seconds = Histogram("tasci_request_seconds", "Time to a result.", buckets=_SECONDS, registry=registry)
        self.texts = Counter("tasci_texts", "Texts that were analysed.", registry=registry)
        self.queued = Gauge("tasci_queued_requests", "Requests that are waiting or at work.", registry=registry)
