"""A training run's state in one safetensors file, so that it survives being killed."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from tasci.errors import ModelError


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    run: str  # identifies the data and settings

    def save(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer, step: int) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": tensor for name, tensor in state.items()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        save_file(tensors, partial, {"run": self.run, "step": str(step)})
        partial.replace(self.path)

    def restore(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> int:
        """Load the saved state, if there is one, and return the number of steps already taken."""
        if not self.path.exists():
            return 0
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
        except SafetensorError as error:
            raise ModelError(f"{self.path} is damaged ({error}); delete it to start again") from error
        if metadata.get("run") != self.run:
            raise ModelError(f"{self.path} is from a run with other data or settings; delete it to start again")
        owners: dict[str, dict[str, torch.Tensor]] = {}
        for key, tensor in load_file(self.path).items():
            owner, name = key.split("/")
            owners.setdefault(owner, {})[name] = tensor
        network.load_state_dict(owners.pop("network"))
        state = {int(index): tensors for index, tensors in owners.items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return int(metadata["step"])
