"""Where the packaged model's time goes, on one core."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import onnx
from onnx.utils import Extractor

import tasci
from tasci.engine.session import open_graph
from tasci.model.folder import PACKAGED_MODEL, StoredModel

_INPUTS = ["token_ids", "token_words"]  # the second only for its length
_TURN = 20  # texts


def _encoder_alone() -> Any:
    graph = onnx.load_model_from_string(StoredModel.read(PACKAGED_MODEL).graph)
    *_, last = (
        node for node in graph.graph.node if any(name.startswith("network.encoder.encoder.") for name in node.input)
    )
    return open_graph(Extractor(graph).extract_model(_INPUTS, list(last.output)).SerializeToString(), "cpu")


def time_shares(texts: Sequence[str], warm_up: Sequence[str]) -> tuple[float, float]:
    """The shares of `analyze`'s time that the whole network takes, and that the encoder would take alone."""
    seconds: dict[str, float] = defaultdict(float)
    feeds = []

    def timed(name: str, work: Callable[[], Any]) -> Any:
        started = time.perf_counter()
        result = work()
        seconds[name] += time.perf_counter() - started
        return result

    def run(step: Any) -> Any:
        feeds.append({name: step.args[1][name] for name in _INPUTS})
        return timed("network", step)

    analyzer, encoder = tasci.load(threads=1), _encoder_alone()
    list(analyzer.analyze_many(warm_up))
    analyzer = analyzer.stepping_through(run)
    for start in range(0, len(texts), _TURN):  # in turns, since the machine's pace drifts
        for text in texts[start : start + _TURN]:
            timed("all", partial(analyzer.analyze, text))
        while feeds:
            timed("encoder", partial(encoder.run, None, feeds.pop()))
    return seconds["network"] / seconds["all"], seconds["encoder"] / seconds["all"]
