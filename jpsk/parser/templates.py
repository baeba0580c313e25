"""The feature templates of a dependency decision: does the modifier depend on this head?"""

from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, inline
from jpsk.kernel.scoring.items import ItemScorer, item_scorer
from jpsk.kernel.scoring.rows import RowScorer
from jpsk.parser import attributes as a
from jpsk.parser import tokens as t
from jpsk.text.symbols import EMPTY, extended

# Where a template reads: the two bunsetsu, the head's neighbours, the bunsetsu that waits to
# the left of the modifier, some that lie further on, or the pair's own row.
MODIFIER, HEAD, BEFORE_HEAD, AFTER_HEAD, WAITING = range(5)
SECOND_AFTER_HEAD, NEXT_PREDICATE, LAST, PAIR = range(5, 9)
SOURCES = range(PAIR + 1)
NOWHERE = len(SOURCES)


class Template(NamedTuple):
    """One value, or the conjunction of two."""

    name: str
    source: int
    column: int
    second_source: int = NOWHERE
    second_column: int = 0

    @property
    def is_fixed(self) -> bool:
        """Whether it reads one bunsetsu, and gets the same value for every decision."""
        return self.source != PAIR and self.second_source == NOWHERE and self.column < a.LAST_CHILD


@inline
def conjoined(first: Any, second: Any) -> Any:
    """The value of a conjunction, from two integers or arrays of them."""
    return extended(extended(EMPTY, first), second)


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
    Template("distance", PAIR, a.DISTANCE),
    Template("opener-between", PAIR, a.OPENER_BETWEEN),
    Template("closer-between", PAIR, a.CLOSER_BETWEEN),
    Template("comma-between", PAIR, a.COMMA_BETWEEN),
    *(Template("case-between", PAIR, a.CASES_BETWEEN + k) for k in range(len(a.CASES))),
)
_OWN_COLUMNS = {
    "content": a.CONTENT + t.LEMMA,
    "content.pos": a.CONTENT + t.POS,
    "content.script": a.CONTENT + t.SCRIPT,
    "content.last-char": a.CONTENT + t.LAST_CHAR,
    "tail": a.TAIL + t.LEMMA,
    "size": a.SIZE,
    "before-content.pos": a.BEFORE_CONTENT,
    "first-word": a.FIRST_WORD,
    "function": a.FUNCTION + t.WORD,
    "function.pos": a.FUNCTION + t.POS,
    "function.form": a.FUNCTION + t.FORM,
    "last-form": a.LAST_FORM,
    "ending": a.ENDING,
    "marker": a.MARKER,
    "marker+punctuation": a.SIGNATURE,
    "punctuation": a.PUNCTUATION,
    "opener": a.OPENER,
    "closer": a.CLOSER,
    "position": a.POSITION,
    "kind": a.KIND,
    "last-child": a.LAST_CHILD,
    "nearest-child": a.NEAREST_CHILD_WORD,
    "child-cases": a.CHILD_CASES,
    "child-count": a.CHILD_COUNT,
}
_PAIR_COLUMNS = {
    "commas-between": a.COMMAS_BETWEEN,
    "topic-between": a.CASES_BETWEEN + a.CASES.index("は"),
    "and-between": a.CASES_BETWEEN + a.CASES.index("と"),
    "opener-between": a.OPENER_BETWEEN,
    "closer-between": a.CLOSER_BETWEEN,
    "brackets": a.BRACKETS,
    "same-marker": a.SAME_BETWEEN,
    "same-child": a.SAME_CHILD,
    "case-taken": a.CASE_TAKEN,
    "likeness": a.LIKENESS,
    "likeness-later": a.LIKENESS_LATER,
    "likeness-after": a.LIKENESS_AFTER,
}
_MORE_PAIR_COLUMNS = {
    "steps": a.STEPS,
    "steps-left": a.STEPS_LEFT,
    "predicates-between": a.PREDICATES_BETWEEN,
    **{f"{case}-between": a.CASES_BETWEEN + a.CASES.index(case) for case in "がをにも"},
}
_SOURCE_NAMES = {
    "modifier": MODIFIER,
    "head": HEAD,
    "before-head": BEFORE_HEAD,
    "after-head": AFTER_HEAD,
    "waiting": WAITING,
    "second-after-head": SECOND_AFTER_HEAD,
    "next-predicate": NEXT_PREDICATE,
    "last": LAST,
}


def _named(name: str) -> Template:
    if name in (of_pair := _PAIR_COLUMNS | _MORE_PAIR_COLUMNS):
        return Template(name, PAIR, of_pair[name])
    source, _, column = name.partition(".")
    return Template(name, _SOURCE_NAMES[source], _OWN_COLUMNS[column])


