"""The feature templates of a dependency decision: does the modifier depend on this head?"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.parser import attributes as a
from jpsk.parser import tokens as t

# Where a template reads: the two bunsetsu, the one after the head, or the pair's own row.
MODIFIER, HEAD, AFTER_HEAD, PAIR = SOURCES = range(4)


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
_OF_BOTH = {
    "content": a.CONTENT + t.LEMMA,
    "content.pos": a.CONTENT + t.POS,
    "before-content.pos": a.BEFORE_CONTENT,
    "size": a.SIZE,
    "function": a.FUNCTION + t.WORD,
    "function.pos": a.FUNCTION + t.POS,
    "function.form": a.FUNCTION + t.FORM,
    "ending": a.ENDING,
    "marker": a.MARKER,
    "marker+punctuation": a.SIGNATURE,
    "punctuation": a.PUNCTUATION,
    "closer": a.CLOSER,
    "position": a.POSITION,
    "kind": a.KIND,
    "last-child": a.LAST_CHILD,
}
_OF_HEAD = {
    "first-word": a.FIRST_WORD,
    "opener": a.OPENER,
    "child-cases": a.CHILD_CASES,
    "later-predicates": a.LATER_PREDICATES,
    "later-commas": a.LATER_COMMAS,
    "next-predicate": a.NEXT_PREDICATE,
}
_OF_AFTER_HEAD = "content", "content.pos", "marker", "marker+punctuation", "punctuation", "kind"
_OF_PAIR = {
    "distance": a.DISTANCE,
    "commas-between": a.COMMAS_BETWEEN,
    "topic-between": a.TOPICS_BETWEEN,
    "predicates-between": a.PREDICATES_BETWEEN,
    "brackets": a.BRACKETS,
    "same-marker": a.SAME_BETWEEN,
    "case-taken": a.CASE_TAKEN,
    "likeness": a.LIKENESS,
    "likeness-later": a.LIKENESS_LATER,
}
_TUNED = (
    *(Template(f"modifier.{name}", MODIFIER, column) for name, column in _OF_BOTH.items()),
    *(Template(f"head.{name}", HEAD, column) for name, column in (_OF_BOTH | _OF_HEAD).items()),
    *(Template(f"after-head.{name}", AFTER_HEAD, _OF_BOTH[name]) for name in _OF_AFTER_HEAD),
    *(Template(name, PAIR, column) for name, column in _OF_PAIR.items()),
)
FEATURE_SETS = {"tuned": _TUNED, "paper": _PAPER}


def names_in(feature_set: str) -> tuple[str, ...]:
    return tuple(template.name for template in FEATURE_SETS[feature_set])


def places_in(feature_set: str) -> Array:
    """The source and column of each template, for compiled code."""
    return np.array([template[1:] for template in FEATURE_SETS[feature_set]], np.uint32)
