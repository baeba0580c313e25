"""A teacher: the network with all that it needs to parse raw text."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer

from jpsk.errors import ModelError
from jpsk.trees.annotation import LABELS
from teacher import charts, encoders, storage
from teacher.features import Reader, Sentence, batch_of, by_length
from teacher.network import Network
from teacher.trees import Tree, cut

_BATCH_SUBWORDS = 800


@dataclass
class Teacher:
    network: Network
    reader: Reader
    vocabulary: dict[str, int]
    fingerprint: str  # of the settings and sentences that it was trained on

    def parse(self, texts: Sequence[str]) -> list[Tree | None]:
        """A tree for each text without white space, or None if it is too long or has no token."""
        self.network.eval()
        trees: list[Tree | None] = [None] * len(texts)
        usable = [(place, s) for place, s in enumerate(self.reader.read(texts)) if s]
        for group in by_length([len(s.subwords) for _, s in usable], _BATCH_SUBWORDS):
            places, sentences = zip(*(usable[index] for index in group), strict=True)
            for place, tree in zip(places, self._trees(sentences), strict=True):
                trees[place] = tree
        return trees

    @torch.no_grad()
    def _trees(self, sentences: Sequence[Sentence]) -> Iterator[Tree]:
        batch = batch_of(sentences, self.vocabulary)
        tokens, boundaries = self.network.tokens(batch)
        is_first = (boundaries > 0) & batch.token_mask
        is_first[:, 0] = True
        firsts = [row.nonzero()[:, 0].tolist() for row in is_first]
        arcs, labels = self.network.arcs(tokens, batch.token_mask, firsts)
        lengths = is_first.sum(1)
        probabilities = charts.marginals(arcs, lengths)
        # The tree with the most arcs right in expectation, which is what the metric counts.
        best = charts.best_heads(probabilities, lengths)
        for row, sentence in enumerate(sentences):
            dependents = torch.arange(len(firsts[row]) - 1)
            heads = best[row, dependents]
            chosen = labels[row, dependents, heads].argmax(-1).tolist()
            yield Tree(
                cut(sentence.text, [sentence.starts[first] for first in firsts[row]]),
                (*heads.tolist(), -1),
                "".join(LABELS[label] for label in chosen) + "D",
                (*probabilities[row, dependents, heads].tolist(), 1.0),
            )

    def save(self, folder: Path) -> None:
        contents = {
            "config": self.network.encoder.config.to_json_string(use_diff=False),
            "tokenizer": self.reader.tokenizer.to_str(),
            "vocabulary": self.vocabulary,
            "width": self.network.features.embedding_dim,
            "weights": self.network.state_dict(),
            "fingerprint": self.fingerprint,
        }
        storage.save(folder / storage.MODEL, contents)

    @classmethod
    def load(cls, folder: Path) -> Teacher:
        if not (folder / storage.MODEL).is_file():
            if (folder / storage.CHECKPOINT).is_file():
                raise ModelError(f"{folder}: training has not finished; run it again to resume")
            raise ModelError(f"{folder}: no teacher here; make one with: python -m teacher train")
        stored = storage.load(folder / storage.MODEL)
        encoder = encoders.untrained(json.loads(stored["config"]))
        network = Network(encoder, len(stored["vocabulary"]), stored["width"])
        network.load_state_dict(stored["weights"], assign=True)
        reader = Reader(Tokenizer.from_str(stored["tokenizer"]), encoders.max_subwords(encoder))
        return cls(network, reader, stored["vocabulary"], stored["fingerprint"])