def _each(source: str, columns: str) -> list[Template]:
    return [_named(f"{source}.{column}") for column in columns.split()]


def _conjunction(first: str, second: str) -> Template:
    return Template(f"{first} & {second}", *_named(first)[1:3], *_named(second)[1:3])


_OF_BOTH = """content content.pos function function.pos function.form ending
    punctuation closer position last-child"""
# Chosen greedily, by cross-validation on the training splits.
_TUNED = (
    *_each("modifier", f"{_OF_BOTH} marker marker+punctuation kind"),
    *_each("head", f"{_OF_BOTH} content.script before-content.pos first-word last-form opener"),
    *_each("head", "child-cases child-count"),
    *_each("before-head", "content"),
    *_each("after-head", "content content.pos marker+punctuation punctuation opener kind"),
    *_each("waiting", "content.pos marker+punctuation"),
    *(_named(name) for name in _PAIR_COLUMNS if name != "commas-between"),
    # These give a model of degree 2 the few subsets of three and four features that matter.
    _conjunction("modifier.marker+punctuation", "head.marker+punctuation"),
    _conjunction("modifier.marker+punctuation", "head.kind"),
    _conjunction("modifier.marker+punctuation", "commas-between"),
    _conjunction("modifier.punctuation", "head.punctuation"),
    _conjunction("modifier.kind", "head.kind"),
    _conjunction("head.marker+punctuation", "head.content.pos"),
)
_OF_ANY = "content content.pos marker+punctuation ending"
_OF_NEIGHBOURS = f"{_OF_ANY} content.last-char function function.pos punctuation closer kind"
# Pairs of low rank cost one vector for each feature, where a trie's cost grows with their square.
_WIDE = (
    *_each("modifier", " ".join(_OWN_COLUMNS)),
    *_each("head", " ".join(_OWN_COLUMNS)),
    *_each("before-head", _OF_NEIGHBOURS),
    *_each("after-head", f"{_OF_NEIGHBOURS} first-word content.script last-form opener tail"),
    *_each("waiting", f"{_OF_NEIGHBOURS} last-child"),
    *_each("second-after-head", _OF_ANY),
    *_each("next-predicate", _OF_ANY),
    *_each("last", "content ending"),
    *map(_named, _PAIR_COLUMNS | _MORE_PAIR_COLUMNS),
    *(template for template in _TUNED if template.second_source != NOWHERE),
)
FEATURE_SETS = {"wide": _WIDE, "tuned": _TUNED, "paper": _PAPER}
_WORDS = (
    *(a.CONTENT + t.LEMMA, a.TAIL + t.LEMMA, a.FIRST_WORD, a.CONTENT + t.LAST_CHAR),
    *(a.ENDING, a.FUNCTION + t.WORD, a.SIGNATURE, a.MARKER),
)
# Labels come out better from these few than from all, and several times faster.
_FOR_LABELS = {
    *_each("modifier", "content content.pos function ending closer last-child marker+punctuation"),
    *_each("head", "content content.pos ending opener closer position last-child"),
    *_each("waiting", "marker+punctuation"),
    *map(_named, ("brackets", "same-marker", "same-child", "likeness")),
    _conjunction("modifier.punctuation", "head.punctuation"),
    _conjunction("modifier.kind", "head.kind"),
    _conjunction("head.marker+punctuation", "head.content.pos"),
}


def names_in(feature_set: str) -> tuple[str, ...]:
    return tuple(template.name for template in FEATURE_SETS[feature_set])


def families_in(feature_set: str) -> list[str]:
    """A template of one bunsetsu's column is of a family with those that read it in others."""
    return [
        name if source == PAIR or second != NOWHERE else name.partition(".")[2]
        for name, source, _, second, _ in FEATURE_SETS[feature_set]
    ]


def bunsetsu_scorer(scorer: RowScorer, feature_set: str, rows: int) -> ItemScorer:
    """Its own values are those of `changing_places_in`."""
    readings = [each[1:3] if each.is_fixed else None for each in FEATURE_SETS[feature_set]]
    return item_scorer(scorer, readings, _WORDS, rows)


def for_labels(feature_set: str, rows: Array) -> Array:
    """The rows with only the features that the labeller learns from."""
    if feature_set == "paper":
        return rows
    return rows * np.array([template in _FOR_LABELS for template in FEATURE_SETS[feature_set]])


def places_in(feature_set: str) -> Array:
    """The sources and columns of each template, for compiled code."""
    return np.array([template[1:] for template in FEATURE_SETS[feature_set]], np.uint32)


def changing_places_in(feature_set: str) -> Array:
    return places_in(feature_set)[[not each.is_fixed for each in FEATURE_SETS[feature_set]]]
