"""Running the PyTorch network over many sentences, to score it or to teach from it."""

from collections.abc import Iterable, Iterator, Sequence

import torch

from tasci.corpus import LabelledSentence
from tasci.evaluation.predictions import Prediction
from tasci.model.config import ModelConfig
from tasci.model.decoder import Decoder, ScoredSentence, ScoredWindow
from tasci.model.inputs import cut_windows
from tasci.model.scores import Scores
from tasci.network.model import TorchModel
from tasci.network.tasci import TasciNetwork
from tasci.results import Analysis, Aspect
from tasci.text.words import find_words, words_under
from tasci.training.batching import collate, in_batches
from tasci.training.examples import Example, make_examples
from tasci.training.hardware import best_device, mixed_precision

_BATCH_TOKENS = 1500


def predict(network: TasciNetwork, examples: Iterable[Example]) -> Iterator[Scores]:
    """The network's scores for each example, in order."""
    device = best_device()
    network.to(device).eval()
    for chunk in in_batches(examples, _BATCH_TOKENS):
        with torch.no_grad(), mixed_precision(device):
            outputs = network(collate(chunk).to(device))
        *by_word, links, intent = (tensor.cpu().numpy() for tensor in outputs.logits.probabilities())
        start = 0
        for index, example in enumerate(chunk):
            count = len(example.inputs.features)
            own = [rows[start : start + count] for rows in by_word]
            yield Scores._make([*own, links[index, :count, :count], intent[index]])
            start += count


def score_windows(model: TorchModel, sentences: Iterable[LabelledSentence]) -> Iterator[Scores]:
    """The scores of each window in turn. The sentences' labels are ignored, so they need not be the model's."""
    unlabelled = (LabelledSentence(sentence.text, previous=sentence.previous) for sentence in sentences)
    return predict(model.network, make_examples(unlabelled, model.vocabulary, model.network.config.labels))


def score_sentences(model: TorchModel, sentences: Sequence[LabelledSentence]) -> list[ScoredSentence]:
    """Run the network on ready-cut sentences. One that has no words gets no windows."""
    scores = score_windows(model, sentences)
    scored = []
    for sentence in sentences:
        words = find_words(sentence.text)
        windows = [ScoredWindow(window, next(scores)) for window in cut_windows(len(words))] if words else []
        scored.append(ScoredSentence(sentence.text, 0, words, windows))
    return scored


def decode_sentences(
    config: ModelConfig, sentences: Sequence[LabelledSentence], scores: Sequence[ScoredSentence]
) -> list[Prediction]:
    """Read the scores with the same decoder as the ONNX engine's."""
    decoder, predictions = Decoder(config), []
    for sentence, scored in zip(sentences, scores, strict=True):
        prediction = Prediction(Analysis(sentence.text), {})
        if scored.windows:
            decoder.add_to(prediction.analysis, scored)
        for span in filter(None, (aspect.span for aspect in sentence.aspects)):
            first, last = words_under(scored.words, span)
            prediction.given[span] = decoder.given_aspect(scored, span, (first, last)) if first < last else Aspect(None)
        predictions.append(prediction)
    return predictions


def predict_sentences(model: TorchModel, sentences: Sequence[LabelledSentence]) -> list[Prediction]:
    return decode_sentences(model.network.config, sentences, score_sentences(model, sentences))
