"""Tables of feature values, with a track for each feature and a column for each token or piece."""

from jpsk.jit import Array, inline, u64

EDGE = 1  # every value beyond a sentence's ends
MARGIN = 3  # such columns between two sentences


def around_gap(name: str, track: int, *distances: int) -> dict[str, tuple[int, int]]:
    """Templates, named by their distance from the gap: −1 just before it, +1 just after."""
    return {f"{name}[{d:+}]": (track, d - (d > 0)) for d in distances}


@inline
def put_margin(values: Array, column: int) -> int:
    for track in range(len(values)):
        for offset in range(MARGIN):
            values[track, u64(column + offset)] = EDGE
    return column + MARGIN
