"""Training a parser: the chunker, the head decisions, the labels and the probabilities."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import calibrate
from jpsk.kernel.learning.distilling import repeating
from jpsk.kernel.learning.schedules import Schedule
from jpsk.kernel.learning.screens import screened
from jpsk.kernel.learning.svm_rows import (
    TrainingSettings,
    choose_learner,
    train_row_classes,
    train_rows,
)
from jpsk.kernel.scoring.codes import code_for
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.parser.chunker import SCREEN_SUBSETS, chunk_families_in, chunk_names_in
from jpsk.parser.confidence import PRIOR
from jpsk.parser.examples import Examples, Gaps, Questions, Recipe, known_strings
from jpsk.parser.gold import links_in
from jpsk.parser.model import ParserModel
from jpsk.parser.stage import ParserStage
from jpsk.parser.templates import FEATURE_SETS, families_in, for_labels, names_in
from jpsk.pipeline import Models, tokens_for
from jpsk.training.answers import with_trees, with_words
from jpsk.training.holdout import with_dev
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.packing import unpack_all

DEFAULTS = TrainingSettings(degree=2, C=0.0015, sigma=0.003, xi=2)
CHUNKER = TrainingSettings(degree=2, C=0.006, sigma=0.007, xi=1, tolerance=0.2)
LABELLER = TrainingSettings(degree=2, C=0.008, sigma=0.016, xi=4)


class _Plan(NamedTuple):
    """How the expanded learner trains one model."""

    schedule: Schedule
    gold_repeats: int  # in each pass
    gold_weight: float


_CHUNKS = _Plan(Schedule(vectors=130_000, passes=3, dropout=0.1), gold_repeats=4, gold_weight=2)
_HEADS = _Plan(Schedule(vectors=320_000, passes=3, dropout=0.1), gold_repeats=2, gold_weight=1)
_HELD_OUT = 20  # one row in this many
_LEAST_STEPS = 50_000  # a small corpus gets more passes


class Classifiers(NamedTuple):
    chunker: RowModel
    heads: RowModel
    labeller: RowModel | None
    code: Array


def train_parser(
    sentences: Sentences,
    *,
    dev: Sentences = (),
    model_labelled: Sentences = (),
    learner: str | None = None,
    tokens: str = "jpsk",
    model: Models = None,
    algorithm: str = "stack",
    feature_set: str | None = None,
    label_method: str = "ovo",
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> ParserModel:
    """Train on gold trees, laid over the tokens of `tokens`: "jpsk", "fugashi" or "gold".

    `model_labelled` trees count for less. `model` is the segmenter or tagger, or both, that will
    feed this parser in place of the bundled ones. `dev` calibrates the probabilities. `changes`
    are to DEFAULTS, the SVM's settings for the head decisions.
    """
    settings = DEFAULTS.changed(changes)
    train, dev = with_dev(with_trees(sentences), with_trees(dev, "dev corpus"))
    taught = with_trees(model_labelled, "model-labelled corpus")
    if not train:
        raise InputError("the corpus has no sentences")
    if tokens == "gold":
        with_words([*train, *dev])
        with_words(taught, "model-labelled corpus")
    learner = choose_learner(learner, changes, bool(taught))
    if learner == "svm" and taught:
        raise InputError("the svm learner cannot weigh model-labelled trees; use the expanded one")
    if learner == "expanded" and label_method == "softmax":
        raise InputError("softmax labels need the svm learner")
    feature_set = feature_set or ("tuned" if learner == "svm" else "wide")
    if feature_set not in FEATURE_SETS:
        raise InputError(f"the feature set must be one of {', '.join(FEATURE_SETS)}")

    recipe = Recipe(tokens, model, algorithm, feature_set)
    has_variants = learner == "expanded" and tokens != "gold"
    examples = recipe.examples(train, taught, settings.seed if has_variants else None)
    gaps, questions, strings = examples
    for answers in gaps.cuts, questions.answers[~questions.is_forced]:
        if answers.all() or not answers.any():
            raise InputError(
                "the corpus is too small: each decision needs examples of yes and of no"
            )
    labels = np.unique(questions.labels[questions.answers])
    if learner == "svm":
        dev_rows = recipe.examples(dev).gaps.rows
        parts = _train_svms(examples, dev_rows, labels, feature_set, label_method, settings)
    else:
        parts = _train_expanded(examples, labels, feature_set, label_method, settings.seed)

    facts = {"sentences": len(train), "model_labelled": len(taught), "label_method": label_method}
    trained = ParserModel(
        tokens=tokens,
        algorithm=algorithm,
        feature_set=feature_set,
        **parts._asdict(),
        labels=labels.astype(np.uint8),
        calibration=PRIOR,
        words=known_strings(strings, parts.heads),
        provenance=(provenance or {}) | facts | settings.facts(learner),
    )
    return replace(trained, calibration=_calibration(trained, dev, tokens_for(dev, tokens, model)))


def _train_svms(
    examples: Examples,
    dev_gaps: Array,
    labels: Array,
    feature_set: str,
    method: str,
    settings: TrainingSettings,
) -> Classifiers:
    (gaps, questions, _), seed = examples, settings.seed
    names = chunk_names_in(feature_set)
    chunker = train_rows(names, gaps.rows, np.where(gaps.cuts, 1, -1), CHUNKER._replace(seed=seed))
    chunker = screened(chunker, names, SCREEN_SUBSETS, gaps.rows, dev_gaps)

    names, free, links = names_in(feature_set), ~questions.is_forced, questions.answers
    heads = train_rows(names, questions.rows[free], np.where(links[free], 1, -1), settings)
    rows = for_labels(feature_set, questions.rows[links])
    classes = np.searchsorted(labels, questions.labels[links])
    if len(labels) == 1:  # a model has the same parts whatever its corpus
        rows, classes = rows[[0, 0]], np.arange(2)
    labeller, code = train_row_classes(names, rows, classes, method, LABELLER._replace(seed=seed))
    return Classifiers(chunker, heads, labeller, code[: len(labels)])


def _train_expanded(
    examples: Examples, labels: Array, feature_set: str, method: str, seed: int
) -> Classifiers:
    """The labels' problems are further outputs of the head decisions, and share their vectors."""
    gaps, questions, _ = examples
    targets = gaps.cuts[:, None]
    names, families = chunk_names_in(feature_set), chunk_families_in(feature_set)
    chunker = _screened(_learn(names, families, gaps, targets, _CHUNKS, seed), gaps.rows)

    # What a teacher withholds from its own choice may belong to this head, or to a later one.
    links = np.where(questions.answers, questions.probabilities, (1 - questions.probabilities) / 2)
    code = code_for(method, max(len(labels), 2))[: len(labels)]
    sides = np.select([code > 0, code < 0], [1, 0], np.nan).astype(np.float32)
    classes = np.searchsorted(labels, questions.labels).clip(max=len(labels) - 1)
    targets = np.column_stack([np.where(questions.is_forced, 1, links), sides[classes]])
    targets[~questions.answers, 1:] = np.nan
    heads = _learn(
        names_in(feature_set), families_in(feature_set), questions, targets, _HEADS, seed
    )
    return Classifiers(chunker, heads, None, code)


