"""Teaching the entity model: its pieces, the spans that it proposes, and then its judge."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from jpsk.adapting.facts import ENTITY, Key
from jpsk.adapting.lessons import Lesson, Sheet
from jpsk.adapting.rarity import MOST_SPREAD, PLACES, word_bits
from jpsk.entities import gaps, spans
from jpsk.entities import pieces as p
from jpsk.entities.examples import on_pieces, proposals
from jpsk.entities.model import LABEL, EntityModel
from jpsk.entities.stage import EntityStage
from jpsk.entities.words import divisions, word_table
from jpsk.jit import Array
from jpsk.kernel.correcting.correct import Manner, correct
from jpsk.kernel.correcting.goals import UNSAID, Goal, Rank
from jpsk.kernel.scoring.codes import one_versus_rest
from jpsk.kernel.scoring.pairs import Pairs
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.undo import Undo
from jpsk.kernel.sets import UNKNOWN
from jpsk.pipeline import Pipeline, bundled_model
from jpsk.text.units import fold_words
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of

_BAR = math.log(spans.THRESHOLD / (1 - spans.THRESHOLD))  # the score that an entity must pass
_SLACK = abs(_BAR) + 0.05
_ROUNDS, _NAME_BITS, _MOST_PLACES = 3, 16, 7
_OF_SPAN, _ELSEWHERE = ("whole",), 0.15
_PLAIN_BITS = 2
_TRACK_BITS = {p.CLUSTER: 6, p.HEAD_CLUSTER: 6, p.GROUP: 4, p.ENDING: 9, p.LAST_CHAR: 6}
_USUAL_CLASSES, _NEW_CLASS_SPREAD, _NEW_CLASS_HANDICAP = 3, 1.0, 5.0
_RULES = (
    f"an entity has up to {gaps.LONGEST} whole words on one line, and divides no number;"
    " correct the cuts too"
)
_TYPED = "cannot be expressed: a typed date, time, price or percentage is always an entity"
Wanted = dict[tuple[int, int], str]  # labels by the start and end in a batch


def teach_entities(pipeline: Pipeline, lessons: Sequence[Lesson], plasticity: float) -> EntityModel:
    """However many the corrections, only rare features move."""
    start: EntityModel = pipeline.given.get(ENTITY) or bundled_model(ENTITY)
    lessons = [*_elsewhere(lessons), *lessons]
    batch = pipeline.tagged([lesson.text for lesson in lessons])
    wanted = _wanted(lessons, batch, _found(start, batch))
    model = _with_classes(start, set(wanted.values()))
    for _ in range(_ROUNDS):
        found = _found(model, batch)
        missed = np.array(sorted(wanted.keys() - found.keys()), np.int64).reshape(-1, 2)
        if wrong := [span[0] for span, _ in wanted.items() ^ found.items()]:
            model = _proposing(_dividing(model, batch, missed), batch, missed)
            owners = set((batch.documents.searchsorted(wrong, "right") - 1).tolist())
            model = _judging(model, batch, lessons, wanted, owners)
    return model


def _elsewhere(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """New lessons with each rare name that was marked, if it is marked so wherever it was seen."""
    names = {
        lesson.text[key.start : key.end]: lesson.facts[key]
        for lesson in lessons
        for key, rank in lesson.corrections.items()
        if key.layer == ENTITY and rank == Rank.CORRECTED and lesson.facts[key]
        if lesson.text[key.start : key.end].strip()
    }
    if not 0 < len(names) <= MOST_SPREAD:
        return
    seen = [lesson for lesson in lessons if lesson.ranks()[ENTITY] == Rank.KEPT]
    for (name, label), bits in zip(names.items(), word_bits(fold_words([*names])), strict=True):
        uses = (
            lesson.facts.get(Key(ENTITY, *found.span()))
            for lesson in seen
            if name in lesson.text
            for found in re.finditer(re.escape(name), lesson.text)
        )
        if bits >= _NAME_BITS and all(use == label for use in uses):
            for place in PLACES[:_MOST_PLACES]:
                key = Key(ENTITY, place.index("〇"), place.index("〇") + len(name))
                yield Lesson(place.replace("〇", name), "", {key: label}, {key: Rank.EARLIER})


def _found(model: EntityModel, batch: Batch) -> Wanted:
    rows = rows_of(EntityStage(model)(batch).rows, "start", "end", "label")
    return {(start, end): model.labels[label] for start, end, label in rows}


def _wanted(lessons: Sequence[Lesson], batch: Batch, found: Wanted) -> Wanted:
    """The lessons' entities, and the model's own where they say nothing. None overlap."""
    ranked: list[tuple[Rank, int, int, str, tuple[Lesson, Key] | None]] = []
    for (start, end), label in found.items():
        owner = int(batch.documents.searchsorted(start, "right")) - 1
        origin = int(batch.documents[owner])
        lesson, key = lessons[owner], Key(ENTITY, start - origin, end - origin)
        if key not in lesson.facts and lesson.ranks()[ENTITY] != Rank.KEPT:
            ranked.append((Rank.GUESSED, start, end, label, None))
    for lesson, origin in zip(lessons, batch.documents.tolist(), strict=False):
        for key, label in lesson.facts.items():
            if key.layer == ENTITY and LABEL.fullmatch(label):
                rank = lesson.corrections.get(key, Rank.KEPT)
                ranked.append((rank, origin + key.start, origin + key.end, label, (lesson, key)))
            elif key.layer == ENTITY and label:
                lesson.causes[key] = "cannot be expressed: a class has only letters, digits and _"
    wanted, is_taken = {}, np.zeros(len(batch.text), bool)
    for _, start, end, label, source in sorted(ranked, key=lambda each: -each[0]):
        if not is_taken[start:end].any():
            wanted[start, end], is_taken[start:end] = label, True
        elif source:
            source[0].causes[source[1]] = "cannot be expressed: it overlaps another entity"
    return wanted


def _with_classes(model: EntityModel, labels: set[str]) -> EntityModel:
    """A new class scores less than the mean of the usual ones, so it wins only if taught."""
    if not (new := sorted(labels.difference(model.labels))):
        return model
    judge, random = model.spans, np.random.default_rng(len(model.labels))
    priors = (judge.pairs.bias + judge.pairs.mix @ judge.pairs.centre**2)[1:]
    usual = 1 + np.argsort(-priors)[:_USUAL_CLASSES]
    mix, bias = judge.pairs.mix[usual], judge.pairs.bias[usual]
    spread = _NEW_CLASS_SPREAD * np.sqrt((mix**2).mean(axis=0))
    mixes = mix.mean(axis=0) + spread * random.choice([-1, 1], (len(new), len(spread)))
    biases = np.full(len(new), bias.mean() - _NEW_CLASS_HANDICAP)

    def widened[Part: (Undo, Pairs)](part: Part) -> Part:
        mix = np.vstack([part.mix, mixes], dtype=np.float32)
        return part._replace(mix=mix, bias=np.hstack([part.bias, biases], dtype=np.float32))

    corrections = judge.corrections
    if corrections and isinstance(corrections.before, Undo):
        corrections = corrections._replace(before=widened(corrections.before))
    judge = replace(judge, pairs=widened(judge.pairs), corrections=corrections)
    return replace(model, labels=(*model.labels, *new), spans=judge)


def _dividing(model: EntityModel, batch: Batch, missed: Array) -> EntityModel:
    """With a cut in each word that an entity begins or ends inside, unless it has one."""
    known = dict(model.words[model.words[:, 1] != UNKNOWN].tolist())
    values, width = p.pieces_of(batch, word_table({}, {}))
    cuts = divisions(values[:, :width], missed).items()
    new = {word: cut for word, cut in cuts if not known.get(word, 0) & p.CUT_MASK}
    return replace(model, words=word_table(known, new)) if new else model


def _proposing(model: EntityModel, batch: Batch, missed: Array) -> EntityModel:
    """With tables that are sure of these spans' beginnings, ends and inner gaps."""
    values, width = p.pieces_of(batch, model.words)
    pieces = np.flatnonzero(values[p.POS, :width] != p.EDGE)
    starts, ends = values[p.START, pieces], values[p.END, pieces]
    _, firsts, lasts = on_pieces(values, pieces, missed)
    stops = lasts + 1
    inner = [at for first, stop in zip(firsts, stops, strict=True) for at in range(first + 1, stop)]

    bits = np.full((p.TRACKS, width), _PLAIN_BITS, np.float32)
    bits[list(_TRACK_BITS)] = np.array([*_TRACK_BITS.values()])[:, None]
    words = [batch.text[start:end] for start, end in zip(starts, ends, strict=True)]
    bits[p.WORD, pieces] = word_bits(fold_words(words))
    tables = []
    for table, columns in zip(model.gaps, (firsts, stops, np.array(inner, int)), strict=True):
        goal = Goal(np.ones(len(columns), np.int64), np.full(len(columns), Rank.CORRECTED))
        scorer, rows = ExpandedModel.of(gaps.TEMPLATES, table), gaps.gap_rows(values, columns)
        corrected = correct(scorer, rows, [goal], Manner(bits=gaps.gap_rows(bits, columns))).model
        assert isinstance(corrected, ExpandedModel)
        tables.append(corrected.table)
    return replace(model, gaps=(tables[0], tables[1], tables[2]))


