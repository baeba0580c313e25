"""The network: subwords to tokens, tokens to bunsetsu, and bunsetsu to arcs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers import PreTrainedModel

from jpsk.trees.annotation import LABELS
from teacher.features import UNKNOWN, Batch, padded

_MIXED_LAYERS = 4
_FARTHEST = 12  # longer arcs share one distance
_DROPOUT = 0.1


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, features: int, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        hidden = encoder.config.hidden_size
        self.mix = nn.Parameter(torch.zeros(min(_MIXED_LAYERS, encoder.config.num_hidden_layers)))
        self.from_subwords = nn.Linear(2 * hidden, width)
        self.features = nn.Embedding(features + 1, width)
        nn.init.normal_(self.features.weight, std=0.05)
        self.convolutions = nn.ModuleList(_GatedConvolution(width) for _ in range(2))
        self.token_norm = nn.LayerNorm(width)
        self.boundary = nn.Linear(width, 1)
        self.from_tokens = nn.Linear(3 * width, width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.roles = nn.Linear(width, 4 * width)
        self.distances = nn.Embedding(_FARTHEST + 1, width)
        nn.init.normal_(self.distances.weight, std=0.1)
        self.link = nn.Linear(width, 1 + len(LABELS))
        self.dropout = nn.Dropout(_DROPOUT)

    def tokens(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each token's vector, and the logit that it starts a bunsetsu."""
        layers = self.encoder(
            input_ids=batch.subwords, attention_mask=batch.subword_mask, output_hidden_states=True
        ).hidden_states[-len(self.mix) :]
        subwords = torch.stack(layers, -1) @ self.mix.softmax(0)
        edges = _rows(subwords, batch.edges).flatten(2)
        features = batch.features
        if self.training:  # jpsk's tags are less sure outside the training genres
            features = features.masked_fill(torch.rand(features.shape) < _DROPOUT, UNKNOWN)
        vectors = self.from_subwords(self.dropout(edges)) + self.features(features).sum(2)
        for convolution in self.convolutions:
            vectors = vectors + self.dropout(convolution(vectors, batch.token_mask))
        vectors = self.token_norm(vectors)
        return vectors, self.boundary(vectors)[..., 0]

    def arcs(
        self, tokens: Tensor, token_mask: Tensor, firsts: Sequence[Sequence[int]]
    ) -> tuple[Tensor, Tensor]:
        """Scores of arcs (sentences × dependents × heads) and of their labels (… × labels).

        `firsts` has the first token of each bunsetsu of each sentence.
        """
        vectors = self._bunsetsu(tokens, token_mask, firsts)
        dependent, head, left, right = self.roles(self.dropout(vectors)).chunk(4, -1)
        places = torch.arange(vectors.shape[1])
        distances = self.distances((places - places[:, None]).clamp(0, _FARTHEST))
        # The product lets likeness count, as it does between conjuncts.
        pairs = dependent[:, :, None] + head[:, None] + left[:, :, None] * right[:, None]
        scores = self.link(functional.gelu(pairs + distances))
        return scores[..., 0], scores[..., 1:]

    def _bunsetsu(
        self, tokens: Tensor, token_mask: Tensor, firsts: Sequence[Sequence[int]]
    ) -> Tensor:
        counts = token_mask.sum(1).tolist()
        starts = padded(firsts)
        stops = padded(([*row[1:], n] for row, n in zip(firsts, counts, strict=True)), filler=1)
        sums = functional.pad(tokens.cumsum(1), (0, 0, 1, 0))
        means = (_rows(sums, stops) - _rows(sums, starts)) / (stops - starts)[..., None]
        parts = torch.cat([_rows(tokens, starts), _rows(tokens, stops - 1), means], -1)
        vectors = self.from_tokens(self.dropout(parts))
        lengths = torch.tensor([len(row) for row in firsts])
        packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
        return vectors + pad_packed_sequence(self.context(packed)[0], batch_first=True)[0]


class _GatedConvolution(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.window = nn.Linear(3 * width, 2 * width)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        wide = functional.pad(self.norm(vectors) * mask[..., None], (0, 0, 1, 1))
        windows = torch.cat([wide[:, :-2], wide[:, 1:-1], wide[:, 2:]], -1)
        return functional.glu(self.window(windows))


def _rows(vectors: Tensor, indices: Tensor) -> Tensor:
    """`vectors[b, indices[b, ...]]` for each sentence b."""
    sentences = torch.arange(len(vectors)).view(-1, *[1] * (indices.dim() - 1))
    return vectors[sentences, indices]
