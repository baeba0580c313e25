"""The parser's subsets in readable form."""

from functools import reduce

import numpy as np

from jpsk.errors import InputError
from jpsk.kernel.rows import Describe, Explanation, Reason
from jpsk.parser import attributes as a
from jpsk.parser import tokens as t
from jpsk.parser.gold import decisions, trees_in
from jpsk.parser.model import ParserModel
from jpsk.parser.templates import FEATURE_SETS, PAIR, Template
from jpsk.tagger.tagged import Tagged
from jpsk.text.symbols import EMPTY, extended, symbol_of
from jpsk.trees.results import sentences_of

_ROLES = {t.COMMA: "、", t.STOP: "。"}
_KINDS = dict(enumerate(("nominal", "predicate", "particle", "modifier", "other"), t.NOMINAL))
_LIKENESS = "none", "slight", "some", "much", "same start", "same end", "same word"
_OWN_NAMES = {
    a.PUNCTUATION: _ROLES,
    a.KIND: _KINDS,
    a.POSITION: {1: "first", 2: "last", 3: "only"},
    a.LATER_PREDICATES: {1: "0", 2: "1", 3: "2", 4: "3+"},
    a.LATER_COMMAS: {1: "0", 2: "1", 3: "2+"},
    a.SIZE: {1: "1", 2: "2", 3: "3", 4: "4+"},
}
_COUNTS = {1: "0", 2: "1", 3: "2+"}
_PAIR_NAMES = {
    a.DISTANCE: {1: "1", 2: "2", 3: "3", 4: "4-5", 6: "6-8", 9: "9+"},
    a.COARSE_DISTANCE: {1: "1", 2: "2-5", 6: "6+"},
    a.COMMAS_BETWEEN: _COUNTS,
    a.PREDICATES_BETWEEN: _COUNTS,
    a.SAME_BETWEEN: {1: "between", 2: "at the head", 3: "later", 4: "nowhere"},
    a.LIKENESS: dict(enumerate(_LIKENESS, 1)),
    a.LIKENESS_LATER: dict(enumerate(("no more", *_LIKENESS[1:]), 1)),
}
_BRACKET_FLAGS = "opened", "closed", "inside", "modifier closes"


def _flags(names: tuple[str, ...], value: int) -> str:
    return "+".join(name for bit, name in enumerate(names) if value >> bit & 1) or "none"


def _describer(model: ParserModel) -> Describe:
    names = {}
    for line in model.words.tobytes().decode(errors="replace").split("\n"):
        if line.startswith(" "):
            names[reduce(extended, map(symbol_of, line.split()), EMPTY)] = "+".join(line.split())
        else:
            names[symbol_of(line)] = line
    names |= {EMPTY: "none", a.NONE: "none", t.EDGE: "edge"}
    # A marker with the punctuation after it.
    marks = {0: "", **_ROLES}
    names = {extended(m, k): names[m] + marks[k] for m in names for k in marks} | names

    def describe(column: int, value: int) -> str:
        return _describe(FEATURE_SETS[model.feature_set][column], value, names)

    return describe


def _describe(template: Template, value: int, names: dict[int, str]) -> str:
    if template.source == PAIR:
        if template.column == a.BRACKETS:
            return _flags(_BRACKET_FLAGS, value)
        if template.column in _PAIR_NAMES:
            return _PAIR_NAMES[template.column].get(value, str(value))
        return "yes" if value == 1 else names.get(value, str(value))
    if template.column == a.CHILD_CASES:
        return _flags(a.CASES, value)
    return _OWN_NAMES.get(template.column, {}).get(value) or names.get(value, f"#{value:x}")


def heaviest(model: ParserModel, count: int) -> list[Reason]:
    return model.heads.heaviest(count, _describer(model))


def explain_link(model: ParserModel, tagged: Tagged, index: int) -> list[Explanation]:
    """Each decision about one bunsetsu of a batch of one sentence, in the order made."""
    forest = model.exact().parse(tagged)
    bunsetsu = [b.text for sentence in sentences_of(forest) for b in sentence.bunsetsu]
    if not 0 <= index < len(bunsetsu) - 1:
        numbered = " ".join(f"{number}:{text}" for number, text in enumerate(bunsetsu[:20]))
        raise InputError(f"bunsetsu {index} has no head; the text is cut as {numbered!r}")
    trees = trees_in(tagged, forest.bunsetsu)
    rows, questions = decisions(tagged, trees, model.algorithm, model.feature_set)
    describe, explanations = _describer(model), []
    for number in np.flatnonzero(questions["modifier"] == index):
        _, head, answer, is_forced = questions[number].item()
        verdict = "yes, as no other head is left" if is_forced else "yes" if answer else "no"
        explanations.append(
            Explanation(
                f"{bunsetsu[index]} → {bunsetsu[head]}: {verdict}",
                float(model.heads.exact_scores(rows[number][None])[0, 0]),
                model.heads.explain(rows[number], describe),
            )
        )
    return explanations