def _judging(
    model: EntityModel, batch: Batch, lessons: Sequence[Lesson], wanted: Wanted, wrong: set[int]
) -> EntityModel:
    """`wrong` numbers the lessons whose entities are not yet as wanted."""
    values, _, proposed = proposals(model, batch)
    rows = spans.span_rows(batch.codes, values, proposed)
    starts, ends = values[p.START, proposed["first"]], values[p.END, proposed["last"]]
    owners = batch.documents.searchsorted(starts, "right") - 1
    scores, entities, classes = model.spans.exact_scores(rows)[:, 0], Sheet(), Sheet()
    for owner, start, end, score in zip(
        *(a.tolist() for a in (owners, starts, ends, scores)), strict=True
    ):
        label, origin = wanted.get((start, end)), int(batch.documents[owner])
        lesson, key = lessons[owner], Key(ENTITY, start - origin, end - origin)
        # A span may be near the bar, or above it and lose to another, and still do no harm.
        is_asked = owner in wrong or (score if label else -score) > _SLACK
        entities.add(lesson, key, bool(label) if is_asked else None)
        classes.add(lesson, key, model.labels.index(label) if label else None)
    entities.note_unasked(lessons, ENTITY, _RULES)
    for lesson in lessons:  # the judge can refuse any span, so only the rule can keep one
        removed = (it for it in lesson.corrections if it.layer == ENTITY and not lesson.facts[it])
        lesson.causes |= dict.fromkeys(removed, _TYPED)
    is_entity = entities.goal()._replace(slack=_SLACK)
    of_class = classes.goal(one_versus_rest(len(model.labels)))
    is_about = np.isin(spans.TEMPLATES, _OF_SPAN)
    bits = np.full(rows.shape, _PLAIN_BITS, np.float32)
    texts = [batch.text[start:end] for start, end in zip(starts, ends, strict=True)]
    bits[:, is_about] = word_bits(fold_words(texts))[:, None]
    # The table has a weight for each name, but only the pairs have a say in its class.
    manner = Manner(0, rows[:, is_about], np.where(is_about, 1, _ELSEWHERE))
    unasked = of_class._replace(answers=np.full(len(rows), UNSAID))
    judge, _ = correct(model.spans, rows, [is_entity, unasked], manner._replace(bits=bits))
    judge, overruled = correct(judge, rows, [is_entity, of_class], manner)
    for sheet, winners in zip((entities, classes), overruled, strict=True):
        sheet.note_losers(winners)
    assert isinstance(judge, ExpandedModel)
    return replace(model, spans=judge)
