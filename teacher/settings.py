"""What decides the outcome of training, besides the corpora."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    encoder: str = "FacebookAI/xlm-roberta-base"
    layers: int = 9
    frozen_layers: int = 2
    first_stop: float = 0.3  # the share of the schedule for which the lowest free layer learns
    width: int = 384
    epochs: float = 2.0
    batch_subwords: int = 600
    encoder_rate: float = 8e-5
    head_rate: float = 1e-3
    respelt: float = 0.12  # shares of sentences
    unpunctuated: float = 0.25
    seed: int = 0
