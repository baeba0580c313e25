"""The parser's subsets in readable form."""

import sys
from functools import cache, lru_cache
from itertools import product
from typing import Any, cast

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import Describe, Explanation, Reason
from jpsk.kernel.scoring.rows import ABSENT
from jpsk.parser import attributes as a
from jpsk.parser import tokens as t
from jpsk.parser.gold import decisions, trees_in
from jpsk.parser.model import ParserModel
from jpsk.parser.stage import ParserStage
from jpsk.parser.templates import FEATURE_SETS, NOWHERE, PAIR
from jpsk.text.characters import KIND_NAMES
from jpsk.text.symbols import EMPTY, extended
from jpsk.trees.batch import Batch
from jpsk.trees.results import sentences_of

_ROLES = {t.COMMA: "、", t.STOP: "。"}
_KINDS = dict(enumerate(("nominal", "predicate", "particle", "modifier", "other"), t.NOMINAL))
_LIKENESS = "none", "slight", "some", "much", "same start", "same end", "same word"
_OWN_NAMES = {
    a.PUNCTUATION: _ROLES,
    a.KIND: _KINDS,
    a.POSITION: {a.IS_FIRST: "first", a.IS_LAST: "last", a.IS_FIRST | a.IS_LAST: "only"},
    a.CONTENT + t.SCRIPT: {
        first << 4 | last: f"{KIND_NAMES[first]} to {KIND_NAMES[last]}"
        for first, last in product(range(len(KIND_NAMES)), repeat=2)
    }
    | {t.EDGE: "edge", a.NONE: "none"},
}
_PAIR_NAMES = {
    a.DISTANCE: {a.ADJACENT: "1", a.NEAR: "2-5", a.FAR: "6+"},
    a.COMMAS_BETWEEN: {1: "0", 2: "1", 3: "2+"},
    a.PREDICATES_BETWEEN: {1: "0", 2: "1", 3: "2", 4: "3+"},
    a.STEPS: {},
    a.STEPS_LEFT: {},
    a.SAME_CHILD: {a.NO_CHILD: "no child", a.OTHER_CHILD: "no", a.LIKE_CHILD: "yes"},
    a.SAME_BETWEEN: {
        a.BEFORE_HEAD: "between",
        a.AT_HEAD: "at the head",
        a.AFTER_HEAD: "later",
        a.NOWHERE: "nowhere",
    },
    a.LIKENESS: dict(enumerate(_LIKENESS, a.UNLIKE)),
    a.LIKENESS_AFTER: dict(enumerate(_LIKENESS, a.UNLIKE)),
    a.LIKENESS_LATER: dict(enumerate(("no more", *_LIKENESS[1:]), a.UNLIKE)),
}
_BRACKET_FLAGS = "opened", "closed", "inside", "modifier closes"
_UNDO_STEP = pow(extended(0, 1), -1, 1 << 32)  # the inverse of what `extended` multiplies by


def _flags(names: tuple[str, ...], value: int) -> str:
    return "+".join(name for bit, name in enumerate(names) if value >> bit & 1) or "none"


@lru_cache(maxsize=2)  # naming the words takes longer than explaining a link
def _describer(model: ParserModel) -> Describe:
    strings = model.words.tobytes().decode(errors="replace").split("\n")
    names = {t.value_of(string): "+".join(string.split()) for string in strings}
    names |= {EMPTY: "none", a.NONE: "none", t.EDGE: "edge"}
    # A marker with the punctuation after it.
    marks = {0: "", **_ROLES}
    names = {extended(m, k): names[m] + marks[k] for m in names for k in marks} | names
    names[ABSENT] = "none"
    templates = FEATURE_SETS[model.feature_set]

    @cache
    def known_values(source: int, column: int) -> Array:
        """A column's small numbers, and the values that the model has under any template."""
        alike = [
            number
            for number, other in enumerate(templates)
            if (other.source == PAIR, *other[2:4]) == (source == PAIR, column, NOWHERE)
        ]
        return np.unique(np.concatenate([np.arange(16), model.heads.values_of(*alike)]))

    @lru_cache(maxsize=1 << 14)
    def describe(column: int, value: int) -> str:
        template = templates[column]
        if template.second_source == NOWHERE:
            return _describe(template.source, template.column, value, names)
        # A conjunction is a hash. Undoing its last step gives the second part for each first.
        places = template[1:3], template[3:]
        firsts, seconds = (known_values(*place) for place in places)
        needed: Any = extended(EMPTY, cast(Any, firsts)) ^ value * _UNDO_STEP % (1 << 32)
        for found in np.flatnonzero(np.isin(needed, seconds))[:1]:
            parts = zip(places, (firsts[found], needed[found]), strict=True)
            return " & ".join(_describe(*place, int(part), names) for place, part in parts)
        return f"#{value:x}"

    return describe


def _describe(source: int, column: int, value: int, names: dict[int, str]) -> str:
    if source == PAIR:
        if column == a.BRACKETS:
            return _flags(_BRACKET_FLAGS, value)
        if column in _PAIR_NAMES:
            return _PAIR_NAMES[column].get(value, str(value))
        return "yes" if value == 1 else names.get(value, str(value))
    if column == a.CHILD_CASES:
        return _flags(a.CASES, value)
    if column == a.CONTENT + t.LAST_CHAR and t.EDGE < value <= sys.maxunicode:
        return chr(value) if chr(value).isprintable() else f"U+{value:04X}"
    if column in (a.CHILD_COUNT, a.SIZE):
        return str(value)
    return _OWN_NAMES.get(column, {}).get(value) or names.get(value, f"#{value:x}")


@lru_cache(maxsize=2)  # it keeps its compiled form
def _exact(model: ParserModel) -> ParserModel:
    return model.exact()


def heaviest(model: ParserModel, count: int) -> list[Reason]:
    return model.heads.heaviest(count, _describer(model))


def explain_link(model: ParserModel, batch: Batch, index: int) -> list[Explanation]:
    """Each decision about one bunsetsu of a batch of one sentence, in the order made."""
    ParserStage(_exact(model))(batch)
    bunsetsu = [b.text for sentence in sentences_of(batch) for b in sentence.bunsetsu]
    if not 0 <= index < len(bunsetsu) - 1:
        numbered = " ".join(f"{number}:{text}" for number, text in enumerate(bunsetsu[:20]))
        raise InputError(f"bunsetsu {index} has no head; the text is cut as {numbered!r}")
    trees = trees_in(batch)
    rows, questions = decisions(batch, trees, model.algorithm, model.feature_set)
    describe, explanations = _describer(model), []
    for number in np.flatnonzero(questions["modifier"] == index):
        head, answer, is_forced = questions[["head", "answer", "is_forced"]][number].item()
        verdict = "yes, as no other head is left" if is_forced else "yes" if answer else "no"
        explanations.append(
            Explanation(
                f"{bunsetsu[index]} → {bunsetsu[head]}: {verdict}",
                float(model.heads.exact_scores(rows[number][None])[0, 0]),
                model.heads.explain(rows[number], describe),
            )
        )
    return explanations
