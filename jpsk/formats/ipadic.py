"""Sentences that MeCab tagged with IPADIC, as input to the parser."""

from jpsk.grammar.ipadic import to_unidic
from jpsk.trees.annotation import Annotation


def with_unidic_tags(annotation: Annotation) -> Annotation:
    """The sentence as the parser wants it, whether MeCab tagged it with IPADIC or UniDic."""
    following = [*(word.tag for word in annotation.words[1:]), None]
    words = (
        word._replace(tag=to_unidic(word.tag, surface, after))
        for word, surface, after in zip(
            annotation.words, annotation.surfaces(), following, strict=False
        )
    )
    return annotation._replace(words=tuple(words))
