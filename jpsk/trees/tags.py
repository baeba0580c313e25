"""Part-of-speech tags."""

from collections.abc import Iterable
from typing import NamedTuple


class Tag(NamedTuple):
    """A part of speech with its levels joined by "-", and the inflection, empty if none."""

    pos: str
    inflection_type: str = ""
    inflection_form: str = ""


class TagSet:
    """Numbered tags. It hashes by identity, so tables derived from one can be cached cheaply."""

    def __init__(self, tags: Iterable[Tag]) -> None:
        self.tags = tuple(tags)
