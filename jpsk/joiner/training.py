"""Training a joiner: where long words begin, and their parts of speech."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences
from jpsk.grammar.unidic import unidic_pos
from jpsk.jit import Array
from jpsk.joiner import gaps, words
from jpsk.joiner.classes import CLASSES, OWN_TAG, tagging_of
from jpsk.joiner.model import JoinerModel
from jpsk.joiner.names import names_in
from jpsk.joiner.tokens import TokenTable, token_table
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.distilling import joined, mean_scores, repeating
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.learning.notable import notable_values
from jpsk.kernel.learning.schedules import Schedule
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.pipeline import Models, Pipeline
from jpsk.text.value_names import packed_names
from jpsk.training.answers import with_long_words, with_trees
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch

_SUBSETS = [subset.split() for subset in gaps.SUBSETS]
_RATES, _PASSES = (2.0, 0.0), 8
_TEACHERS, _TEACHER, _OF_CLASSES = 4, Schedule(60_000, 8, 0.2), Schedule(12_000, 16, 0.15)
_HINT_PASSES, _HINT_WEIGHT, _GOLD_REPEATS = 2, 0.3, 3
# What a hint adds to the log-odds of a cut: where a bunsetsu begins between two content words,
# and where none begins between two nouns or affixes.
_AT_BOUNDARY, _IN_BUNSETSU = 5.0, -2.0
_NOT_CONTENT = "助", "補助記号"
_NOMINAL = "名詞", "代名詞", "接頭辞", "接尾辞", "形状詞-一般", "記号"
# Auxiliaries that GSD's train split lacks or cuts unevenly. With hints they are taught as whole.
_PHRASES = re.compile(
    "(?:では|じゃ)(?:あり|ござい)ません"
    "|(?:に(?:違い|ちがい|過ぎ|すぎ)|かも[し知]れ|ざるを[得え]|な(?:ければ|くては)(?:な[らり]|いけ))"
    "(?:な(?:い|かっ|く)|(?:あり)?ません)"
)
_IN_PHRASE = -10.0
_GROUP = 10_000  # sentences of hints that are tagged at once


class _Examples(NamedTuple):
    """Sentences as the tagger reads them."""

    batch: Batch
    table: TokenTable
    spans: Array  # the sentences' own long words or bunsetsu, as rows of offsets in the batch

    @classmethod
    def of(
        cls, pipeline: Pipeline, sentences: Sequence[Annotation], spans: list[list[tuple[int, int]]]
    ) -> _Examples:
        batch = pipeline.tagged([sentence.text for sentence in sentences])
        origins = np.repeat(batch.documents[:-1], list(map(len, spans)))
        flat = np.array([span for each in spans for span in each], np.int64).reshape(-1, 2)
        return cls(batch, token_table(batch), flat + origins[:, None])

    def open_gaps(self) -> tuple[Array, Array, Array]:
        """The tokens that no rule cuts before, the rows of those gaps, and whether spans begin."""
        tokens = np.flatnonzero(~self.table.must_begin)
        begins = np.isin(self.batch.tokens["start"][tokens], self.spans[:, 0])
        return tokens, gaps.gap_rows(self.table, tokens), begins


def train_joiner(
    sentences: Sentences,
    *,
    hints: Sentences = (),
    model: Models = None,
    seed: int = 0,
    provenance: dict[str, Any] | None = None,
) -> JoinerModel:
    """Train on a corpus whose words are long units, or that marks them as GSD does.

    `hints` are trees, gold or model-labelled, in whose text the joiner also learns from its own
    guesses, corrected by their bunsetsu. `model` is the segmenter or tagger that will feed it.
    """
    gold, hints = with_long_words(sentences), with_trees(hints, "corpus of hints")
    pipeline = Pipeline("tagger", model)
    spans = [[(word.start, word.end) for word in sentence.words] for sentence in gold]
    examples = _Examples.of(pipeline, gold, spans)
    tokens, rows, begins = examples.open_gaps()
    if begins.all() or not begins.any():
        raise InputError(
            "the joiner needs a corpus in which some short units join, and some do not"
        )

    learner = ExpandedLearner(gaps.TEMPLATES, _SUBSETS, seed=seed)
    if hints:
        begins &= ~_in_phrases(examples.batch, tokens)
        teachers = [_teacher(rows, begins, seed + number) for number in range(_TEACHERS)]
        all_rows, targets = joined([(rows, begins), *_taught(pipeline, teachers, hints)])
        is_gold = np.arange(len(targets)) < len(rows)
        order, weights = repeating(is_gold, _GOLD_REPEATS), np.where(is_gold, 1, _HINT_WEIGHT)
        learner.learn(all_rows, targets, weights, passes=_HINT_PASSES, rates=_RATES, order=order)
    else:
        learner.learn(rows, begins, passes=_PASSES, rates=_RATES)
    cuts = learner.model()

    parts_of_speech = [word.tag.pos for sentence in gold for word in sentence.words]
    return JoinerModel(
        cuts,
        _train_classes(examples, parts_of_speech, seed),
        packed_names(names_in(examples.batch, examples.table), notable_values(cuts)),
        (provenance or {}) | {"sentences": len(gold), "hints": len(hints), "seed": seed},
    )


def _teacher(rows: Array, begins: Array, seed: int) -> ExpandedModel:
    """All pairs, alone or with the table: more accurate than the table, and slower."""
    return _TEACHER.train(gaps.TEMPLATES, rows, begins, seed, subsets=_SUBSETS * (seed % 2))


def _taught(
    pipeline: Pipeline, teachers: list[ExpandedModel], hints: list[Annotation]
) -> Iterator[tuple[Array, Array]]:
    """The rows of the hints' gaps, and the probability of a cut at each."""
    for start in range(0, len(hints), _GROUP):
        group = hints[start : start + _GROUP]
        examples = _Examples.of(pipeline, group, [tree.chunk_spans() for tree in group])
        tokens, rows, at_boundary = examples.open_gaps()
        scores = mean_scores(teachers, rows)[:, 0]
        functional, nominal = (_sides(examples.batch, tokens, p) for p in (_NOT_CONTENT, _NOMINAL))
        scores += _AT_BOUNDARY * (at_boundary & ~functional.any(axis=0))
        scores += _IN_BUNSETSU * (~at_boundary & nominal.all(axis=0))
        scores[_in_phrases(examples.batch, tokens)] = _IN_PHRASE
        yield rows, sigmoid(scores)


