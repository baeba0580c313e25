"""Scoring word-level trees from raw text, as the CoNLL 2018 shared task did."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jpsk.formats.corpus import Sentences
from jpsk.pipeline import Models, Pipeline
from jpsk.training.scores import Score, f1
from jpsk.trees.annotation import Annotation
from jpsk.trees.packing import unpack_all
from jpsk.ud.gold import with_word_trees

Span = tuple[int, int]
_MEASURES = {"word_f1": (), "upos": ("upos",), "uas": ("head",), "las": ("head", "relation")}


class _Answer(NamedTuple):
    span: Span
    upos: str
    head: Span | None
    relation: str  # without its subtype


def _answers(sentence: Annotation) -> list[_Answer]:
    spans = sentence.solid_spans((word.start, word.end) for word in sentence.words)
    return [
        _Answer(span, upos, None if head in (None, -1) else spans[head], relation.partition(":")[0])
        for span, (head, relation, upos) in zip(spans, sentence.layer("ud") or (), strict=True)
    ]


def score_trees(gold: Sequence[Annotation], found: Iterable[Annotation]) -> dict[str, Score]:
    """F1 over words. One counts only if its span is right, and its head only if that one's is."""
    sides = [list(map(_answers, side)) for side in (gold, found)]

    def keys(side: list[list[_Answer]], fields: tuple[str, ...]) -> list[list[object]]:
        return [[(w.span, *(getattr(w, name) for name in fields)) for w in words] for words in side]

    return {name: f1(*(keys(side, fields) for side in sides)) for name, fields in _MEASURES.items()}


def evaluate_ud(
    gold: Sentences, models: Models = None, tokenizer: str | None = None
) -> dict[str, Score]:
    """Parse each sentence's text as one sentence, with these models among the bundled others."""
    sentences, pipeline = with_word_trees(gold), Pipeline("parser", models, tokenizer=tokenizer)
    batches = pipeline.batches((each.text for each in sentences), split=False)
    return score_trees(sentences, (tree for each in batches for tree in unpack_all(each, ["ud"])))
