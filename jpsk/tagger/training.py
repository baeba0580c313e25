"""Training a tagger: its guesses at unknown words, and its choice among a known word's entries."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, Unlabelled, lines_in
from jpsk.jit import Array, jit_in_place
from jpsk.kernel.learning.svm_rows import TrainingSettings, train_row_classes
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.lexicon.entries import entry_ranges
from jpsk.pipeline import Models, Pipeline, given_tokens
from jpsk.readings.corpora import ReadText
from jpsk.readings.training import train_readings
from jpsk.tagger.homographs import filler_examples, homograph_examples
from jpsk.tagger.model import TaggerModel
from jpsk.tagger.pos_names import typical_contexts
from jpsk.tagger.unknown import TEMPLATES, fill_row
from jpsk.tagger.verdicts import train_rivals
from jpsk.text.characters import DIGIT, SYMBOL
from jpsk.text.units import FoldedWords
from jpsk.training.answers import with_tags, with_unidic_pos
from jpsk.trees.annotation import Annotation

DEFAULTS = TrainingSettings(degree=2, C=0.01, sigma=0.05, xi=2)
_OPEN_CLASSES = (
    "名詞-普通名詞",
    "名詞-固有名詞",
    "名詞-数詞",
    "副詞",
    "形状詞-一般",
    "記号",
    "感動詞",
)
_LEAST_EXAMPLES = 3
_RARE_SHARE = 4  # one in this many words seen once stands in for unknown words too


def train_tagger(
    sentences: Sentences,
    *,
    hints: Sentences = (),
    unlabelled: Unlabelled = (),
    readings: Iterable[ReadText] = (),
    model: Models = None,
    method: str = "ovr",
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> TaggerModel:
    """Train on a corpus with UniDic's tags.

    `hints` is a corpus in JUMAN's or IPADIC's standard, whose base forms and parts of speech help
    to choose among a word's entries. So do the verbs in the text of `unlabelled`.
    `readings` is what `read_readings` returns; without it, the tagger has the bundled one's.
    `model` is the segmenter that will feed this tagger. `changes` are to DEFAULTS, the settings for
    unknown words.
    """
    settings = DEFAULTS.changed(changes)
    sentences = [sentence.without_spaces() for sentence in with_unidic_pos(sentences)]
    hints = with_tags(hints, "corpus of hints")
    facts = {"sentences": len(sentences), "hints": len(hints), "method": method}
    provenance = (provenance or {}) | facts | {"settings": settings._asdict()}
    tagger = TaggerModel(*_train_guesser(sentences, method, settings), None, provenance)
    segmenters = list(Pipeline("segmenter", model).given.values())
    pipeline = Pipeline("tagger", [*segmenters, tagger])
    lines = lines_in(unlabelled)
    own = sentences + homograph_examples(lines, pipeline) + filler_examples(lines)
    searched = pipeline.tagged([sentence.text for sentence in own + hints])
    tagger = replace(tagger, rivals=train_rivals(own + hints, len(own), searched, settings.seed))
    if texts := list(readings):
        return replace(tagger, readings=train_readings(texts, [*segmenters, tagger], settings.seed))
    return replace(tagger, readings=Pipeline("tagger").models["tagger"].readings)


def _train_guesser(
    sentences: list[Annotation], method: str, settings: TrainingSettings
) -> tuple[RowModel, Array, Array]:
    """Learn from the words that the lexicon lacks, and some rare ones."""
    batch = given_tokens(sentences)
    words = batch.words
    rows = np.zeros((len(words.starts), len(TEMPLATES)), np.uint32)
    _fill_rows(words.folded, batch.sentences, batch.order, rows)
    firsts, counts = entry_ranges(words.folded)
    kinds = words.folded.kinds[words.folded.offsets[:-1]]
    is_rare = (np.bincount(firsts)[firsts] == 1) & (np.arange(len(firsts)) % _RARE_SHARE == 0)
    chosen = ((counts == 0) | is_rare) & (kinds != DIGIT) & (kinds < SYMBOL)
    pos = np.array([word.tag.pos for sentence in sentences for word in sentence.words])
    classes = sorted(
        name
        for name, count in Counter(pos[chosen].tolist()).items()
        if count >= _LEAST_EXAMPLES
        and name.startswith(_OPEN_CLASSES)
        and name in typical_contexts()
    )
    if len(classes) < 2:
        raise InputError("the tagger needs a corpus with UniDic's tags and some rare nouns")
    chosen &= np.isin(pos, classes)
    targets = np.searchsorted(classes, pos[chosen])
    guesser, code = train_row_classes(TEMPLATES, rows[chosen], targets, method, settings)
    contexts = np.array([typical_contexts()[name] for name in classes], np.uint16)
    return guesser, code, contexts


@jit_in_place
def _fill_rows(words: FoldedWords, sentences: Array, order: Array, rows: Array) -> None:
    for sentence in sentences:
        sequence = order[sentence["first_token"] : sentence["token_stop"]]
        for place, word in enumerate(sequence):
            fill_row(words, sequence, place, rows[word])
