"""Teaching the segmenter its cuts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from jpsk.adapting.facts import CUT, Facts, Key
from jpsk.adapting.lessons import Lesson, Sheet
from jpsk.adapting.rarity import MOST_SPREAD, PLACES, RARE_BITS, gap_bits, word_bits
from jpsk.kernel.correcting.correct import Manner, correct
from jpsk.kernel.correcting.goals import Rank
from jpsk.pipeline import Pipeline
from jpsk.segmenter.examples import gaps_of
from jpsk.segmenter.features import FEATURE_SETS, SCREEN_EXTRAS
from jpsk.segmenter.model import SegmenterModel
from jpsk.text.units import fold_words
from jpsk.trees.batch import Batch

_RULES = (
    "no word spans white space, punctuation or a sign, and none ends inside a character,"
    " an address, or a run of letters or digits"
)
Stretches = dict[str, tuple[bool, ...]]  # whether each inner gap is cut


def teach_cuts(pipeline: Pipeline, lessons: Sequence[Lesson], plasticity: float) -> SegmenterModel:
    model: SegmenterModel = pipeline.models["segmenter"]
    stretches = dict(each for lesson in lessons for each in _rare_stretches(lesson))
    if 0 < len(stretches) <= MOST_SPREAD:
        lessons = [*_spread(stretches, lessons), *lessons]
    batch = pipeline.stages["segmenter"](Batch([lesson.text for lesson in lessons]))
    rows, offsets = gaps_of(model.featurizer(), batch.text)
    owners = batch.documents.searchsorted(offsets, "right") - 1
    is_cut, sheet = np.isin(offsets, batch.words.starts), Sheet()
    gaps = (offsets - batch.documents[owners]).tolist()
    for owner, gap, own in zip(owners.tolist(), gaps, is_cut.tolist(), strict=True):
        lesson, key = lessons[owner], Key(CUT, gap)
        sheet.add(lesson, key, lesson.facts.get(key, own if lesson.place else None))
    sheet.note_unasked(lessons, CUT, _RULES)

    bits = gap_bits((*FEATURE_SETS[model.feature_set], *SCREEN_EXTRAS), rows)
    around = np.pad(batch.codes, 2)[offsets[:, None] + np.arange(4)]
    corrected = correct(model.gaps, rows, [sheet.goal()], Manner(plasticity, around, bits=bits))
    sheet.note_losers(corrected.overruled[0])
    return model if corrected.model is model.gaps else replace(model, gaps=corrected.model)


def _rare_stretches(lesson: Lesson) -> Iterator[tuple[str, tuple[bool, ...]]]:
    """Those between two unchanged cuts, whose old words are unlikely ever to be meant."""
    text, facts = lesson.text, lesson.facts
    changed = {key.start for key in lesson.corrections if key.layer == CUT}
    if not lesson.is_new_in(CUT):
        return
    inner = (
        at for at in range(1, len(text)) if at not in changed and facts.get(Key(CUT, at), True)
    )
    for start, end in pairwise([0, *inner, len(text)]):
        gaps = range(start + 1, end)
        if changed.intersection(gaps):
            cuts = tuple(facts[Key(CUT, at)] for at in gaps)
            old = [at for at, cut in zip(gaps, cuts, strict=True) if cut != (at in changed)]
            words = [text[a:b] for a, b in pairwise([start, *old, end])]
            if word_bits(fold_words(words)).sum() >= RARE_BITS:
                yield text[start:end], cuts


def _spread(stretches: Stretches, lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Cut each stretch alike in the texts that nobody has looked at, and give new ones with it.

    One that the user has left or cut otherwise somewhere depends on its place, and is not spread.
    """
    for stretch, cuts in stretches.items():
        uses = [
            (lesson, _cuts_at(found.start(), cuts))
            for lesson in lessons
            if stretch in lesson.text
            for found in re.finditer(re.escape(stretch), lesson.text)
        ]
        seen = [(it.facts, facts) for it, facts in uses if it.ranks()[CUT] == Rank.KEPT]
        if any(said.get(key, cut) != cut for said, facts in seen for key, cut in facts.items()):
            continue
        for lesson, facts in uses:
            lesson.facts |= facts
        for place in PLACES:
            facts = _cuts_at(place.index("〇"), cuts)
            text = place.replace("〇", stretch)
            yield Lesson(text, "", facts, dict.fromkeys(facts, Rank.EARLIER))


def _cuts_at(start: int, cuts: tuple[bool, ...]) -> Facts:
    return {Key(CUT, at): cut for at, cut in enumerate(cuts, start + 1)}
