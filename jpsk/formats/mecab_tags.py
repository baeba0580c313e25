"""Tags that came from MeCab's output, and go back into it unchanged."""

from jpsk.trees.tags import Tag

# MeCab drops white space. We add this field to the word before it, so that text reads back.
GAP_FIELD = "SpacesAfter="


class MecabTag(Tag):
    """A tag with all that followed the word on its line, which a `Tag` has no room for."""

    features: str

    @classmethod
    def of(cls, tag: Tag, features: str) -> MecabTag:
        given = cls(*tag)
        given.features = features
        return given

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MecabTag) and self.features == other.features

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.features)
