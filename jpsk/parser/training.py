"""Training a parser: the chunker, the head decisions, the labels and the probabilities."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import calibrate
from jpsk.kernel.learning.distill import ScreenSettings, distill
from jpsk.kernel.learning.row_models import TrainingSettings, train_row_classes, train_rows
from jpsk.kernel.scoring.codes import class_scores
from jpsk.kernel.scoring.rows import RowModel
from jpsk.parser.chunker import CHUNK_TEMPLATES
from jpsk.parser.confidence import PRIOR
from jpsk.parser.gold import chunk_examples, decisions, links_in, project
from jpsk.parser.model import ParserModel
from jpsk.parser.stage import ParserStage
from jpsk.parser.templates import for_labels, names_in
from jpsk.parser.tokens import token_strings
from jpsk.pipeline import Models, tokens_for
from jpsk.training.holdout import with_dev
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.packing import unpack_all

DEFAULTS = TrainingSettings(degree=2, C=0.0015, sigma=0.003, xi=2)
CHUNKER = TrainingSettings(degree=2, C=0.006, sigma=0.007, xi=1, tolerance=0.2)
LABELLER = TrainingSettings(degree=2, C=0.008, sigma=0.016, xi=4)
HEAD_SCREEN = ScreenSettings(conjunctions=104, bits=19, ceiling=1.4, disagreement=0.0003)
CHUNK_SCREEN = ScreenSettings(conjunctions=56, bits=19, ceiling=1.5, disagreement=0.00007)
LABEL_SCREEN = ScreenSettings(conjunctions=16, bits=15, ceiling=2.0, disagreement=0.001)
_MOST_VARIATIONS, _ENOUGH_ROWS = 16, 2_400_000


def train_parser(
    sentences: Sentences,
    *,
    dev: Sentences = (),
    tokens: str = "jpsk",
    model: Models = None,
    algorithm: str = "stack",
    feature_set: str = "tuned",
    label_method: str = "ovo",
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> ParserModel:
    """Train on gold trees, laid over the tokens of `tokens`: "jpsk", "fugashi" or "gold".

    `model` is the segmenter or tagger, or both, that will feed this parser in place of the
    bundled ones. `changes` are to DEFAULTS, the settings of the head decisions.
    `dev` sets the screens' thresholds and calibrates the probabilities.
    """
    settings = DEFAULTS.changed(changes)
    train, dev = with_dev(_with_trees(sentences), _with_trees(dev))
    if not train:
        raise InputError("the corpus has no bunsetsu trees; KNP and CaboCha files have them")
    tagged, dev_tagged = tokens_for(train, tokens, model), tokens_for(dev, tokens, model)
    trees, dev_trees = project(train, tagged), project(dev, dev_tagged)
    random, names = np.random.default_rng(settings.seed), names_in(feature_set)

    rows, after = chunk_examples(tagged)
    chunker = _train(
        CHUNK_TEMPLATES, rows, trees.begins[after], CHUNKER._replace(seed=settings.seed)
    )
    chunker = _screened(chunker, rows, chunk_examples(dev_tagged)[0], CHUNK_SCREEN, random)

    rows, questions = decisions(tagged, trees, algorithm, feature_set)
    dev_rows, dev_questions = decisions(dev_tagged, dev_trees, algorithm, feature_set)
    free, dev_free = ~questions["is_forced"], ~dev_questions["is_forced"]
    heads = _train(names, rows[free], questions["answer"][free], settings)
    heads = _screened(heads, rows[free], dev_rows[dev_free], HEAD_SCREEN, random)

    links = questions["answer"]
    examples = for_labels(feature_set, rows[links]), trees.labels[questions["modifier"][links]]
    labeller, code, labels = _train_labeller(names, *examples, label_method, settings.seed)
    if len(labels) > 1:
        dev_links = dev_rows[dev_questions["answer"]]
        labeller = _screened(labeller, rows[links], dev_links, LABEL_SCREEN, random, code)

    facts = {"sentences": len(train), "label_method": label_method, "settings": settings._asdict()}
    trained = ParserModel(
        tokens=tokens,
        algorithm=algorithm,
        feature_set=feature_set,
        chunker=chunker,
        heads=heads,
        labeller=labeller,
        code=code,
        labels=labels,
        calibration=PRIOR,
        words=np.frombuffer("\n".join(token_strings(tagged)).encode(errors="replace"), np.uint8),
        provenance=(provenance or {}) | facts,
    )
    return replace(trained, calibration=_calibration(trained, dev, dev_tagged))


def _with_trees(sentences: Sentences) -> list[Annotation]:
    solid = (sentence.without_spaces() for sentence in sentences_in(sentences))
    return [sentence for sentence in solid if sentence.chunks]


def _train(
    names: Sequence[str], rows: Array, answers: Array, settings: TrainingSettings
) -> RowModel:
    if answers.all() or not answers.any():
        raise InputError("the corpus is too small: each decision needs examples of yes and of no")
    return train_rows(names, rows, np.where(answers, 1, -1), settings)


def _train_labeller(
    names: Sequence[str], rows: Array, gold: Array, method: str, seed: int
) -> tuple[RowModel, Array, Array]:
    """The model, its code, and the label of each of the code's rows."""
    labels, classes = np.unique(gold, return_inverse=True)
    if len(labels) == 1:  # never consulted, but a model has the same parts whatever its corpus
        rows, classes = rows[[0, 0]], np.arange(2)
    model, code = train_row_classes(names, rows, classes, method, LABELLER._replace(seed=seed))
    return model, code[: len(labels)], labels.astype(np.uint8)


