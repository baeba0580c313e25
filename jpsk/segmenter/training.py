"""Training a segmenter."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.corpus import Sentences, Unlabelled, lines_in
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import calibrate
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.learning.screens import screened
from jpsk.kernel.learning.svm_rows import TrainingSettings, choose_learner, train_rows
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.lexicon.word_lists import read_word_list
from jpsk.lexicon.word_rows import ListedWord
from jpsk.segmenter.dictionary import WordList, build_dictionary
from jpsk.segmenter.examples import gaps_of, labelled_gaps
from jpsk.segmenter.features import (
    FEATURE_SETS,
    SCREEN_EXTRAS,
    SUBSETS,
    TABLE_SCREEN,
    Featurizer,
    new_featurizer,
)
from jpsk.segmenter.model import SegmenterModel
from jpsk.segmenter.teaching import CutText, teach
from jpsk.training.answers import with_words
from jpsk.training.holdout import with_dev

DEFAULTS = TrainingSettings(degree=2, C=0.01, sigma=0.005, xi=1)
_FEATURE_SETS = {"svm": "dictionary", "expanded": "table"}
_LOG_ODDS = {"svm": 3.0, "expanded": 1.0}  # of a score of 1, until the dev set says otherwise
_MOST_BITS = 20  # a table of 2 MB
# The gold words come last and with large steps, to overrule MeCab where it errs.
_TAUGHT_RATES, _GOLD_RATES, _GOLD_PASSES = (2.5, 0.75), (9.0, 0.0), 8
_LARGE_TEXT = 1_000_000  # words; counts in less say less than UniDic's own costs
_LEAST_SCREEN_PARTS, _SCREEN_PARTS = 4, 24
_SLIPS = 0.00015  # the share of gaps that the screen may decide otherwise than the table
Examples = tuple[Array, Array]  # rows, and whether each gap is cut


def train_segmenter(
    sentences: Sentences,
    *,
    dev: Sentences = (),
    word_list: StrPath | Sequence[ListedWord] | None = None,
    unlabelled: Unlabelled = (),
    learner: str | None = None,
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> SegmenterModel:
    """Train on gold words, with unidic-lite's word list unless another is given.

    `dev` calibrates the probabilities. The text of `unlabelled` is cut by MeCab, and then trained
    on as well. `changes` are to DEFAULTS.
    """
    settings = DEFAULTS.changed(changes)
    train, dev = with_dev(with_words(sentences), with_words(dev, "dev corpus"))
    lines = lines_in(unlabelled)
    learner = choose_learner(learner, changes, bool(lines))
    taught = teach(lines, settings.seed)

    counts = Counter(word for sentence in train for word in [*sentence.surfaces(), "\n"])
    if isinstance(word_list, str | os.PathLike):
        word_list = read_word_list(word_list)
    if word_list is not None:
        listed = WordList.from_listed(word_list, counts)
    elif taught.entries.total() >= _LARGE_TEXT:
        listed = WordList.from_counts(taught.entries)
    else:
        listed = WordList.from_unidic(counts)
    dictionary, class_names = build_dictionary(listed)

    feature_set = _FEATURE_SETS[learner]
    featurizer = new_featurizer(dictionary, FEATURE_SETS[feature_set])
    gold, (dev_rows, dev_cuts) = labelled_gaps(featurizer, train), labelled_gaps(featurizer, dev)
    if gold[1].all() or not gold[1].any():
        raise InputError("the corpus needs gaps inside words and gaps between them")
    if learner == "svm":
        gaps = _train_svm([gold, *_examples(featurizer, taught.parts)], dev_rows, settings)
    else:
        gaps = _train_table(featurizer, gold, taught.parts, settings.seed)

    evidence = np.column_stack([gaps.exact_scores(dev_rows), np.ones(len(dev_rows))])
    calibration = calibrate(evidence, dev_cuts, prior=np.array([_LOG_ODDS[learner], 0.0]))
    facts = {"sentences": len(train), "unlabelled": len(lines), **settings.facts(learner)}
    provenance = (provenance or {}) | facts
    return SegmenterModel(feature_set, dictionary, class_names, gaps, calibration, provenance)


def _examples(featurizer: Featurizer, parts: list[CutText]) -> Iterator[Examples]:
    for text, starts in parts:
        rows, offsets = gaps_of(featurizer, text)
        yield rows, starts[offsets]


def _train_svm(examples: list[Examples], dev_rows: Array, settings: TrainingSettings) -> RowModel:
    rows, cuts = map(np.concatenate, zip(*examples, strict=True))
    names = [template.name for template in FEATURE_SETS["dictionary"]]
    columns = [*names, *(template.name for template in SCREEN_EXTRAS)]
    model = train_rows(names, rows, np.where(cuts, 1, -1), settings)
    return screened(model, columns, SUBSETS["dictionary"], rows, dev_rows)


def _train_table(
    featurizer: Featurizer, gold: Examples, parts: list[CutText], seed: int
) -> RowModel:
    size = len(gold[1]) + sum(len(part.text) for part in parts)
    learner = ExpandedLearner(
        [template.name for template in FEATURE_SETS["table"]],
        [subset.split() for subset in SUBSETS["table"]],
        bits=min(_MOST_BITS, size.bit_length() + 2),
        seed=seed,
    )
    rates = np.linspace(*_TAUGHT_RATES, len(parts) + 1).tolist()
    for number, examples in enumerate(_examples(featurizer, parts)):
        learner.learn(*examples, rates=(rates[number], rates[number + 1]))
    model = learner.learn(*gold, passes=_GOLD_PASSES, rates=_GOLD_RATES).model()
    return _with_screen(model, featurizer, parts)


def _with_screen(model: RowModel, featurizer: Featurizer, parts: list[CutText]) -> RowModel:
    """A large table is too slow to read at every gap. The first part is held out."""
    if len(parts) < _LEAST_SCREEN_PARTS:
        return model
    held_out, *rows = (rows for rows, _ in _examples(featurizer, parts[:_SCREEN_PARTS]))
    return screened(model, model.templates, TABLE_SCREEN, np.concatenate(rows), held_out, _SLIPS)
