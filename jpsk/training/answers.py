"""Checking that a corpus holds the answers that a stage is trained on, or scored against.

Each function returns the sentences to use. `role` names the corpus in the error.
"""

from collections import Counter

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.grammar.unidic import unidic_pos
from jpsk.trees.annotation import Annotation

_MOST_FOREIGN_TAGS = 0.05  # other tag sets share up to half of their words' tags with UniDic
_MOST_SHORT_TAGS = 0.02  # a fifth of short units have a tag with 可能, and long ones none


def with_words(given: Sentences, role: str = "corpus") -> list[Annotation]:
    sentences = sentences_in(given)
    if uncut := [sentence for sentence in sentences if not sentence.has_words]:
        example = max(uncut, key=lambda sentence: len(sentence.text))
        cause = "has bunsetsu but no words" if example.chunks else "is not cut into words"
        raise InputError(
            f"the {role} {cause}, as in {example.text[:20]!r}; "
            "give text with spaces between words, or a tagged corpus"
        )
    return sentences


def with_tags(given: Sentences, role: str) -> list[Annotation]:
    """In any tag set. An empty corpus passes."""
    sentences = sentences_in(given)
    if sentences and not any(word.tag.pos for sentence in sentences for word in sentence.words):
        raise InputError(f"the {role} has no parts of speech")
    return with_words(sentences, role)


def with_unidic_pos(given: Sentences, stage: str = "tagger") -> list[Annotation]:
    sentences = with_words(given)
    counts = Counter(word.tag.pos for sentence in sentences for word in sentence.words)
    foreign = Counter({pos: n for pos, n in counts.items() if not unidic_pos(pos)})
    if foreign.total() > _MOST_FOREIGN_TAGS * counts.total():
        ((commonest, _),) = foreign.most_common(1)
        found = f"another set's, such as {commonest}" if commonest else "untagged words"
        raise InputError(f"the {stage} needs UniDic's tags, but the corpus has {found}")
    return sentences


def with_long_words(given: Sentences) -> list[Annotation]:
    """With long units as their `words`, be they the corpus's own or marked beside those."""
    sentences = [
        Annotation(each.text, each.long_words or each.words).without_spaces()
        for each in with_words(given)
    ]
    tags = [word.tag.pos for sentence in sentences for word in sentence.words]
    if sum("可能" in pos for pos in tags) > _MOST_SHORT_TAGS * len(tags):
        raise InputError(
            "the corpus is in short units; the joiner needs long ones, as its words or as"
            " `jpsk parse --unit long` marks them"
        )
    return with_unidic_pos(sentences, "joiner")


def with_trees(given: Sentences, role: str = "corpus") -> list[Annotation]:
    """Those that have trees, less their words of white space. An empty corpus passes."""
    sentences = sentences_in(given)
    trees = [each for each in map(Annotation.without_spaces, sentences) if each.chunks]
    if sentences and not trees:
        raise InputError(f"the {role} has no bunsetsu trees; KNP and CaboCha files have them")
    return trees
