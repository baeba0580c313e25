"""Training the model of unknown words' parts of speech."""

from collections import Counter
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.jit import Array, jit_in_place
from jpsk.kernel.learning.row_models import TrainingSettings, train_row_classes
from jpsk.lexicon.entries import lexicon
from jpsk.lexicon.trie import find_words
from jpsk.pipeline import given_tokens
from jpsk.tagger.pos_names import typical_contexts
from jpsk.tagger.unknown import TEMPLATES, TaggerModel, fill_row
from jpsk.text.characters import DIGIT, SYMBOL
from jpsk.text.units import FoldedWords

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
    method: str = "ovr",
    provenance: dict[str, Any] | None = None,
    **changes: Any,
) -> TaggerModel:
    """Learn from the words of a UniDic-tagged corpus that the lexicon lacks, and some rare ones."""
    settings = DEFAULTS.changed(changes)
    sentences = [sentence.without_spaces() for sentence in sentences_in(sentences)]
    batch = given_tokens(sentences)
    words = batch.words
    rows = np.zeros((len(words.starts), len(TEMPLATES)), np.uint32)
    _fill_rows(words.folded, batch.sentences, batch.order, rows)
    cells = find_words(lexicon().trie, words.folded)
    kinds = words.folded.kinds[words.folded.offsets[:-1]]
    is_rare = (np.bincount(cells)[cells] == 1) & (np.arange(len(cells)) % _RARE_SHARE == 0)
    chosen = ((cells == 0) | is_rare) & (kinds != DIGIT) & (kinds < SYMBOL)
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
    facts = {"sentences": len(sentences), "method": method, "settings": settings._asdict()}
    return TaggerModel(guesser, code, contexts, (provenance or {}) | facts)


@jit_in_place
def _fill_rows(words: FoldedWords, sentences: Array, order: Array, rows: Array) -> None:
    for sentence in sentences:
        sequence = order[sentence["first_token"] : sentence["token_stop"]]
        for place, word in enumerate(sequence):
            fill_row(words, sequence, place, rows[word])
