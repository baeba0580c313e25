"""The parts of speech of long words: which ones the rules allow, and the tags that they make."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.grammar.unidic import unidic_pos
from jpsk.jit import Array
from jpsk.joiner.tokens import tag_features
from jpsk.trees.tags import Tag, TagSet

VERB, ADJECTIVE, AUXILIARY = _INFLECTING = "動詞-一般", "形容詞-一般", "助動詞"
NOUN, ADVERB, ADJECTIVAL = "名詞-普通名詞-一般", "副詞", "形状詞-一般"
_PARTICLES = "助詞-格助詞", "助詞-接続助詞", "助詞-副助詞", "助詞-係助詞"
_NAMES = "一般", "人名-一般", "人名-姓", "人名-名", "地名-一般", "地名-国"
CLASSES = (
    *_INFLECTING,
    *_PARTICLES,
    *(NOUN, ADVERB, ADJECTIVAL, "名詞-数詞", "代名詞", "接続詞", "感動詞-一般", "補助記号-一般"),
    *(f"名詞-固有名詞-{name}" for name in _NAMES),
)
OWN_TAG = len(CLASSES)  # the class of a lone token that keeps its tag
# Sets of classes are bit masks. The first classes inflect, and the next are particles.
INFLECTING_COUNT = len(_INFLECTING)
FUNCTION_WORDS = sum(1 << CLASSES.index(name) for name in (AUXILIARY, *_PARTICLES))
ALONE, IN_COMPOUND = range(2)

# A short unit's tag says what it may be (可能), and a long unit's what it is here.
_SETTLED = {
    "動詞-非自立可能": (VERB,),
    "形容詞-非自立可能": (ADJECTIVE,),
    "名詞-普通名詞-サ変可能": (NOUN,),
    "名詞-普通名詞-助数詞可能": (NOUN,),
    "名詞-普通名詞-副詞可能": (NOUN, ADVERB),
    "名詞-普通名詞-形状詞可能": (NOUN, ADJECTIVAL),
    "名詞-普通名詞-サ変形状詞可能": (NOUN, ADJECTIVAL),
}
SHORT_ONLY = frozenset(_SETTLED)
_LAST_OF = {
    VERB: ("動詞", "接尾辞-動詞的", "助動詞"),
    ADJECTIVE: ("形容詞", "接尾辞-形容詞的"),
}
_LIKE_ADJECTIVES = "助動詞-ナイ", "助動詞-タイ", "助動詞-ラシイ"


class Tagging(NamedTuple):
    """What follows from a short unit's tag, with a row for each."""

    features: Array
    allowed: Array  # the classes of a word that ends with it: ALONE, and IN_COMPOUND
    tags: Array  # by class, the long word's tag
    inflects: Array
    has_plain_form: Array  # not so the ん of かもしれません, whose base form is ぬ


def _mask(names: tuple[str, ...]) -> int:
    return sum(1 << CLASSES.index(name) for name in names)


@lru_cache(maxsize=1024)
def _allowed(pos: str, kind: str) -> tuple[int, int]:
    pos = ADJECTIVE if kind in _LIKE_ADJECTIVES else unidic_pos(pos)
    inflecting = tuple(name for name, lasts in _LAST_OF.items() if pos.startswith(lasts))
    in_compound = CLASSES[INFLECTING_COUNT:] + inflecting + (AUXILIARY,) * len(inflecting)
    return _mask(_SETTLED.get(pos, ())) or 1 << OWN_TAG, _mask(in_compound)


@lru_cache(maxsize=8)
def tagging_of(short: TagSet) -> tuple[TagSet, Tagging]:
    """The long words' tags, which begin with the short ones, and how to choose among them."""
    inflections = dict.fromkeys(tag[1:] for tag in short.tags)
    numbers = {inflection: number for number, inflection in enumerate(inflections)}
    tags = list(short.tags)
    table = np.empty((len(tags), OWN_TAG + 1), np.int32)
    table[:, OWN_TAG] = np.arange(len(tags))
    own_inflection = np.array([numbers[tag[1:]] for tag in short.tags], np.int32)
    for number, name in enumerate(CLASSES):
        inflects = number < INFLECTING_COUNT
        table[:, number] = len(tags) + own_inflection * inflects
        tags += [Tag(name, *inflection) for inflection in inflections] if inflects else [Tag(name)]
    allowed = [_allowed(tag.pos, tag.inflection_type) for tag in short.tags]
    masks = np.array(allowed, np.int64).reshape(-1, 2)
    inflecting = masks[:, IN_COMPOUND] & _mask(_INFLECTING) != 0
    plain = np.array([tag.inflection_type != "助動詞-ヌ" for tag in short.tags], np.bool_)
    return TagSet(tags), Tagging(tag_features(short), masks, table, inflecting, plain)
