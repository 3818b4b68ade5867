"""The training loop."""

import hashlib
import logging
import math
import random
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import track

from tasci.corpus import LabelledSentence
from tasci.errors import InputError, ModelError
from tasci.evaluation.scoring import main_figures, score
from tasci.network.model import TorchModel
from tasci.network.tasci import TasciNetwork
from tasci.training.batching import collate, in_batches, shuffled
from tasci.training.checkpoint import Checkpoint
from tasci.training.examples import Example
from tasci.training.hardware import best_device, mixed_precision
from tasci.training.loss import loss
from tasci.training.predict import predict_sentences

logger = logging.getLogger(__name__)
_LOG_STEPS = 100


@dataclass(frozen=True)
class Schedule:
    """Learning rates rise for the `warmup` share of the steps, then fall to zero."""

    epochs: int = 3
    batch_tokens: int = 800
    encoder_rate: float = 1e-4
    head_rate: float = 1e-3
    warmup: float = 0.06
    weight_decay: float = 0.01
    train_embeddings: bool = True
    frozen_layers: int = 0  # the encoder's lowest, which then cost a third as much
    seed: int = 0


def train(
    model: TorchModel,
    examples: Sequence[Example],
    schedule: Schedule,
    *,
    dev: Sequence[LabelledSentence] = (),
    checkpoint: Path | None = None,
    checkpoint_seconds: float = 180,
) -> None:
    """Train the model in place, logging its scores on `dev` after each epoch.

    With a `checkpoint` file, a run that was killed goes on from its last save and ends with the
    weights it would have had, and a finished run is only loaded.
    """
    if not examples:
        raise InputError("There is nothing to train on: no sentence has any words")
    device = best_device()
    network = model.network.to(device)
    optimizer = _optimizer(network, schedule)
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    rng = random.Random(schedule.seed)
    epochs = [list(in_batches(shuffled(examples, rng), schedule.batch_tokens)) for _ in range(schedule.epochs)]
    steps = [(batch, batch is epoch[-1]) for epoch in epochs for batch in epoch]

    saved = Checkpoint(checkpoint, _fingerprint(network, examples, schedule)) if checkpoint else None
    first_step = saved.restore(network, optimizer) if saved else 0
    saved_at, losses = time.monotonic(), []
    console = Console(stderr=True)
    for step in track(range(first_step, len(steps)), "Training", console=console, disable=not console.is_terminal):
        batch, ends_epoch = steps[step]
        torch.manual_seed(schedule.seed * len(steps) + step)  # dropout repeats after a resume
        share = min((step + 1) / max(schedule.warmup * len(steps), 1), 1) * (1 - step / len(steps))
        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * share
        losses.append(_step(network, optimizer, batch, device))
        if not math.isfinite(losses[-1]):
            raise ModelError(f"Training diverged at step {step + 1}; try a lower learning rate")

        if len(losses) == _LOG_STEPS or step + 1 == len(steps):
            logger.info("Step %d of %d, loss %.3f", step + 1, len(steps), sum(losses) / len(losses))
            losses.clear()
        if ends_epoch and dev:
            scores = main_figures(score(dev, predict_sentences(model, dev), resamples=0))
            logger.info("dev: %s", ", ".join(f"{name} {value:.1f}" for name, value in scores.items()))
        if saved and (step + 1 == len(steps) or time.monotonic() - saved_at >= checkpoint_seconds):
            saved.save(network, optimizer, step + 1)
            saved_at = time.monotonic()
    network.eval()


def _step(
    network: TasciNetwork, optimizer: torch.optim.Optimizer, batch: Sequence[Example], device: torch.device
) -> float:
    network.train()
    with mixed_precision(device):
        logits = network(collate(batch).to(device)).logits
    value = loss(logits, batch)
    optimizer.zero_grad()
    value.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
    optimizer.step()
    return value.item()


def _optimizer(network: TasciNetwork, schedule: Schedule) -> torch.optim.Optimizer:
    _freeze(network, schedule)
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        rate = schedule.encoder_rate if name.startswith("encoder.") else schedule.head_rate
        decay = schedule.weight_decay if parameter.ndim > 1 else 0.0
        groups.setdefault((rate, decay), []).append(parameter)
    settings = [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), eps=1e-6, fused=True)


def _freeze(network: TasciNetwork, schedule: Schedule) -> None:
    for name, parameter in network.encoder.named_parameters():
        layer = re.search(r"\blayers?\.(\d+)\.", name)
        depth = int(layer[1]) if layer else 0 if name.startswith("embeddings") else schedule.frozen_layers
        parameter.requires_grad_(depth >= schedule.frozen_layers)
    if not schedule.train_embeddings:
        network.encoder.get_input_embeddings().requires_grad_(False)


def _fingerprint(network: TasciNetwork, examples: Sequence[Example], schedule: Schedule) -> str:
    """Tell one run from another, so that a checkpoint is never resumed with other data or settings."""
    shapes = [(name, tuple(parameter.shape)) for name, parameter in network.named_parameters()]
    digest = hashlib.sha256(repr((schedule, network.config.labels, network.config.parts, shapes)).encode())
    digest.update([*network.encoder.parameters()][-1].detach().cpu().numpy().tobytes())  # which encoder it starts from
    for example in examples:
        digest.update(bytes([example.layers.value]))
        for array in (example.inputs.token_ids, *example.targets):
            digest.update(array.tobytes())
    return digest.hexdigest()
