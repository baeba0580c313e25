"""Raw text as model-labelled words: MeCab cuts it, and variants make up for where MeCab errs."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from jpsk.grammar.inflection import slurred, to_hiragana
from jpsk.jit import Array
from jpsk.lexicon import unidic
from jpsk.lexicon.mecab import mecab_fields
from jpsk.progress import progress
from jpsk.text.codes import to_codes
from jpsk.training.respelling import LONGEST, any_share, respelt

_PART = 20_000  # lines that are turned into rows at a time
# The shares of the sentences that get each variant, of those that can.
_RESPELT, _SLURRED, _COMPOUNDED = 0.3, 0.03, 0.1
_RUN_ON_EVERY = 200  # sentences
# What chat puts in place of 。, as words. Edited text hardly ever has kana straight after these.
_ASIDES = ("w", "www", "orz", "笑", "T _ T", "o _ o", "x _ x", "^ ^", "m ( _ _ ) m", "( ^ ^ ) v")
_KATAKANA = re.compile("[ァ-ヶー]{3,}")
_UNKNOWN_CONTEXT = "0"
_LONGEST_UNKNOWN = 8  # MeCab takes a longer compound in katakana for one word that it lacks


class CutText(NamedTuple):
    text: str
    starts: Array  # for each offset, whether a word begins there


class Taught(NamedTuple):
    parts: list[CutText]  # each is a fair sample of the whole
    entries: Counter[tuple[str, str]]  # how often each word has each context id


def teach(lines: Sequence[str], seed: int) -> Taught:
    chance, taught = random.Random(seed), Taught([], Counter())
    lines, asides = chance.sample(lines, len(lines)), cycle(_ASIDES)
    for first in progress(range(0, len(lines), _PART), "cutting the text"):
        sentences = []
        loans: list[str] = []
        for fields in mecab_fields(lines[first : first + _PART]):
            words, readings, contexts = fields[::3], fields[1::3], fields[2::3]
            if _UNKNOWN_CONTEXT in contexts and _has_uncut_compound(words, contexts):
                continue
            for spelling in _spellings(words, readings, contexts, chance):
                taught.entries.update(zip(spelling, contexts, strict=True))
                sentences.append("\t".join(spelling))
            if words[-1:] == ["。"] and len(sentences) % _RUN_ON_EVERY == 0:
                aside, other = next(asides).split(), sentences[len(sentences) // 2]
                sentences.append("\t".join([*words[:-1], *aside, other]))
            if chance.random() < _COMPOUNDED:
                sentences += map("\t".join, _compounded(words, contexts, loans, chance))
        marked = "\n".join(sentences)
        is_mark = to_codes(marked) == ord("\t")
        taught.parts.append(CutText(marked.replace("\t", ""), np.roll(is_mark, 1)[~is_mark]))
    return taught


@cache
def _contexts_of(pos: str, *forms: str) -> frozenset[str]:
    tags = enumerate(unidic.context_tags())
    return frozenset(
        str(left) for left, tag in tags if tag.pos.startswith(pos) and tag.inflection_form in forms
    )


def _has_uncut_compound(words: list[str], contexts: list[str]) -> bool:
    return any(
        len(word) > _LONGEST_UNKNOWN and context == _UNKNOWN_CONTEXT and _KATAKANA.fullmatch(word)
        for word, context in zip(words, contexts, strict=True)
    )


def _spellings(
    words: list[str], readings: list[str], contexts: list[str], chance: random.Random
) -> Iterator[list[str]]:
    """The words as they are written, and at times as children or rough speakers would have them."""
    yield words
    if len(words) <= LONGEST and chance.random() < _RESPELT:
        yield respelt(words, readings, any_share(chance), chance)
    adjectives = _contexts_of("形容詞", "終止形-一般", "連体形-一般")
    if len(words) <= LONGEST and not adjectives.isdisjoint(contexts) and chance.random() < _SLURRED:
        yield [
            slurred(to_hiragana(reading)) if reading and context in adjectives else word
            for word, reading, context in zip(words, readings, contexts, strict=True)
        ]


def _compounded(
    words: list[str], contexts: list[str], loans: list[str], chance: random.Random
) -> Iterator[list[str]]:
    """The sentence with a loan word made part of a product's long name. `loans` gathers them."""
    nouns = _contexts_of("名詞-普通名詞", "")
    for place, word in enumerate(words):
        if contexts[place] in nouns and _KATAKANA.fullmatch(word):
            loans.append(word)
            yield words[:place] + chance.choices(loans, k=chance.randint(1, 4)) + words[place:]
            return
