"""Training a segmenter."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import calibrate
from jpsk.kernel.learning.distill import ScreenSettings, distill
from jpsk.kernel.learning.row_models import TrainingSettings, train_rows
from jpsk.kernel.scoring.rows import RowModel
from jpsk.kernel.scoring.screen import Screen
from jpsk.lexicon.mecab import mecab_words
from jpsk.lexicon.word_lists import read_word_list
from jpsk.lexicon.word_rows import ListedWord
from jpsk.segmenter.dictionary import WordList, build_dictionary
from jpsk.segmenter.examples import gaps_of, joined_text, labelled_gaps
from jpsk.segmenter.features import FEATURE_SETS, SCREEN_EXTRAS, WHOLE, Featurizer, new_featurizer
from jpsk.segmenter.model import SegmenterModel
from jpsk.training.holdout import with_dev

DEFAULTS = TrainingSettings(degree=2, C=0.01, sigma=0.005, xi=1)
SCREEN = ScreenSettings(conjunctions=10, bits=17, ceiling=1.5, disagreement=0.00004)
_FEATURE_SET = "dictionary"
_TEMPLATES = FEATURE_SETS[_FEATURE_SET]
_NAMES = tuple(template.name for template in _TEMPLATES)
_PRACTICE_WORDS, _PRACTICE_PER_WORD = 4_000_000, 25
_SWAP_RATE = 0.12


class _Examples(NamedTuple):
    rows: Array
    labels: Array


def train_segmenter(
    sentences: Sentences,
    *,
    dev: Sentences = (),
    word_list: StrPath | Sequence[ListedWord] | None = None,
    unlabelled: Sentences = (),
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> SegmenterModel:
    """Train on gold words, with unidic-lite's word list unless another is given.

    `dev` calibrates the probabilities. The text of `unlabelled` is cut by a slower teacher, which
    also sees MeCab's cuts, and is then trained on as well. `changes` are to DEFAULTS.
    """
    settings, unlabelled = DEFAULTS.changed(changes), sentences_in(unlabelled)
    sentences, dev = with_dev(sentences_in(sentences), sentences_in(dev))
    words = [word for sentence in sentences for word in [*sentence.surfaces(), "\n"]]
    counts = Counter(words)
    if isinstance(word_list, str | os.PathLike):
        word_list = read_word_list(word_list)
    listed = (
        WordList.from_unidic(counts)
        if word_list is None
        else WordList.from_listed(word_list, counts)
    )
    dictionary, class_names = build_dictionary(listed)
    featurizer = new_featurizer(dictionary, _TEMPLATES)
    examples = _Examples(*labelled_gaps(featurizer, sentences))
    if len(set(examples.labels.tolist())) < 2:
        raise InputError("the corpus needs gaps inside words and gaps between them")
    if unlabelled:
        taught = _teach(
            featurizer, examples, joined_text(sentences), joined_text(unlabelled), settings
        )
        examples = _Examples(*map(np.concatenate, zip(examples, taught, strict=True)))
        words += [word for sentence in unlabelled for word in [*sentence.surfaces(), "\n"]]
    exact = train_rows(_NAMES, *examples, settings)
    screen = _fit_screen(featurizer, exact, words, listed, settings.seed)

    rows, labels = labelled_gaps(featurizer, dev)
    evidence = np.column_stack([exact.exact_scores(rows), np.ones(len(rows))])
    return SegmenterModel(
        _FEATURE_SET,
        dictionary,
        class_names,
        RowModel(_NAMES, exact.classifier, screen),
        calibrate(evidence, labels > 0, prior=np.array([3.0, 0.0])),
        {**(provenance or {}), "sentences": len(sentences), "settings": settings._asdict()},
    )


def _teach(
    featurizer: Featurizer,
    gold: _Examples,
    gold_text: str,
    new_text: str,
    settings: TrainingSettings,
) -> _Examples:
    """Label new text with a model that has MeCab's decision as one more feature."""

    def with_mecab(text: str) -> tuple[Array, Array]:
        rows, offsets = gaps_of(featurizer, text)
        cuts = np.ones(len(text), np.uint32)
        cuts[[word.start for word in mecab_words(text)]] = 2
        return rows, np.column_stack([cuts[offsets], rows])

    teacher = train_rows(("mecab", *_NAMES), with_mecab(gold_text)[1], gold.labels, settings)
    rows, informed = with_mecab(new_text)
    return _Examples(rows, np.where(teacher.exact_scores(informed)[:, 0] > 0, 1, -1))


def _fit_screen(
    featurizer: Featurizer, exact: RowModel, words: list[str], listed: WordList, seed: int
) -> Screen:
    """Distil the model on text that is as unfamiliar to it as users' text will be."""
    random = np.random.default_rng(seed)
    columns = np.flatnonzero([column.mask == WHOLE for column in (*_TEMPLATES, *SCREEN_EXTRAS)])
    # The square root of each word's probability, so that rare words get their turn. Words in
    # hiragana get more turns, as they are the hardest to cut and vary most between styles.
    in_hiragana = np.array(["ぁ" <= surface[:1] <= "ん" for surface in listed.surfaces])
    odds = np.exp(-listed.costs / 4) * np.where(in_hiragana, 4, 1)
    pool = np.array([*words, *listed.surfaces], object)
    chances = np.concatenate([np.full(len(words), 0.3 / len(words)), 0.7 * odds / odds.sum()])

    def practice(count: int) -> tuple[Array, Array]:
        picks = np.arange(count) % len(words)
        swapped = np.flatnonzero(random.random(count) < _SWAP_RATE)
        picks[swapped] = random.choice(len(pool), len(swapped), p=chances / chances.sum())
        rows = gaps_of(featurizer, "".join(pool[picks])).rows
        return np.ascontiguousarray(rows[:, columns]), exact.exact_scores(rows)[:, 0]

    count = min(_PRACTICE_WORDS, _PRACTICE_PER_WORD * len(words))
    screen = distill(*practice(count), *practice(count // 10), SCREEN, seed)
    screen.conjunctions[:, :3] = columns[screen.conjunctions[:, :3]]
    return screen
