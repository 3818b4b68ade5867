"""Running the PyTorch network over many sentences, to score it or to teach from it."""

from collections.abc import Iterable, Iterator, Sequence

import torch

from tasci.corpus import LabelledSentence
from tasci.model.config import ModelConfig
from tasci.model.decoder import Decoder, ScoredSentence, ScoredWindow
from tasci.model.inputs import cut_windows
from tasci.model.scores import Scores
from tasci.network.model import TorchModel
from tasci.network.tasci import TasciNetwork
from tasci.results import Analysis
from tasci.text.words import find_words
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


def score_sentences(model: TorchModel, sentences: Sequence[LabelledSentence]) -> list[ScoredSentence]:
    """Run the network on ready-cut sentences. One that has no words gets no windows."""
    unlabelled = (LabelledSentence(sentence.text, previous=sentence.previous) for sentence in sentences)
    scores = predict(model.network, make_examples(unlabelled, model.vocabulary, model.network.config.labels))
    scored = []
    for sentence in sentences:
        words = find_words(sentence.text)
        windows = [ScoredWindow(window, next(scores)) for window in cut_windows(len(words))] if words else []
        scored.append(ScoredSentence(sentence.text, 0, words, windows))
    return scored


def decode_sentences(config: ModelConfig, scored: Sequence[ScoredSentence]) -> list[Analysis]:
    """One analysis for each sentence, by the same decoder as the ONNX engine's."""
    decoder = Decoder(config)
    analyses = [Analysis(sentence.text) for sentence in scored]
    for analysis, sentence in zip(analyses, scored, strict=True):
        if sentence.windows:
            decoder.add_to(analysis, sentence)
    return analyses
