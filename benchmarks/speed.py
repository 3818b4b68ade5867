"""Sentences a second on `feedback/test`: tasci, SetFit ABSA and an estimate for PyABSA, in one run.

Given the folders of other models, it also draws their accuracy on dev against their speed.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from datasets import Dataset
from setfit import AbsaModel, AbsaTrainer, TrainingArguments
from transformers import DebertaV2Config, DebertaV2Model

import tasci
from benchmarks.curve import draw_curve
from benchmarks.time_shares import time_shares
from tasci.corpus import LabelledSentence, read_corpus
from tasci.engine.parallel import available_cores

# The same shape as bge-small, which SetFit's published ABSA models use.
SETFIT_ENCODER = "intfloat/e5-small-v2"
SETFIT_TRAINING_SENTENCES = 200
PYABSA_BATCH, PYABSA_TOKENS = 32, 256
DEBERTA_V3_BASE = {
    "vocab_size": 128_100,
    "hidden_size": 768,
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
    "intermediate_size": 3072,
    "relative_attention": True,
    "position_buckets": 256,
    "pos_att_type": ["p2c", "c2p"],
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "position_biased_input": False,
}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def tasci_rate(texts: list[str], warm_up: list[str], model: Path | None = None) -> float:
    """The median of five runs, each with a newly loaded model so that no word of the texts is cached."""
    times = []
    for _ in range(5):
        analyzer = tasci.load(model)
        list(analyzer.analyze_many(warm_up))
        times.append(seconds(partial(list, analyzer.analyze_many(texts))))
    return len(texts) / statistics.median(times)


def setfit_rate(texts: list[str], warm_up: list[str], training: Sequence[LabelledSentence]) -> float:
    """Training is brief, but needed: it decides how many candidates reach the second encoder."""
    rows = [
        {"text": sentence.text, "span": term, "label": aspect.polarity, "ordinal": before.count(term)}
        for sentence in training
        for aspect in sentence.aspects
        if aspect.span
        for term, before in [(sentence.text[slice(*aspect.span)], sentence.text[: aspect.span[0]])]
    ]
    model = AbsaModel.from_pretrained(SETFIT_ENCODER, SETFIT_ENCODER, spacy_model="en_core_web_sm")
    with tempfile.TemporaryDirectory() as scratch:
        settings = TrainingArguments(scratch, max_steps=10, num_iterations=1, save_strategy="no", report_to="none")
        AbsaTrainer(model, settings, train_dataset=Dataset.from_list(rows)).train()
    model.predict(warm_up)
    return len(texts) / seconds(lambda: model.predict(texts))


def pyabsa_rate(sentences: Sequence[LabelledSentence]) -> float:
    """Its encoder's work alone, with random weights: one pass for each text and one for each term."""
    encoder = DebertaV2Model(DebertaV2Config.from_dict(DEBERTA_V3_BASE)).eval()
    batch = torch.randint(1_000, (PYABSA_BATCH, PYABSA_TOKENS))
    with torch.no_grad():
        encoder(batch[:2])
        seconds_a_pass = seconds(lambda: encoder(batch)) / PYABSA_BATCH
    passes = sum(1 + len({aspect.span for aspect in sentence.aspects if aspect.span}) for sentence in sentences)
    return len(sentences) / (passes * seconds_a_pass)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("models", type=Path, nargs="*", metavar="MODEL")
    arguments = parser.parse_args()
    feedback = arguments.data / "feedback"
    training, test = (read_corpus(feedback / f"{split}.jsonl.gz").sentences for split in ("train", "test"))
    texts, warm_up = [sentence.text for sentence in test], [sentence.text for sentence in training[-32:]]
    torch.set_num_threads(available_cores())
    others = {folder: tasci_rate(texts, warm_up, folder) for folder in arguments.models}
    rates = {
        "tasci": tasci_rate(texts, warm_up),
        "SetFit ABSA": setfit_rate(texts, warm_up, training[:SETFIT_TRAINING_SENTENCES]),
        "PyABSA (estimate)": pyabsa_rate(test),
    }
    print(f"{len(texts)} sentences on {available_cores()} cores: sentences a second, and tasci's ratio")
    for name, rate in rates.items():
        print(f"{name:<18} {rate:>8,.1f} {rates['tasci'] / rate:>6,.0f}")
    network, encoder = time_shares(texts, warm_up)
    print(f"Of tasci's time, {network:.0%} is in the network and {encoder:.0%} in its encoder")
    if others:
        ratios = {folder: rate / rates["SetFit ABSA"] for folder, rate in (others | {None: rates["tasci"]}).items()}
        draw_curve(ratios, feedback / "dev.jsonl.gz")


if __name__ == "__main__":
    main()
