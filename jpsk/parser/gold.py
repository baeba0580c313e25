"""Known trees laid over tokens, and the training examples that they give."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, inline, jit_in_place
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.parser.algorithms import ALGORITHMS, find_heads
from jpsk.parser.chunker import fill_chunk_row, must_join, surroundings
from jpsk.parser.judges import QUESTION, Oracle, Plain
from jpsk.parser.state import State, describe_bunsetsu, new_state
from jpsk.parser.tokens import MARGIN, TOKEN_NUMBER, TokenSource, fill_token_table, source_of
from jpsk.trees.annotation import LABELS, Annotation, Chunk
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of


class Trees(NamedTuple):
    """One tree for each sentence of a tagged batch."""

    begins: Array  # by token: whether a bunsetsu begins there
    offsets: Array  # by sentence, into the three below
    heads: Array
    labels: Array
    probabilities: Array  # of the links, where a model labelled them


class Decisions(NamedTuple):
    rows: Array
    questions: Array  # of dtype QUESTION, with bunsetsu numbered through the batch


def links_in(tree: Annotation) -> dict[tuple[int, ...], Chunk]:
    """Each link, keyed by the spans of its two bunsetsu with white space left out of the count."""
    spans = tree.solid_spans(tree.chunk_spans())
    pairs = zip(spans, tree.chunks, strict=True)
    return {(*span, *spans[chunk.head]): chunk for span, chunk in pairs if chunk.head >= 0}


def project(gold: Sequence[Annotation], batch: Batch) -> Trees:
    """Lay gold trees over the tokens of their texts, which were tagged without splitting.

    Where a gold boundary falls inside a token or an aside, its two bunsetsu become one.
    """
    starts = batch.words.starts.tolist()
    begins = np.zeros(len(starts), np.bool_)
    heads, labels, probabilities, offsets = [], [], [], [0]
    rows = rows_of(batch.sentences, "origin", "first_token", "core_stop")
    for annotation, (origin, first, core_stop) in zip(gold, rows, strict=True):
        chunk_starts = [origin + start for start, _ in annotation.chunk_spans()]
        owners: list[int] = []  # the gold bunsetsu in which each new one begins
        for token in batch.order[first:core_stop].tolist():
            owner = max(bisect_right(chunk_starts, starts[token]) - 1, 0)
            if not owners or owner != owners[-1]:
                begins[token] = True
                owners.append(owner)
        for index, following in enumerate(owners[1:]):
            chunk = annotation.chunks[following - 1]
            head = bisect_right(owners, chunk.head) - 1 if chunk.head >= 0 else len(owners) - 1
            heads.append(max(head, index + 1))
            labels.append(LABELS.index(chunk.label))
            probabilities.append(chunk.probability)
        if owners:
            heads.append(-1)
            labels.append(0)
            probabilities.append(1.0)
        offsets.append(len(heads))
    return _trees(begins, offsets, heads, labels, probabilities)


def trees_in(batch: Batch) -> Trees:
    """The trees that a parser has found."""
    sentences, bunsetsu = batch.sentences, batch.bunsetsu
    begins = np.zeros(len(batch.tokens), np.bool_)
    begins[bunsetsu["first_token"]] = True
    offsets = np.append(sentences["first_bunsetsu"], len(bunsetsu))
    return _trees(begins, offsets, bunsetsu["head"], bunsetsu["label"], bunsetsu["probability"])


def _trees(begins: Array, offsets: Any, heads: Any, labels: Any, probabilities: Any) -> Trees:
    offsets, heads, labels = (np.array(values, np.int64) for values in (offsets, heads, labels))
    return Trees(begins, offsets, heads, labels, np.array(probabilities, np.float32))


def _state_for(batch: Batch, feature_set: str) -> State:
    sentences = batch.sentences
    longest = (sentences["token_stop"] - sentences["first_token"]).max(initial=0)
    return new_state(int(longest), feature_set)


def chunk_examples(batch: Batch, feature_set: str) -> tuple[Array, Array]:
    """The rows of the gaps that the chunker decides, and the token after each."""
    count, state = len(batch.tokens), _state_for(batch, feature_set)
    rows, tokens = np.empty((count, len(state.chunk_row)), np.uint32), np.empty(count, np.int64)
    found = _collect_gaps(source_of(batch), batch.sentences, state, rows, tokens)
    return rows[:found], tokens[:found]


def decisions(batch: Batch, trees: Trees, algorithm: str, feature_set: str) -> Decisions:
    """Every question that the algorithm asks on its way to the trees, forced links included."""
    state, room = _state_for(batch, feature_set), 2 * len(trees.heads)
    while True:
        rows, asked = np.empty((room, len(state.row)), np.uint32), np.zeros(1, np.int64)
        oracle = Oracle(np.empty_like(state.heads), rows, np.empty(room, QUESTION), asked)
        _replay(
            oracle, ALGORITHMS.index(algorithm), state, source_of(batch), batch.sentences, trees
        )
        if asked[0] <= room:
            return Decisions(rows[: asked[0]], oracle.questions[: asked[0]])
        room = int(asked[0])


def predict_heads(
    model: RowModel, batch: Batch, trees: Trees, algorithm: str, feature_set: str
) -> Array:
    """The heads that any classifier finds for the bunsetsu of `trees`, to compare with theirs."""
    heads, state = np.empty_like(trees.heads), _state_for(batch, feature_set)
    judge, source = Plain(model.compiled()), source_of(batch)
    _predict(judge, ALGORITHMS.index(algorithm), state, source, batch.sentences, trees, heads)
    return heads


@inline
def _load(state: State, source: TokenSource, sentence: Any, begins: Array) -> int:
    """Describe one sentence with its known bunsetsu, and return their number."""
    first, stop = sentence["first_token"], sentence["core_stop"]
    fill_token_table(source, first, stop, state.tokens)
    count = 0
    for token in range(MARGIN, MARGIN + stop - first):
        state.bounds[count] = token
        count += token == MARGIN or begins[state.tokens[token, TOKEN_NUMBER]]
    state.bounds[count] = MARGIN + stop - first
    describe_bunsetsu(state, count)
    return count


@jit_in_place
def _collect_gaps(
    source: TokenSource, sentences: Array, state: State, rows: Array, tokens: Array
) -> int:
    found, table = 0, state.tokens
    for sentence in sentences:
        first, stop = sentence["first_token"], sentence["core_stop"]
        fill_token_table(source, first, stop, table)
        for token in range(MARGIN + 1, MARGIN + stop - first):
            if not must_join(table, token):
                fill_chunk_row(
                    surroundings(state.token_cells, token), state.chunk_places, rows[found]
                )
                tokens[found] = table[token, TOKEN_NUMBER]
                found += 1
    return found


@jit_in_place
def _replay(
    oracle: Oracle,
    algorithm: int,
    state: State,
    source: TokenSource,
    sentences: Array,
    trees: Trees,
) -> None:
    for number, sentence in enumerate(sentences):
        origin, asked = trees.offsets[number], oracle.asked[0]
        for index in range(_load(state, source, sentence, trees.begins)):
            oracle.heads[index] = trees.heads[origin + index]
        find_heads(algorithm, oracle, state)
        for question in oracle.questions[asked : oracle.asked[0]]:
            question["modifier"] += origin
            question["head"] += origin


@jit_in_place
def _predict(
    judge: Any,
    algorithm: int,
    state: State,
    source: TokenSource,
    sentences: Array,
    trees: Trees,
    heads: Array,
) -> None:
    for number, sentence in enumerate(sentences):
        count = _load(state, source, sentence, trees.begins)
        find_heads(algorithm, judge, state)
        for index in range(count):
            heads[trees.offsets[number] + index] = state.heads[index]
