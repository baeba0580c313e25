"""The feature templates of a dependency decision: does the modifier depend on this head?"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.parser import attributes as a
from jpsk.parser import tokens as t

# Where a template reads: the two bunsetsu, their neighbours, or the pair's own row.
MODIFIER, HEAD, BEFORE_MODIFIER, AFTER_MODIFIER, BEFORE_HEAD, AFTER_HEAD, PAIR = range(7)


class Template(NamedTuple):
    name: str
    source: int
    column: int


def _paper_word(name: str, source: int, word: int) -> list[Template]:
    parts = {"word": t.WORD, "major": t.MAJOR, "pos": t.POS, "type": t.INFLECTION, "form": t.FORM}
    return [Template(f"{name}.{part}", source, word + column) for part, column in parts.items()]


def _paper_bunsetsu(name: str, source: int) -> list[Template]:
    return [
        *_paper_word(f"{name}.content", source, a.TAIL),
        *_paper_word(f"{name}.function", source, a.FUNCTION),
        Template(f"{name}.opener", source, a.OPENER),
        Template(f"{name}.closer", source, a.CLOSER),
        Template(f"{name}.punctuation", source, a.PUNCTUATION),
        Template(f"{name}.position", source, a.POSITION),
        # Dynamic features A and B.
        *(Template(f"{name}.child", source, a.CHILDREN + k) for k in range(a.CHILDREN_KEPT)),
    ]


# Kudo and Matsumoto, CoNLL 2002.
_PAPER = (
    *_paper_bunsetsu("modifier", MODIFIER),
    *_paper_bunsetsu("head", HEAD),
    Template("head.own-head", HEAD, a.OWN_HEAD_POS),  # dynamic feature C
    Template("distance", PAIR, a.COARSE_DISTANCE),
    Template("opener-between", PAIR, a.OPENER_BETWEEN),
    Template("closer-between", PAIR, a.CLOSER_BETWEEN),
    Template("comma-between", PAIR, a.COMMA_BETWEEN),
    *(Template("case-between", PAIR, a.CASES_BETWEEN + k) for k in range(len(a.CASES))),
)
_TUNED = (
    Template("modifier.content", MODIFIER, a.CONTENT + t.LEMMA),
    Template("modifier.content.pos", MODIFIER, a.CONTENT + t.POS),
    Template("modifier.function", MODIFIER, a.FUNCTION + t.WORD),
    Template("modifier.function.pos", MODIFIER, a.FUNCTION + t.POS),
    Template("modifier.function.form", MODIFIER, a.FUNCTION + t.FORM),
    Template("modifier.ending", MODIFIER, a.ENDING),
    Template("modifier.punctuation", MODIFIER, a.PUNCTUATION),
    Template("modifier.position", MODIFIER, a.POSITION),
    Template("modifier.kind", MODIFIER, a.KIND),
    Template("modifier.last-child", MODIFIER, a.LAST_CHILD),
    Template("head.content", HEAD, a.CONTENT + t.LEMMA),
    Template("head.content.pos", HEAD, a.CONTENT + t.POS),
    Template("head.function", HEAD, a.FUNCTION + t.WORD),
    Template("head.function.pos", HEAD, a.FUNCTION + t.POS),
    Template("head.function.form", HEAD, a.FUNCTION + t.FORM),
    Template("head.ending", HEAD, a.ENDING),
    Template("head.punctuation", HEAD, a.PUNCTUATION),
    Template("head.kind", HEAD, a.KIND),
    Template("head.first-word", HEAD, a.FIRST_WORD),
    Template("head.last-child", HEAD, a.LAST_CHILD),
    Template("head.later-predicates", HEAD, a.LATER_PREDICATES),
    Template("after-head.content", AFTER_HEAD, a.CONTENT + t.LEMMA),
    Template("after-head.content.pos", AFTER_HEAD, a.CONTENT + t.POS),
    Template("after-head.marker", AFTER_HEAD, a.MARKER),
    Template("distance", PAIR, a.DISTANCE),
    Template("commas-between", PAIR, a.COMMAS_BETWEEN),
    Template("brackets", PAIR, a.BRACKETS),
    Template("same-marker", PAIR, a.SAME_BETWEEN),
    Template("case-taken", PAIR, a.CASE_TAKEN),
    Template("likeness", PAIR, a.LIKENESS),
    Template("likeness-later", PAIR, a.LIKENESS_LATER),
)
FEATURE_SETS = {"tuned": _TUNED, "paper": _PAPER}


def names_in(feature_set: str) -> tuple[str, ...]:
    return tuple(template.name for template in FEATURE_SETS[feature_set])


def places_in(feature_set: str) -> Array:
    """The source and column of each template, for compiled code."""
    return np.array([template[1:] for template in FEATURE_SETS[feature_set]], np.uint32)
