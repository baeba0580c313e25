"""Training frames on a corpus's <rel> tags, over the parser's own trees of its text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from jpsk.formats.corpus import Sentences, Unlabelled, lines_in
from jpsk.frames.attributes import describe
from jpsk.frames.decisions import decisions_in
from jpsk.frames.gold import facts_in, parsed, places_in, with_relations
from jpsk.frames.learning import blank_model, hidden_particles, learn, verdicts
from jpsk.frames.model import MOST_CASES, FrameModel
from jpsk.frames.names import names_in
from jpsk.frames.usage import count_usage
from jpsk.grammar.negation import assertions
from jpsk.jit import Array
from jpsk.kernel.learning.distilling import Labelled, joined
from jpsk.kernel.learning.notable import notable_values
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.pipeline import Models, Pipeline, bundled_model
from jpsk.text.value_names import packed_names
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch

_FIRST_CASES = "ガ", "ヲ", "ニ", "ガ２"  # those that the search keeps count of
_RAREST_CASE = 0.0002  # as a share of all arguments
_ROUNDS, _RUN = 2, 9  # a run of neighbouring sentences goes in the same half
_MOST_HINTED = 400_000  # lines of raw text
_TEACHERS = 5


class _Part(NamedTuple):
    """A batch of the corpus's text, and the answers for it."""

    batch: Batch
    places: Array  # by bunsetsu, the corpus's own, numbered through the batch
    halves: Array  # by bunsetsu
    answers: dict[tuple[int, int], list[str]]  # by predicate and argument, the cases

    @classmethod
    def of(cls, batch: Batch, gold: Sequence[Annotation]) -> _Part:
        firsts = np.cumsum([0, *(len(each.chunks) for each in gold)])
        owners = np.repeat(
            np.arange(len(gold)),
            batch.sentences["bunsetsu_stop"] - batch.sentences["first_bunsetsu"],
        )
        answers: dict[tuple[int, int], list[str]] = {}
        for first, sentence in zip(firsts.tolist(), gold, strict=False):
            for predicate, case, argument in sorted(set.union(*facts_in(sentence))):
                answers.setdefault((first + predicate, first + argument), []).append(case)
        places = places_in(gold, batch, assertions(batch).words) + firsts[owners]
        return cls(batch, places, owners // _RUN % 2, answers)

    def examples(self, model: FrameModel, half: int) -> Labelled:
        """The decisions that a model meets in one half of the sentences."""
        arguments, predicates, _, rows = decisions_in(self.batch, model)
        kept = self.halves[predicates] == half
        outputs = {case: output for output, case in enumerate(model.cases, 1)}
        targets = np.full((kept.sum(), 1 + len(outputs)), np.nan, np.float32)
        targets[:, 0] = 0
        pairs = zip(
            *(self.places[each[kept]].tolist() for each in (predicates, arguments)), strict=True
        )
        for row, pair in enumerate(pairs):
            if known := [outputs[case] for case in self.answers.get(pair, ()) if case in outputs]:
                targets[row] = 0
                targets[row, [0, *known]] = 1
        return Labelled(rows[kept], targets)


def train_frames(
    sentences: Sentences,
    *,
    unlabelled: Unlabelled = (),
    model: Models = None,
    seed: int = 0,
    provenance: dict[str, Any] | None = None,
) -> FrameModel:
    """Train on KNP files whose basic phrases have <rel> tags.

    `unlabelled` is raw text, whose particles show how each word is used. Without it, the bundled
    model's counts of those are kept. `model` is the stages that will feed this one.
    """
    gold, lines = with_relations(sentences), lines_in(unlabelled)
    pipeline = Pipeline("parser", model)
    parts = [_Part.of(*each) for each in parsed(pipeline, gold)]
    usage = (
        count_usage(map(describe, pipeline.batches(lines)))
        if lines
        else bundled_model("frames").usage
    )
    blank = blank_model(_cases_in(parts), usage)

    def model_of(decisions: ExpandedModel) -> FrameModel:
        return replace(blank, decisions=decisions, threshold=0.0)

    # A decision sees those before it, and must learn how far to trust them. So each half of the
    # corpus gets its rows from a model of the other half, which errs there as it will on new text.
    halves = [joined(part.examples(blank, half) for part in parts) for half in (0, 1)]
    for _ in range(_ROUNDS):
        guides = [model_of(learn([each, each], seed)) for each in halves[::-1]]
        halves = [joined(part.examples(guides[half], half) for part in parts) for half in (0, 1)]
    sample = lines[:: 1 + len(lines) // _MOST_HINTED]
    hints = [hidden_particles(batch, blank) for batch in pipeline.batches(sample)]
    count = _TEACHERS if lines else 1
    teachers = [learn([*halves, *halves, *hints], seed + number) for number in range(count)]
    decisions = teachers[0]
    if lines:
        guide = model_of(decisions)
        raw = [decisions_in(batch, guide).rows for batch in pipeline.batches(sample[::2])]
        taught = [verdicts(teachers, rows) for rows in (*raw, *(half.rows for half in halves))]
        decisions = learn(taught, seed)

    notable = notable_values(decisions)
    names: dict[int, str] = {}
    for part in parts:
        names |= {value: name for value, name in names_in(part.batch).items() if value in notable}
    facts = (provenance or {}) | {"sentences": len(gold), "unlabelled": len(lines), "seed": seed}
    return FrameModel(decisions, blank.cases, 0.0, usage, packed_names(names, notable), facts)


def _cases_in(parts: list[_Part]) -> tuple[str, ...]:
    counts = Counter(case for part in parts for cases in part.answers.values() for case in cases)
    common = [case for case, n in counts.most_common() if n >= _RAREST_CASE * counts.total()]
    return tuple(dict.fromkeys([*_FIRST_CASES, *common]))[:MOST_CASES]
