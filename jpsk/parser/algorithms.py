"""The two ways from yes-or-no decisions to a projective, head-final tree.

Both ask a judge whether one bunsetsu depends on another. The judge is a model, or an oracle that
answers from a known tree and keeps the questions as training examples.
"""

from typing import Any

from jpsk.jit import inline, inner
from jpsk.parser.attributes import note_link
from jpsk.parser.judges import depends
from jpsk.parser.state import State, consider

ALGORITHMS = "stack", "cascaded"
STACK, CASCADED = range(2)
_OPEN = -1


@inline
def _try_link(judge: Any, state: State, place: int, j: int, is_forced: bool) -> bool:
    """Ask about the bunsetsu at a place in state.pending."""
    i = state.pending[place]
    consider(state, i, j, state.pending[place - 1] if place else -1)
    if not depends(judge, state, i, j, is_forced):
        return False
    state.heads[i] = j
    note_link(state.table, i, j)
    return True


@inner
def stack_parse(judge: Any, state: State) -> None:
    """Sassano's algorithm (2004), which asks at most twice for each bunsetsu."""
    stack, depth = state.pending, 0
    for j in range(state.size[0]):
        while depth and _try_link(judge, state, depth - 1, j, j == state.size[0] - 1):
            depth -= 1
        stack[depth], state.heads[j] = j, _OPEN
        depth += 1


@inner
def cascaded_chunking(judge: Any, state: State) -> None:
    """Kudo and Matsumoto's algorithm (2002): tag neighbours, drop the finished, and repeat."""
    live, size, heads = state.pending, state.size[0], state.heads
    for index in range(size):
        live[index], heads[index] = index, _OPEN
    while size > 1:
        for place in range(size - 1):
            if heads[live[place]] == _OPEN:
                _try_link(judge, state, place, live[place + 1], place == size - 2)
        # A tagged bunsetsu goes once nothing more can attach to it: when it is first, or its
        # left neighbour has just declined it.
        kept, follows_open = 0, True
        for place in range(size):
            index = live[place]
            is_open = heads[index] == _OPEN
            if is_open or not follows_open:
                live[kept] = index
                kept += 1
            follows_open = is_open
        size = kept


@inline
def find_heads(algorithm: int, judge: Any, state: State) -> None:
    if algorithm == STACK:
        stack_parse(judge, state)
    else:
        cascaded_chunking(judge, state)
