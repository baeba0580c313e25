"""Which weights learn when, and how fast.

The new layers start alone, so that their first wild gradients spare the encoder. The encoder's
layers then stop one by one from the bottom, and the backward pass gets shorter with each.
"""

from typing import Any

import torch

from teacher.network import Network
from teacher.settings import Settings

_HEAD_START = 0.02  # shares of the schedule
_WARM_UP = 0.04


def new_optimizer(network: Network, settings: Settings) -> torch.optim.Optimizer:
    """AdamW, whose groups also say when they learn and their peak rate."""
    network.encoder.requires_grad_(False)
    head = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": head, "peak": settings.head_rate, "start": 0.0, "stop": 1.0}
    ]
    layers = list(network.encoder.get_submodule("encoder.layer").children())
    del layers[: settings.frozen_layers]
    for depth, layer in enumerate(reversed(layers)):
        stop = 1 - (1 - settings.first_stop) * depth / max(len(layers) - 1, 1)
        timing = {"peak": settings.encoder_rate, "start": _HEAD_START, "stop": stop}
        groups.append({"params": list(layer.parameters()), **timing})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def set_rates(optimizer: torch.optim.Optimizer, progress: float) -> None:
    """Each group's rate rises, then falls to zero at its stop. `progress` runs from 0 to 1."""
    for group in optimizer.param_groups:
        rising = (progress - group["start"]) / _WARM_UP
        falling = (group["stop"] - progress) / (group["stop"] - group["start"] - _WARM_UP)
        group["lr"] = group["peak"] * max(min(rising, falling), 0.0)
        for parameter in group["params"]:
            parameter.requires_grad_(group["lr"] > 0)
