"""Part-of-speech tags."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple


class Tag(NamedTuple):
    """A part of speech with its levels joined by "-", and the inflection, empty if none."""

    pos: str
    inflection_type: str = ""
    inflection_form: str = ""


@lru_cache(maxsize=1 << 14)
def tag_from_fields(*fields: str) -> Tag:
    """The tag for POS levels followed by an inflection type and form. "*" is an empty field."""
    *levels, kind, form = ("" if field == "*" else field for field in fields)
    return Tag("-".join(filter(None, levels)), kind, form)


class TagSet:
    """Numbered tags. It hashes by identity, so tables derived from one can be cached cheaply."""

    def __init__(self, tags: Iterable[Tag]) -> None:
        self.tags = tuple(tags)

    @cached_property
    def fields(self) -> list[tuple[str, ...]]:
        """The tags as plain tuples, which Python unpacks faster."""
        return list(map(tuple, self.tags))
