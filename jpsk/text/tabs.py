"""A tab parts columns, so nothing that is one phrase lies across it."""

from jpsk.jit import Array, inline
from jpsk.text.units import Words

_TAB = ord("\t")


@inline
def has_tab(text: Array, words: Words, first: int, stop: int) -> bool:
    """Whether one lies between any of these words and the word before it."""
    for word in range(max(first, 1), stop):
        for place in range(words.ends[word - 1], words.starts[word]):
            if text[place] == _TAB:
                return True
    return False
