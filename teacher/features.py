"""From text to the network's input: jpsk's tokens, aligned with the encoder's subwords."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

import jpsk
from teacher.trees import cut

UNKNOWN = 0
_MIN_COUNT = 4  # rarer features train the unknown one


class Sentence(NamedTuple):
    text: str
    subwords: list[int]
    starts: list[int]  # of each token, in the text
    edges: list[tuple[int, int]]  # each token's first and last subword
    features: list[tuple[str, ...]]


class Batch(NamedTuple):
    subwords: Tensor  # sentences × subwords
    subword_mask: Tensor
    edges: Tensor  # sentences × tokens × 2
    features: Tensor  # sentences × tokens × features
    token_mask: Tensor


class Reader:
    """Cuts texts that have no white space into tokens and subwords."""

    def __init__(self, tokenizer: Tokenizer, max_subwords: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "<pad>" in a text is only text
        self.tokenizer = tokenizer
        self.max_subwords = max_subwords
        self._tagger = jpsk.Tagger()

    def read(self, texts: Sequence[str]) -> list[Sentence | None]:
        """None stands for a text that is too long for the encoder, or has no token."""
        tagged = self._tagger.tag_many(texts)
        return [self._sentence(*pair) for pair in zip(texts, tagged, strict=True)]

    def _sentence(self, text: str, tokens: Sequence[jpsk.Token]) -> Sentence | None:
        encoding = self.tokenizer.encode(text)
        if not tokens or len(encoding) > self.max_subwords:
            return None
        owners = _owners(len(text), encoding.offsets)
        # Tokens run up to the next one, so no character is lost if jpsk skips it.
        starts = [0, *(token.start for token in tokens[1:])]
        edges = []
        features: list[tuple[str, ...]] = []
        for token, start, surface in zip(tokens, starts, cut(text, starts), strict=True):
            end = start + len(surface)
            edges.append((owners[start], owners[end - 1]))
            shared = owners[start - 1] == owners[start], owners[end] == owners[end - 1]
            word = unicodedata.normalize("NFKC", surface)
            features.append(
                (
                    f"pos:{token.pos}",
                    f"form:{token.inflection_form}",
                    f"word:{word}",
                    f"base:{token.base}",
                    f"last:{word[-1]}",
                    f"shares subwords:{shared}",
                )
            )
        return Sentence(text, encoding.ids, starts, edges, features)


def _owners(length: int, offsets: Sequence[tuple[int, int]]) -> list[int]:
    """Each character's subword, or 0 if the tokenizer dropped it; then -1 for beyond the text."""
    owners = [0] * length
    for index, (start, end) in enumerate(offsets):
        owners[start:end] = [index] * (end - start)
    return [*owners, -1]


def frequent_features(sentences: Iterable[Sentence]) -> dict[str, int]:
    counts = Counter(name for s in sentences for token in s.features for name in token)
    names = sorted(name for name, count in counts.items() if count >= _MIN_COUNT)
    return {name: number for number, name in enumerate(names, UNKNOWN + 1)}


def by_length(lengths: Sequence[int], subwords: int) -> Iterator[list[int]]:
    """Indices in groups of like length, each of at most `subwords` once padded."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > subwords:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def padded(rows: Iterable[Sequence], filler: int = 0) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=filler)


def mask(lengths: Sequence[int]) -> Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def batch_of(sentences: Sequence[Sentence], vocabulary: dict[str, int]) -> Batch:
    return Batch(
        padded(s.subwords for s in sentences),
        mask([len(s.subwords) for s in sentences]),
        padded(s.edges for s in sentences),
        padded(
            [[vocabulary.get(name, UNKNOWN) for name in token] for token in s.features]
            for s in sentences
        ),
        mask([len(s.starts) for s in sentences]),
    )