def _screened(chunker: RowModel, rows: Array) -> RowModel:
    """A screen learns from the model, not the answers, so any rows can be held out."""
    cut = len(rows) - len(rows) // _HELD_OUT
    return screened(chunker, chunker.templates, SCREEN_SUBSETS, rows[:cut], rows[cut:])


def _learn(
    names: tuple[str, ...],
    families: list[str],
    examples: Gaps | Questions,
    targets: Array,
    plan: _Plan,
    seed: int,
) -> RowModel:
    order = repeating(examples.is_gold, plan.gold_repeats)
    weights = np.where(examples.is_gold, plan.gold_weight, 1)
    passes = max(plan.schedule.passes, _LEAST_STEPS // len(order))
    return plan.schedule._replace(passes=passes).train(
        names, examples.rows, targets, seed, families=families, weights=weights, order=order
    )


def _calibration(model: ParserModel, dev: list[Annotation], batch: Batch) -> Array:
    """A link is right when both its bunsetsu are cut as in the gold tree, which also has it."""
    evidence = ParserStage(model).evidence(batch)
    outcomes: list[bool] = []
    for gold, found in zip(dev, unpack_all(batch), strict=True):
        right = links_in(gold)
        outcomes += [link in right for link in links_in(found)]
    return calibrate(evidence[batch.bunsetsu["head"] >= 0], np.array(outcomes, bool), PRIOR)
