"""From corrected files to an adapted model, one stage after another."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jpsk.adapting import facts as f
from jpsk.adapting.cuts import teach_cuts
from jpsk.adapting.edits import Comparer
from jpsk.adapting.entities import teach_entities
from jpsk.adapting.lessons import Lesson, packed, unpacked
from jpsk.adapting.model import Adapted
from jpsk.adapting.pool import Pool
from jpsk.adapting.report import Problem, Report, Tally
from jpsk.adapting.tokens import teach_tokens
from jpsk.adapting.trees import teach_bunsetsu, teach_links
from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.corpus import Corpus
from jpsk.formats.readers.edited import Edited, EditedFile, read_edited
from jpsk.kernel.correcting.goals import Rank
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline, bundled_model
from jpsk.trees.annotation import Annotation
from jpsk.trees.results import Sentence

Corrections = StrPath | Corpus | Iterable[StrPath | Annotation | Sentence]
_FEW = 50  # with up to so many corrected sentences, only rare features move


class _Step(NamedTuple):
    kind: str
    layers: tuple[str, ...]
    teach: Callable[[Pipeline, Sequence[Lesson], float], Any]
    many: int = 500  # and with so many, all do


_STEPS = (
    _Step("segmenter", (f.CUT,), teach_cuts),
    _Step("tagger", (f.TAG, f.READING), teach_tokens),
    _Step("parser", (f.BUNSETSU,), teach_bunsetsu, 150),  # habits of cutting show soon
    _Step("parser", (f.HEAD, f.LABEL), teach_links),
    _Step(f.ENTITY, (f.ENTITY,), teach_entities),
)


def adapt(
    corrections: Corrections,
    model: Models = None,
    *,
    only: str | Collection[str] = f.LAYERS,
    user_words: UserWordsLike = (),
    encoding: str = "utf-8",
) -> Adapted:
    """Learn from jpsk's output as a user has corrected it: files, folders or sentences.

    It starts from the bundled models, less any that `model` replaces. `only` names the layers to
    learn. `user_words` are those that the output was made with. The result has a `report`.
    """
    layers = {only} if isinstance(only, str) else set(only)
    if unknown := sorted(layers.difference(f.LAYERS)):
        raise InputError(f"no layer is named {unknown[0]!r}; choose from {', '.join(f.LAYERS)}")
    files, pipeline = list(_files(corrections, encoding)), Pipeline("parser", model, user_words)
    if pipeline.tokenizer == "fugashi":
        layers -= {f.CUT, f.TAG, f.READING}
    comparer = Comparer(pipeline, layers)
    problems = [Problem(at, "", f"left out: {why}") for file in files for at, why in file.malformed]
    earlier = [lesson for adapted in pipeline.adapted for lesson in unpacked(adapted.lessons)]
    pool = Pool(earlier, comparer.notes)
    for file in files:
        for lesson in comparer.lessons(file):
            pool.add(lesson)
    lessons, start = pool.lessons(), pipeline
    for step in _STEPS:
        pipeline = _after(step, pipeline, lessons, has_changed=pipeline is not start)

    held, counts = Counter[str](), Counter(layer for layer, _ in [*comparer.refused, *pool.refused])
    problems += [problem for _, problem in [*comparer.refused, *pool.refused]]
    for lesson, key, does_hold in _checked(pipeline, lessons):
        layer = key.layer if lesson.corrections[key] == Rank.CORRECTED else "earlier"
        counts[layer] += 1
        held[layer] += does_hold
        if not does_hold:
            problems.append(Problem(lesson.place, lesson.described(key), _cause(lesson, key)))
    report = Report(
        sentences=sum(len(file.sentences) for file in files),
        corrected=len(pool.places | {problem.place for _, problem in comparer.refused}),
        layers={layer: Tally(held[layer], counts[layer]) for layer in f.LAYERS if counts[layer]},
        earlier=Tally(held["earlier"], counts["earlier"]),
        problems=problems,
        notes=comparer.notes,
    )
    return Adapted(pipeline.given, packed(lessons), report)


def _files(given: Corrections, encoding: str) -> Iterator[EditedFile]:
    items: list[Any] = [given]
    if not isinstance(given, str | os.PathLike | Annotation | Sentence):
        items = list(given.sentences if isinstance(given, Corpus) else given)
    if not items:
        raise InputError("there are no corrections to learn from")
    sentences = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str | os.PathLike):
            yield from read_edited(Path(item), encoding)
        elif isinstance(item, Annotation | Sentence):
            sentence = item if isinstance(item, Annotation) else item.annotation()
            sentences.append(Edited(sentence, f"sentence {number}"))
        else:
            raise TypeError(f"expected files or sentences, not {type(item).__name__}")
    if sentences:
        yield EditedFile("the given corpus", "", sentences, [])


def _after(step: _Step, pipeline: Pipeline, lessons: list[Lesson], has_changed: bool) -> Pipeline:
    """Even with no correction of its own, a stage must give what it did from changed input."""
    new = sum(lesson.is_new_in(*step.layers) for lesson in lessons)
    taught = sum(lesson.is_new_in(*_layers_of(step.kind)) for lesson in lessons) if new else 0
    is_said = any(key.layer in step.layers for lesson in lessons for key in lesson.facts)
    if not (new or (has_changed and is_said)):
        return pipeline
    if has_changed:
        _drop_stale(pipeline, [lesson for lesson in lessons if not lesson.corrections], step.layers)
    plasticity = float(np.clip(np.log(max(taught, 1) / _FEW) / np.log(step.many / _FEW), 0, 1))
    model = step.teach(pipeline, lessons, plasticity)
    if model is (pipeline.models.get(step.kind) or bundled_model(step.kind)):
        return pipeline
    models = (pipeline.given | {step.kind: model}).values()
    return Pipeline("parser", models, pipeline.user_words.words)


def _layers_of(kind: str) -> list[str]:
    return [layer for step in _STEPS if step.kind == kind for layer in step.layers]


def _drop_stale(pipeline: Pipeline, untouched: list[Lesson], layers: Collection[str]) -> None:
    """What an earlier stage's corrections have changed in these sentences may stay changed."""
    analyses = f.analyses(pipeline, [lesson.text for lesson in untouched], f.ENTITY in layers)
    for lesson, found in zip(untouched, map(f.facts_of, analyses), strict=True):
        facts = lesson.facts.items()
        lesson.facts = {k: v for k, v in facts if k.layer not in layers or f.holds(k, v, found)}


def _checked(pipeline: Pipeline, lessons: list[Lesson]) -> Iterator[tuple[Lesson, f.Key, bool]]:
    """Each correction, and whether the finished models give it from the raw text."""
    lessons = [lesson for lesson in lessons if lesson.corrections]
    has_entities = any(key.layer == f.ENTITY for lesson in lessons for key in lesson.corrections)
    analyses = f.analyses(pipeline, [lesson.text for lesson in lessons], has_entities)
    for lesson, found in zip(lessons, map(f.facts_of, analyses), strict=True):
        for key in sorted(lesson.corrections, key=lambda key: f.LAYERS.index(key.layer)):
            yield lesson, key, f.holds(key, lesson.facts[key], found)


def _cause(lesson: Lesson, key: f.Key) -> str:
    if key in lesson.causes:
        return lesson.causes[key]
    for other in lesson.causes:
        if other in lesson.facts and f.LAYERS.index(other.layer) <= f.LAYERS.index(key.layer):
            return f"it needs {lesson.described(other)}, which does not hold"
    return "the model could not be made to follow it"