def _screened(
    model: RowModel,
    rows: Array,
    dev_rows: Array,
    screen: ScreenSettings,
    random: np.random.Generator,
    code: Array | None = None,
) -> RowModel:
    """Distil a screen. With a code, it estimates the first class's lead over the others."""

    def scored(rows: Array) -> tuple[Array, Array]:
        scores = model.exact_scores(rows)
        if code is None:
            return rows, scores[:, 0]
        merits = class_scores(code, scores)
        return rows, merits[:, 0] - merits[:, 1:].max(axis=1)

    fitted = distill(*scored(_varied(rows, random)), *scored(_varied(dev_rows, random)), screen)
    return replace(model, screen=fitted)


def _varied(rows: Array, random: np.random.Generator) -> Array:
    """Rows with some values swapped for those of rows like them.

    The model is surer of its training rows than of any new one, and these show it new ones.
    """
    is_lexical = np.array([len(np.unique(column)) > 300 for column in rows.T])
    plain = np.flatnonzero(~is_lexical)
    copies = [rows]
    for _ in range(min(_MOST_VARIATIONS, _ENOUGH_ROWS // max(len(rows), 1))):
        # Sorted on a few plain columns, neighbours are alike in those and may differ in the rest.
        keys = rows[:, random.permutation(plain)[: len(plain) // 2]].T
        copy = rows[np.lexsort((random.random(len(rows)), *keys))]
        swapped = random.random(copy.shape, np.float32) < np.where(is_lexical, 0.5, 0.15)
        copies.append(np.where(swapped, np.roll(copy, 1, axis=0), copy))
    return np.concatenate(copies)


def _calibration(model: ParserModel, dev: list[Annotation], batch: Batch) -> Array:
    """A link is right when both its bunsetsu are cut as in the gold tree, which also has it."""
    evidence = ParserStage(model).evidence(batch)
    outcomes: list[bool] = []
    for gold, found in zip(dev, unpack_all(batch), strict=True):
        right = links_in(gold)
        outcomes += [link in right for link in links_in(found)]
    return calibrate(evidence[batch.bunsetsu["head"] >= 0], np.array(outcomes, bool), PRIOR)
