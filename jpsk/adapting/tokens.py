"""Teaching the tagger its tags and readings, as amendments to its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jpsk.adapting.facts import READING, TAG, Key, tag_of
from jpsk.adapting.lessons import Lesson, Sheet
from jpsk.adapting.rarity import word_bits
from jpsk.jit import Array
from jpsk.kernel.correcting.correct import Manner, correct
from jpsk.kernel.correcting.goals import Goal, Rank
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.lexicon.entries import entry_ranges
from jpsk.pipeline import Pipeline
from jpsk.tagger.amending import DISTANCES, EDGE, TEMPLATES
from jpsk.tagger.amendments import Amendment, Amendments
from jpsk.tagger.model import TaggerModel
from jpsk.tagger.pos_names import tag_contexts
from jpsk.tagger.stage import TaggerStage
from jpsk.text.units import FoldedWords
from jpsk.trees.annotation import Word
from jpsk.trees.packing import unpack_all

_RARE_BITS = 16  # a word this rare is taken to mean the same anywhere
_CONTENT_BITS, _BITS_OF_A_REPEAT = 10, 3
_EDGE_BITS, _AMBIGUOUS_BITS = 3, 12
_ALONE, _NEAREST = (
    np.isin(TEMPLATES, ["amendment", *more]) for more in ([], ["word[-1]", "word[+1]"])
)


class _Token(NamedTuple):
    """Each `Amendment` here stands for a whole value, so that all can be compared."""

    lesson: Lesson
    key: Key
    plain: Amendment  # what it has without amendments
    wanted: Amendment


def teach_tokens(pipeline: Pipeline, lessons: Sequence[Lesson], plasticity: float) -> TaggerModel:
    model: TaggerModel = pipeline.models["tagger"]
    batch = pipeline.tagged([lesson.text for lesson in lessons])
    amended = unpack_all(batch)
    plain = unpack_all(TaggerStage(replace(model, amendments=None), pipeline.user_words)(batch))
    tokens = [
        dict(_tokens(lesson, *words))
        for lesson, *sentences in zip(lessons, plain, amended, strict=True)
        for words in zip(*(sentence.words for sentence in sentences), strict=True)
    ]
    known = model.amendments or Amendments.none()
    needed = (it.wanted for both in tokens for it in both.values() if it.wanted != it.plain)
    amendments = replace(known, listed=tuple(dict.fromkeys([*known.listed, *needed])))
    if not amendments.listed:
        return model

    rows, contests = amendments.contests(batch)
    sheet = Sheet()
    for number, amendment in contests:
        lesson, key, own, wanted = tokens[number][TAG if amendment.pos else READING]
        is_harmless = amendment[1:] == wanted[1:] and (wanted == own or amendment != wanted)
        sheet.add(lesson, key, None if is_harmless else amendment == wanted)
    goal, numbers = sheet.goal(), np.array([number for number, _ in contests], np.int64)
    bits = _bits(batch.words.folded, numbers, rows)
    bits[:, 0] += _support(rows[:, 0], goal) * (bits[:, 0] >= _CONTENT_BITS)
    alike = rows * np.where(bits[:, :1] < _RARE_BITS, _NEAREST, _ALONE)
    manner = Manner(plasticity, alike, bits=bits)
    judge, (winners,) = correct(amendments.judge, rows, [goal], manner)
    sheet.note_losers(winners)
    assert isinstance(judge, ExpandedModel)
    return (
        model
        if judge is known.judge
        else replace(model, amendments=replace(amendments, judge=judge))
    )


def _tokens(lesson: Lesson, plain: Word, amended: Word) -> Iterator[tuple[str, _Token]]:
    start, end = plain[:2]
    surface, key = lesson.text[start:end], Key(TAG, start, end)

    def tagged(fields: tuple[str, ...]) -> Amendment:
        amendment = Amendment(surface, *fields)
        return amendment._replace(lemma="") if amendment.lemma == amendment.base else amendment

    wanted = tagged(lesson.facts.get(key, tag_of(amended)))
    if wanted.tag not in tag_contexts():
        wanted = tagged(tag_of(amended))
    yield TAG, _Token(lesson, key, tagged(tag_of(plain)), wanted)
    key = Key(READING, start, end)
    readings = plain.reading, lesson.facts.get(key, amended.reading)
    yield READING, _Token(lesson, key, *(Amendment(surface, reading=each) for each in readings))


def _bits(words: FoldedWords, numbers: Array, rows: Array) -> Array:
    """A word with several entries is right in several ways, so it needs a neighbour too."""
    of_words, bits = word_bits(words), np.zeros(rows.shape)
    around = (numbers[:, None] + [0, *DISTANCES]).clip(0, len(of_words) - 1)
    bits[:, :-1] = np.where(rows[:, :-1] == EDGE, _EDGE_BITS, of_words[around])
    is_ambiguous = entry_ranges(words)[1, numbers] > 1
    bits[is_ambiguous, 0] = bits[is_ambiguous, 0].clip(max=_AMBIGUOUS_BITS)
    return bits


def _support(names: Array, goal: Goal) -> Array:
    """In bits: the same correction made again and again, and never refused, is meant as a rule."""
    is_seen = goal.ranks >= Rank.KEPT
    counts = Counter(names[is_seen & (goal.answers == 1)].tolist())
    refused = set(names[is_seen & (goal.answers == 0)].tolist())
    repeats = [1 if name in refused else max(counts[name], 1) for name in names.tolist()]
    return _BITS_OF_A_REPEAT * np.log2(repeats)
