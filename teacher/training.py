"""The training loop, and its checkpoints."""

import hashlib
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor
from torch.nn import functional

from jpsk.errors import InputError
from jpsk.trees.annotation import LABELS
from teacher import charts, encoders, schedule, storage
from teacher.evaluation import score
from teacher.examples import Example, plan
from teacher.features import Reader, batch_of, frequent_features, padded
from teacher.gold import Gold
from teacher.model import Teacher
from teacher.network import Network
from teacher.settings import Settings
from teacher.trees import Tree

_DEV_REPORTS = 4
_STEPS_A_REPORT = 25


def train(
    corpus: Sequence[Gold],
    dev: Mapping[str, Sequence[Tree]],
    folder: Path,
    settings: Settings,
    report: Callable[[str], None],
    checkpoint_seconds: float = 240,
) -> None:
    """Train a teacher into `folder`, going on from the checkpoint there, if any."""
    folder.mkdir(parents=True, exist_ok=True)
    teacher, batches = _prepare(corpus, settings)
    if (folder / storage.MODEL).exists():
        _stored_run(folder / storage.MODEL, teacher)
        report(f"{folder} is already trained")
        return
    optimizer = schedule.new_optimizer(teacher.network, settings)
    checkpoint = folder / storage.CHECKPOINT
    done = _restore(checkpoint, teacher, optimizer) if checkpoint.exists() else 0
    steps = len(batches)
    subwords = sum(len(example.sentence.subwords) for batch in batches for example in batch)
    report(f"{len(corpus):,} trees, {subwords:,} subwords in {steps:,} steps; {done:,} done")
    dev_steps = {steps * part // _DEV_REPORTS for part in range(1, _DEV_REPORTS)}
    saved, losses = time.monotonic(), []
    for step in range(done + 1, steps + 1):
        schedule.set_rates(optimizer, (step - 0.5) / steps)
        losses.append(_learn(teacher, optimizer, batches[step - 1]))
        if time.monotonic() - saved >= checkpoint_seconds:
            _save(checkpoint, teacher, optimizer, step)
            saved = time.monotonic()
        if step % _STEPS_A_REPORT == 0:
            minutes = time.process_time() / 60
            report(f"step {step:,} of {steps:,}: loss {fmean(losses):.4f}, {minutes:.1f} CPU min")
            losses.clear()
        if step in dev_steps:
            _report_scores(teacher, dev, report)
    teacher.save(folder)
    checkpoint.unlink(missing_ok=True)
    _report_scores(teacher, dev, report)


def _prepare(corpus: Sequence[Gold], settings: Settings) -> tuple[Teacher, list[list[Example]]]:
    encoder, tokenizer = encoders.pretrained(settings)
    reader = Reader(tokenizer, encoders.max_subwords(encoder))
    batches = plan(corpus, reader, settings)
    if not batches:
        raise InputError("nothing to learn from: the trees are malformed, too long or trivial")
    vocabulary = frequent_features(example.sentence for batch in batches for example in batch)
    # The batches hold jpsk's tokens, so this also notices a change of jpsk's models.
    digest = hashlib.sha256(repr(settings).encode())
    for batch in batches:
        digest.update(repr(batch).encode())
    torch.manual_seed(settings.seed)
    network = Network(encoder, len(vocabulary), settings.width)
    return Teacher(network, reader, vocabulary, digest.hexdigest()), batches


def _learn(teacher: Teacher, optimizer: torch.optim.Optimizer, examples: list[Example]) -> float:
    teacher.network.train()
    loss = _loss(teacher, examples)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(teacher.network.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def _loss(teacher: Teacher, examples: list[Example]) -> Tensor:
    """Negative log likelihood of the boundaries, the tree and its labels, for each token."""
    batch = batch_of([example.sentence for example in examples], teacher.vocabulary)
    firsts = [example.firsts() for example in examples]
    tokens, boundaries = teacher.network.tokens(batch)
    is_first = torch.zeros_like(boundaries).scatter(1, padded(firsts), 1.0)
    boundary_loss = functional.binary_cross_entropy_with_logits(
        boundaries[:, 1:], is_first[:, 1:], batch.token_mask[:, 1:].float(), reduction="sum"
    )
    arcs, labels = teacher.network.arcs(tokens, batch.token_mask, firsts)
    heads = padded((example.tree.heads for example in examples), filler=-1)
    linked = heads >= 0
    gold_arcs = (*linked.nonzero(as_tuple=True), heads[linked])
    lengths = torch.tensor([len(row) for row in firsts])
    tree_loss = charts.log_partition(arcs, lengths).sum() - arcs[gold_arcs].sum()
    gold_labels = padded([LABELS.index(label) for label in e.tree.labels] for e in examples)
    label_loss = functional.cross_entropy(labels[gold_arcs], gold_labels[linked], reduction="sum")
    return (boundary_loss + tree_loss + label_loss / 2) / batch.token_mask.sum()


def _report_scores(
    teacher: Teacher, dev: Mapping[str, Sequence[Tree]], report: Callable[[str], None]
) -> None:
    for name, trees in dev.items():
        report(f"{name}: {score(trees, teacher.parse([tree.text for tree in trees]))}")


def _learning(optimizer: torch.optim.Optimizer) -> list[Tensor]:
    """The weights that ever change. The rest, most of the encoder, need no checkpoint."""
    return [parameter.data for group in optimizer.param_groups for parameter in group["params"]]


def _save(path: Path, teacher: Teacher, optimizer: torch.optim.Optimizer, step: int) -> None:
    contents = {
        "fingerprint": teacher.fingerprint,
        "step": step,
        "weights": _learning(optimizer),
        "optimizer": optimizer.state_dict(),
        "random": torch.get_rng_state(),
    }
    storage.save(path, contents)


def _restore(path: Path, teacher: Teacher, optimizer: torch.optim.Optimizer) -> int:
    stored = _stored_run(path, teacher)
    for weights, saved in zip(_learning(optimizer), stored["weights"], strict=True):
        weights.copy_(saved)
    optimizer.load_state_dict(stored["optimizer"])
    torch.set_rng_state(stored["random"].clone())
    return stored["step"]


def _stored_run(path: Path, teacher: Teacher) -> dict:
    stored = storage.load(path)
    if stored["fingerprint"] != teacher.fingerprint:
        raise InputError(
            f"{path} was made with other settings, corpora or jpsk models;"
            " delete it or choose another folder"
        )
    return stored