def _in_phrases(batch: Batch, tokens: Array) -> Array:
    """Which of the tokens are in one of the _PHRASES, and not its first."""
    inside = np.zeros(len(batch.text), bool)
    for match in _PHRASES.finditer(batch.text):
        inside[match.start() + 1 : match.end()] = True
    return inside[batch.tokens["start"][tokens]]


def _sides(batch: Batch, tokens: Array, prefixes: tuple[str, ...]) -> Array:
    """Whether the tokens before some gaps, and those after, have one of these parts of speech."""
    matches = np.array([tag.pos.startswith(prefixes) for tag in batch.tags.tags])
    return matches[batch.tokens["tag"][[tokens - 1, tokens]]]


def _train_classes(examples: _Examples, parts_of_speech: list[str], seed: int) -> ExpandedModel:
    """Each class against the rest of those that the rules allow."""
    tokens, (starts, ends) = examples.batch.tokens, examples.spans.T
    numbers = {name: number for number, name in enumerate(CLASSES)}
    classes = np.array([numbers.get(unidic_pos(pos), OWN_TAG) for pos in parts_of_speech])
    found = np.isin(starts, tokens["start"]) & np.isin(ends, tokens["end"]) & (classes < OWN_TAG)
    firsts = np.searchsorted(tokens["start"], starts[found])
    lasts, classes = np.searchsorted(tokens["end"], ends[found]), classes[found]
    allowed = tagging_of(examples.batch.tags)[1].allowed[tokens["tag"][lasts], 1 * (firsts < lasts)]
    kept = (allowed >> classes & 1 == 1) & (np.bitwise_count(allowed) > 1)
    if not kept.any():
        raise InputError(
            "the joiner needs a corpus with the parts of speech of UniDic's long units"
        )
    outputs, rows = np.arange(OWN_TAG), words.word_rows(examples.table, firsts[kept], lasts[kept])
    targets = np.where(allowed[kept, None] >> outputs & 1, classes[kept, None] == outputs, np.nan)
    return _OF_CLASSES.train(words.TEMPLATES, rows, targets, seed)
