"""The strings behind hashed feature values, which a model keeps in order to explain itself."""

from collections.abc import Callable, Collection

import numpy as np

from jpsk.jit import Array


def packed_names(names: dict[int, str], values: Collection[int]) -> Array:
    lines = (f"{value} {names[value]}" for value in sorted(values) if value in names)
    return np.frombuffer("\n".join(lines).encode(errors="replace"), np.uint8)


def namer(packed: Array, more: dict[int, str]) -> Callable[[int], str]:
    lines = packed.tobytes().decode(errors="replace").split("\n")
    known = dict(line.partition(" ")[::2] for line in lines)
    return lambda value: more.get(value) or known.get(str(value), f"#{value:x}")


def character_name(code: int) -> str:
    return chr(code) if chr(code).isprintable() else f"U+{code:04X}"
