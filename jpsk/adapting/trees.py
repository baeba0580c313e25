"""Teaching the parser its bunsetsu, and then its heads and labels."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jpsk.adapting.facts import BUNSETSU, HEAD, LABEL, Key
from jpsk.adapting.lessons import Lesson, Sheet
from jpsk.jit import Array
from jpsk.kernel.correcting.correct import Manner, correct
from jpsk.kernel.correcting.goals import Rank
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.parser.examples import known_strings
from jpsk.parser.gold import chunk_examples, decisions, trees_in
from jpsk.parser.model import ParserModel
from jpsk.parser.tokens import token_strings
from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch

_RULES = "no bunsetsu begins in a word, a number or parentheses, or at an emoji"
# A correction is about these templates, and rows that agree in them are taken to be alike.
_OF_GAP = "word[-1]", "word[+1]"
_OF_LINK = (
    *("modifier.content", "modifier.content.word", "modifier.function", "modifier.function.word"),
    *("head.content", "head.content.word"),
)
_ELSEWHERE = 0.3  # the share of a change that any other template takes


def teach_bunsetsu(pipeline: Pipeline, lessons: Sequence[Lesson], plasticity: float) -> ParserModel:
    model, batch = pipeline.models["parser"], _parsed(pipeline, lessons)
    rows, tokens = chunk_examples(batch, model.feature_set)
    offsets, begins = batch.tokens["start"][tokens], trees_in(batch).begins[tokens]
    owners, sheet = batch.documents.searchsorted(offsets, "right") - 1, Sheet()
    gaps = (offsets - batch.documents[owners]).tolist()
    for owner, gap, own in zip(owners.tolist(), gaps, begins.tolist(), strict=True):
        lesson, key = lessons[owner], Key(BUNSETSU, gap)
        sheet.add(lesson, key, lesson.facts.get(key, own))
        if key in lesson.corrections and lesson.text[:gap].rstrip(" 　").endswith("\t"):
            lesson.causes[key] = "cannot be expressed: a bunsetsu begins after each tab"
    sheet.note_unasked(lessons, BUNSETSU, _RULES)
    chunker = _corrected(model.chunker, rows, [sheet], _OF_GAP, plasticity)
    return model if chunker is model.chunker else replace(model, chunker=chunker)


def teach_links(pipeline: Pipeline, lessons: Sequence[Lesson], plasticity: float) -> ParserModel:
    model: ParserModel = pipeline.models["parser"]
    batch = _parsed(pipeline, lessons)
    trees, owners = trees_in(batch), []
    all_ends = batch.tokens["end"][batch.bunsetsu["token_stop"] - 1]
    for number, lesson in enumerate(lessons):
        part = slice(*trees.offsets[number : number + 2])
        ends = (all_ends[part] - batch.documents[number]).tolist()
        trees.heads[part] = _completed(lesson, ends, trees.heads[part].tolist())
        owners += [(lesson, end) for end in ends]
    rows, questions = decisions(batch, trees, model.algorithm, model.feature_set)

    heads, labels = Sheet(), Sheet()
    classes = {LABELS[label]: number for number, label in enumerate(model.labels.tolist())}
    for modifier, _, answer, is_forced in questions.tolist():
        lesson, end = owners[modifier]
        heads.add(lesson, Key(HEAD, end), None if is_forced else answer)
        label = lesson.facts.get(key := Key(LABEL, end))
        labels.add(lesson, key, classes.get(label) if answer else None)
        if label and label not in classes:
            lesson.causes[key] = "cannot be expressed: the parser was trained without this label"
    if model.labeller:
        parts = {
            "heads": _corrected(model.heads, rows, [heads], _OF_LINK, plasticity),
            "labeller": _corrected(
                model.labeller, rows, [labels], _OF_LINK, plasticity, model.code
            ),
        }
    else:
        both = _corrected(model.heads, rows, [heads, labels], _OF_LINK, plasticity, model.code)
        parts = {"heads": both}
    if all(part is getattr(model, name) for name, part in parts.items()):
        return model
    earlier = model.words.tobytes().decode(errors="replace").split("\n")
    words = known_strings(token_strings(batch), parts["heads"], earlier)
    return replace(model, heads=parts["heads"], labeller=parts.get("labeller"), words=words)


def _parsed(pipeline: Pipeline, lessons: Sequence[Lesson]) -> Batch:
    return pipeline.stages["parser"](pipeline.tagged([lesson.text for lesson in lessons]))


def _corrected(
    model: RowModel,
    rows: Array,
    sheets: list[Sheet],
    about: tuple[str, ...],
    plasticity: float,
    code: Array | None = None,
) -> RowModel:
    """The last sheet's answers are rows of the `code`, if there is one."""
    goals = [sheet.goal() for sheet in sheets]
    if code is not None:
        goals[-1] = goals[-1]._replace(code=code)
    is_about = np.isin(model.templates, about)
    manner = Manner(plasticity, rows[:, is_about], np.where(is_about, 1, _ELSEWHERE))
    corrected, overruled = correct(model, rows, goals, manner)
    for sheet, winners in zip(sheets, overruled, strict=True):
        sheet.note_losers(winners)
    return corrected


def _completed(lesson: Lesson, ends: list[int], own: list[int]) -> list[int]:
    """A whole tree with no crossing arcs: the lesson's links, and the nearest to the model's own.

    Where two of the lesson's cross, a correction wins, and else the first.
    """
    last, rank = len(ends) - 1, lesson.ranks()[HEAD]
    links = [
        (-lesson.corrections.get(key, rank), index, min(bisect_left(ends, lesson.facts[key]), last))
        for index, end in enumerate(ends[:-1])
        if (key := Key(HEAD, end)) in lesson.facts
    ]
    given = np.full(len(ends), -1)
    limits = np.full(len(ends), last)  # the nearest head of an arc that passes over each
    for _, index, head in sorted(links):
        if index < head <= limits[index] and given[index + 1 : head].max(initial=0) <= head:
            given[index] = head
            limits[index + 1 : head] = np.minimum(limits[index + 1 : head], head)
        elif lesson.corrections.get(key := Key(HEAD, ends[index]), rank) >= Rank.EARLIER:
            lesson.causes[key] = "cannot be expressed: it crosses another corrected link"
        else:
            del lesson.facts[key]
    heads = [-1] * len(ends)
    for index in reversed(range(last)):
        aim, head = given[index] if given[index] >= 0 else min(own[index], limits[index]), index + 1
        while head < aim:
            head = heads[head]
        heads[index] = head
    return heads
