"""Choosing the decoder's thresholds on dev data."""

from collections.abc import Sequence
from dataclasses import fields, replace

from tasci.corpus import LabelledSentence
from tasci.evaluation.scoring import main_figures, score
from tasci.model.config import Thresholds
from tasci.network.model import TorchModel
from tasci.training.predict import decode_sentences, score_sentences

# Few and near the middle, because a dev set is small enough to be fitted by chance.
_CANDIDATES = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)


def tune_thresholds(model: TorchModel, dev: Sequence[LabelledSentence]) -> None:
    """Set each threshold in turn to the value with the best sum of dev scores."""
    scored = score_sentences(model, dev)

    def merit(thresholds: Thresholds) -> float:
        config = replace(model.network.config, thresholds=thresholds)
        return sum(main_figures(score(dev, decode_sentences(config, dev, scored), resamples=0)).values())

    best = model.network.config.thresholds
    for threshold in fields(Thresholds):
        # The present value comes first, so that it stays where dev has no say.
        best = max([best, *(replace(best, **{threshold.name: value}) for value in _CANDIDATES)], key=merit)
    model.network.config = replace(model.network.config, thresholds=best)
