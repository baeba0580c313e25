"""The compiled loop from a batch of tagged sentences to their trees."""

from typing import NamedTuple

from jpsk.jit import Array, inline, jit_in_place, specialized
from jpsk.kernel.bits import assume
from jpsk.kernel.scoring.items import look_up_items
from jpsk.kernel.scoring.rows import RowScorer, score_exactly
from jpsk.kernel.scoring.table import WEIGHT_SCALE, table_scores_at
from jpsk.parser.algorithms import find_heads
from jpsk.parser.attributes import CONTENT_TOKEN, FUNCTION_TOKEN
from jpsk.parser.chunker import fill_chunk_row, must_join, surroundings
from jpsk.parser.confidence import fill_evidence, probability
from jpsk.parser.judges import SURE, Labelling
from jpsk.parser.state import State, describe_bunsetsu
from jpsk.parser.tokens import (
    AFTER_TAB,
    MARGIN,
    TOKEN_COLUMNS,
    TOKEN_NUMBER,
    TokenSource,
    fill_token_table,
)


class Engine(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    algorithm: int
    chunker: RowScorer
    guesses: Array  # its screen's, for each gap
    buckets: Array
    judge: Labelling
    calibration: Array
    state: State


@inline
def _score_gap(chunker: RowScorer, state: State, token: int, guess: float) -> float:
    if abs(guess) >= chunker.threshold:
        return guess
    fill_chunk_row(surroundings(state.token_cells, token), state.chunk_places, state.chunk_row)
    return score_exactly(chunker, state.chunk_row)


@inline
def chunk(engine: Engine, token_count: int, given: Array) -> int:
    """Fill the state's bounds and return the number of bunsetsu.

    If `given` is not empty, it marks the tokens that begin one.
    """
    state, links = engine.state, engine.judge.links
    assume(state.tokens.shape[1] == TOKEN_COLUMNS)
    guesses = engine.guesses[: 0 if len(given) else token_count]
    screen, places = engine.chunker.screen, state.chunk_places
    table_scores_at(screen, state.token_cells, places, TOKEN_COLUMNS, engine.buckets, guesses)
    count = 0
    for token in range(MARGIN, MARGIN + token_count):
        if token == MARGIN:
            score = SURE
        elif len(given):
            score = SURE if given[state.tokens[token, TOKEN_NUMBER]] else -SURE
        elif state.tokens[token, AFTER_TAB]:
            score = SURE
        elif must_join(state.tokens, token):
            score = -SURE
        else:
            guess = guesses[token - MARGIN] / WEIGHT_SCALE
            score = _score_gap(engine.chunker, state, token, guess) * engine.judge.scale
        if score > 0:
            state.bounds[count] = token
            link = links[count]
            link["score"], link["refusal"], link["label"], link["boundary"] = SURE, SURE, 0, score
            count += 1
        else:
            links[count - 1]["boundary"] = min(links[count - 1]["boundary"], -score)
    state.bounds[count], links[count]["boundary"] = MARGIN + token_count, SURE
    return count


@specialized
@jit_in_place
def parse_sentences(
    engine: Engine, source: TokenSource, sentences: Array, given: Array, out: Array, evidence: Array
) -> int:
    """Fill `out` with bunsetsu and return their number.

    `evidence` has a row for each, to calibrate on, or just one row of scratch.
    """
    state, links, total = engine.state, engine.judge.links, 0
    for sentence in sentences:
        first, core_stop = sentence["first_token"], sentence["core_stop"]
        fill_token_table(source, first, core_stop, state.tokens)
        count = chunk(engine, core_stop - first, given)
        describe_bunsetsu(state, count)
        if engine.judge.bunsetsu.is_usable and count > 1:
            look_up_items(
                engine.judge.scorer.pairs, engine.judge.bunsetsu, state.table[: count + 1]
            )
        find_heads(engine.algorithm, engine.judge, state)
        sentence["first_bunsetsu"], sentence["bunsetsu_stop"] = total, total + count
        for index in range(count):
            # An aside joins the bunsetsu that it follows, and so leaves the tree as it was.
            is_last, bunsetsu = index == count - 1, out[total]
            after = state.tokens[state.bounds[index + 1], TOKEN_NUMBER]
            bunsetsu["first_token"] = first
            bunsetsu["token_stop"] = first = sentence["token_stop"] if is_last else after
            bunsetsu["content"] = state.table[index, CONTENT_TOKEN]
            bunsetsu["function"] = state.table[index, FUNCTION_TOKEN]
            bunsetsu["head"], bunsetsu["label"] = state.heads[index], links[index]["label"]
            bunsetsu["score"], bunsetsu["probability"] = 0.0, 1.0
            if not is_last:
                row = evidence[min(total, len(evidence) - 1)]
                fill_evidence(links, state.heads, index, row)
                bunsetsu["score"] = links[index]["margin"]
                bunsetsu["probability"] = probability(engine.calibration, row)
            total += 1
    return total
