"""Scoring models against gold sentences. Spans must match exactly, white space aside."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from jpsk.entities.evaluation import evaluate_entities
from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.frames.evaluation import evaluate_frames
from jpsk.parser.api import Parser
from jpsk.parser.gold import links_in, project
from jpsk.pipeline import Model, Models, grouped
from jpsk.readings.corpora import ReadText
from jpsk.readings.scoring import are_right, read_by
from jpsk.segmenter.api import Segmenter
from jpsk.tagger.api import Tagger
from jpsk.training.answers import with_long_words, with_trees, with_unidic_pos, with_words
from jpsk.training.scores import Score, bootstrap, f1, share
from jpsk.trees.annotation import Annotation
from jpsk.trees.packing import unpack_all
from jpsk.ud.evaluation import evaluate_ud

ANALYZERS: dict[str, Any] = {"segmenter": Segmenter, "tagger": Tagger, "parser": Parser}
_BINS = 10
_SUREST = 0.7


def _word_spans(sentence: Annotation) -> list[tuple[int, int]]:
    return sentence.solid_spans((word.start, word.end) for word in sentence.words)


def evaluate(analyzer: Segmenter | Tagger | Parser | Model, gold: Sentences) -> dict[str, Score]:
    """Score a `Segmenter`, `Tagger` or `Parser`, or a trained model among the bundled others."""
    if isinstance(analyzer, Model):
        if analyzer.kind in LAYER_SCORES:
            return LAYER_SCORES[analyzer.kind](gold, analyzer)
        analyzer = ANALYZERS["parser" if analyzer.kind == "adapted" else analyzer.kind](analyzer)
    sentences = _some(gold)
    if isinstance(analyzer, Segmenter):
        return _score_segmenter(analyzer, with_words(sentences))
    if isinstance(analyzer, Tagger):
        return _score_tagger(analyzer, with_unidic_pos(sentences))
    if isinstance(analyzer, Parser):
        return _score_parser(analyzer, with_trees(sentences))
    raise TypeError(f"expected a Segmenter, Tagger, Parser or model, not {type(analyzer).__name__}")


def evaluate_joiner(
    gold: Sentences, models: Models = None, tokenizer: str | None = None
) -> dict[str, Score]:
    """The F1 of long words, and the accuracy of their parts of speech."""
    tagger = Tagger(models, tokenizer=tokenizer or "jpsk")
    return _score_tagger(tagger, with_long_words(_some(gold)), "long")


def evaluate_readings(
    gold: Sequence[ReadText], models: Models = None, tokenizer: str | None = None
) -> dict[str, Score]:
    found = read_by(Tagger(models, tokenizer=tokenizer or "jpsk"), gold)
    return {"read_right": share([(right, 1) for right in are_right(gold, found)])}


# What has no analyzer of its own is scored from the gold, the models and the tokenizer.
LAYER_SCORES: dict[str, Callable[..., dict[str, Score]]] = {
    "joiner": evaluate_joiner,
    "readings": evaluate_readings,
    "entities": evaluate_entities,
    "frames": evaluate_frames,
    "ud": evaluate_ud,
}


def _some(gold: Sentences) -> list[Annotation]:
    if not (sentences := sentences_in(gold)):
        raise InputError("there are no sentences to score against")
    return sentences


def _score_segmenter(segmenter: Segmenter, gold: Sequence[Annotation]) -> dict[str, Score]:
    found = [sentence.solid_spans(segmenter.spans(sentence.text)) for sentence in gold]
    return {"word_f1": f1([_word_spans(sentence.without_spaces()) for sentence in gold], found)}


def _score_tagger(
    tagger: Tagger, gold: Sequence[Annotation], unit: str = "short"
) -> dict[str, Score]:
    """A gold word is right when it is found with every level of its part of speech."""
    gold = [sentence.without_spaces() for sentence in gold]
    counts, spans = [], []
    tagged = tagger.tag_many((sentence.text for sentence in gold), unit=unit)
    for sentence, tokens in zip(gold, tagged, strict=True):
        spans.append(sentence.solid_spans((token.start, token.end) for token in tokens))
        found = dict(zip(spans[-1], tokens, strict=True))
        # Some corpora add the inflection type to the part of speech.
        right = sum(
            span in found and f"{word.tag.pos}-".startswith(f"{found[span].pos}-")
            for span, word in zip(_word_spans(sentence), sentence.words, strict=True)
        )
        counts.append((right, len(sentence.words)))
    return {"word_f1": f1(list(map(_word_spans, gold)), spans), "pos_accuracy": share(counts)}


def _score_parser(parser: Parser, gold: Sequence[Annotation]) -> dict[str, Score]:
    """The accuracy of heads given gold bunsetsu and, if the model reads raw text, the rest."""
    links = list(map(links_in, gold))
    given = zip(links, map(links_in, _with_gold_bunsetsu(parser, gold)), strict=True)
    scores = {"dependency_accuracy": share([(len(a.keys() & b), len(a)) for a, b in given])}
    if parser.model.tokens == "gold":
        return scores
    trees = [
        tree
        for batch in parser.pipeline.batches((s.text for s in gold), False)
        for tree in unpack_all(batch)
    ]
    found = list(map(links_in, trees))
    spans = ([tree.solid_spans(tree.chunk_spans()) for tree in side] for side in (gold, trees))
    right = [a.keys() & b for a, b in zip(links, found, strict=True)]
    coordinations = (
        [
            [key for key in keys if tree[key].label == "P"]
            for keys, tree in zip(right, side, strict=True)
        ]
        for side in (links, found)
    )
    outcomes = [
        [(chunk.probability, key in keys) for key, chunk in tree.items()]
        for keys, tree in zip(right, found, strict=True)
    ]
    return {
        "span_f1": f1(*spans),
        "dependency_f1": f1(links, found),
        **scores,
        "coordination_f1": f1(*coordinations),
        **_score_probabilities(outcomes),
    }


def _with_gold_bunsetsu(parser: Parser, gold: Sequence[Annotation]) -> list[Annotation]:
    if parser.model.tokens == "gold":
        return unpack_all(parser.pipeline.parse_given(with_words(gold), keep_bunsetsu=True))
    trees: list[Annotation] = []
    for texts in grouped(sentence.text for sentence in gold):
        tagged = parser.pipeline.tagged(texts)
        begins = project(gold[len(trees) : len(trees) + len(texts)], tagged).begins
        trees += unpack_all(parser.pipeline.stages["parser"](tagged, begins))
    return trees


def _score_probabilities(outcomes: list[list[tuple[float, bool]]]) -> dict[str, Score]:
    """The expected calibration error over equal bins, and how right the surest links are."""
    cutoff = np.quantile([p for links in outcomes for p, _ in links] or [1.0], 1 - _SUREST)
    gaps, surest = np.zeros((len(outcomes), _BINS + 1)), []
    for row, links in zip(gaps, outcomes, strict=True):
        for probability, is_right in links:
            row[min(int(probability * _BINS), _BINS - 1)] += probability - is_right
        row[_BINS] = len(links)
        sure = [is_right for probability, is_right in links if probability >= cutoff]
        surest.append((sum(sure), len(sure)))
    error = bootstrap(gaps, lambda total: np.abs(total[:_BINS]).sum() / max(total[_BINS], 1))
    return {"calibration_error": error, "surest_70_accuracy": share(surest)}
