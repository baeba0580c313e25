"""Word-level heads and Universal Dependencies relations, derived by rule from a bunsetsu tree.

A bunsetsu's content word stands for it, and its other words depend on that one.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.grammar.juman import as_unidic
from jpsk.grammar.unidic import NAMES
from jpsk.jit import Array
from jpsk.trees.columns import Columns
from jpsk.trees.tags import Tag, TagSet

RELATIONS = (
    *("_", "root", "nsubj", "obj", "obl", "nmod", "acl", "advcl", "advmod", "det", "cc"),
    *("discourse", "compound", "nummod", "case", "mark", "aux", "punct", "dep"),
)
_NUMBER = {name: number for number, name in enumerate(RELATIONS)}
_PREDICATES = "VERB", "ADJ", "AUX"
_FUNCTIONS = {"ADP": "case", "SCONJ": "mark", "PART": "mark", "AUX": "aux", "PUNCT": "punct"}
_BEFORE_CONTENT = _FUNCTIONS | {"NUM": "nummod"}
_AFTER_CONTENT = _FUNCTIONS | {"SYM": "dep"}
_MODIFIERS = {"ADV": "advmod", "DET": "det", "CCONJ": "cc", "INTJ": "discourse", "PUNCT": "punct"}
_TO_NOUN = _MODIFIERS | dict.fromkeys(_PREDICATES, "acl")
_TO_PREDICATE = _MODIFIERS | dict.fromkeys(_PREDICATES, "advcl")
_CASES = {"が": "nsubj", "は": "nsubj", "を": "obj"}


class _TagRelations(NamedTuple):
    before_content: Array
    after_content: Array
    to_noun: Array
    to_predicate: Array
    inflects: Array


def universal_pos(tag: Tag) -> str:
    return NAMES[as_unidic(tag).pos].universal if tag.pos else "X"


@lru_cache(maxsize=8)
def _tag_relations(tags: TagSet) -> _TagRelations:
    names = [universal_pos(tag) for tag in tags.tags]

    def column(relations: dict[str, str], otherwise: str) -> Array:
        return np.array([_NUMBER[relations.get(name, otherwise)] for name in names], np.int64)

    return _TagRelations(
        column(_BEFORE_CONTENT, "compound"),
        column(_AFTER_CONTENT, "compound"),
        column(_TO_NOUN, "nmod"),
        column(_TO_PREDICATE, "obl"),
        np.array([name in _PREDICATES for name in names], bool),
    )


def word_links(columns: Columns) -> tuple[Array, Array]:
    """Each token's head (-1 for none) and its number in RELATIONS."""
    count = len(columns.tokens)
    if not len(columns.bunsetsu):
        return np.full(count, -1), np.full(count, _NUMBER["_"])
    table, tags = _tag_relations(columns.batch.tags), columns.tag
    content, function = columns.bunsetsu["content"], columns.bunsetsu["function"]
    heads = content[columns.bunsetsu_of_token]
    before = np.arange(count) < heads
    relations = np.where(before, table.before_content[tags], table.after_content[tags])

    # A noun with an auxiliary, such as 学生だ or 勉強した, is a predicate too.
    inflected = np.cumsum(table.inflects[tags])
    is_predicate = table.inflects[tags[content]] | (
        inflected[columns.bunsetsu["token_stop"] - 1] > inflected[content]
    )
    to_predicate = is_predicate[columns.head_row]
    links = np.where(to_predicate, table.to_predicate[tags[content]], table.to_noun[tags[content]])
    for phrase, clause in ("obl", "advcl"), ("nmod", "acl"):
        links[is_predicate & (links == _NUMBER[phrase])] = _NUMBER[clause]
    particles = columns.start[function], columns.end[function]
    links[columns.spells(*particles, "の") & ~is_predicate] = _NUMBER["nmod"]
    for particle, relation in _CASES.items():
        links[(links == _NUMBER["obl"]) & columns.spells(*particles, particle)] = _NUMBER[relation]

    is_root = columns.bunsetsu["head"] < 0
    heads[content] = np.where(is_root, -1, content[columns.head_row])
    relations[content] = np.where(is_root, _NUMBER["root"], links)
    relations[columns.only_tagged[columns.sentence_of_token]] = _NUMBER["_"]
    return heads, relations
