"""Scoring entities from raw text, as each sentence's set of classes and names."""

from collections.abc import Sequence

from jpsk.entities.model import EntityModel
from jpsk.entities.stage import EntityStage
from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.pipeline import Models, Pipeline, bundled_model, grouped
from jpsk.training.scores import Score, f1, share
from jpsk.trees.annotation import Annotation, Entity

_UNDECIDED = "OPTIONAL"  # IREX's mark for what its annotators could not settle


def with_entities(given: Sentences) -> list[Annotation]:
    """The sentences, less their OPTIONAL entities."""
    sentences = [
        each._replace(entities=tuple(e for e in each.entities if e.label != _UNDECIDED))
        for each in sentences_in(given)
    ]
    if not any(sentence.entities for sentence in sentences):
        raise InputError("the corpus marks no entities, as KNP's <NE:…> or CoNLL-U's NE= would")
    return sentences


def entities_in(
    sentences: Sequence[Annotation], pipeline: Pipeline, model: EntityModel
) -> list[tuple[Entity, ...]]:
    """What a model finds in each sentence's text."""
    found = []
    for batch in map(pipeline.tagged, grouped(sentence.text for sentence in sentences)):
        layer, origins = EntityStage(model)(batch), batch.documents[:-1].tolist()
        found += [layer.plain(batch, number, origin) for number, origin in enumerate(origins)]
    return found


def evaluate_entities(
    gold: Sentences, models: Models = None, tokenizer: str | None = None
) -> dict[str, Score]:
    """F1, precision and recall, and then the F1 of each class that the corpus has."""
    sentences, pipeline = with_entities(gold), Pipeline("tagger", models, tokenizer=tokenizer)
    model = pipeline.given.get("entities") or bundled_model("entities")
    right, found = (
        [
            {(label, sentence.text[start:end]) for start, end, label in entities}
            for sentence, entities in zip(sentences, side, strict=True)
        ]
        for side in ([each.entities for each in sentences], entities_in(sentences, pipeline, model))
    )
    pairs = list(zip(right, found, strict=True))
    scores = {
        "entity_f1": f1(right, found),
        "entity_precision": share([(len(a & b), len(b)) for a, b in pairs]),
        "entity_recall": share([(len(a & b), len(a)) for a, b in pairs]),
    }
    for label in sorted({label for names in right for label, _ in names}):
        sides = ([[n for n in names if n[0] == label] for names in side] for side in (right, found))
        scores[f"{label.lower()}_f1"] = f1(*sides)
    return scores
