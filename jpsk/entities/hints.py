"""Corpora that label entities in classes of their own, as more evidence of names."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.formats.corpus import read_corpus
from jpsk.text.lines import read_lines
from jpsk.trees.annotation import Annotation, Entity

# What a class of Stockmark's or GSD's may be in IREX's. The first is the likeliest.
_MEANINGS = {
    name: tuple(labels.split())
    for labels, names in {
        "PERSON": "人名 PERSON",
        "ORGANIZATION": "法人名 政治的組織名 その他の組織名 ORG ORGANIZATION",
        "LOCATION": "地名 GPE LOC LOCATION",
        "LOCATION ORGANIZATION": "施設名 FAC",
        "ARTIFACT": "製品名 PRODUCT WORK_OF_ART LAW ARTIFACT",
        "MONEY": "MONEY",
        "PERCENT": "PERCENT",
    }.items()
    for name in names.split()
}
_NAMES = "PERSON", "ORGANIZATION", "LOCATION", "ARTIFACT"


def read_hints(paths: Iterable[StrPath]) -> list[Annotation]:
    """The sentences of corpus files, and of .json files in the form of Stockmark's."""
    sentences = []
    for path in map(Path, paths):
        is_json = path.name.removesuffix(".gz").endswith(".json")
        sentences += _read_json(path) if is_json else read_corpus(path).sentences
    return sentences


def _read_json(path: Path) -> list[Annotation]:
    try:
        sentences = []
        for record in json.loads("\n".join(read_lines(path, "utf-8"))):
            text, marks = record["text"], record["entities"]
            entities = sorted(
                Entity(int(x["span"][0]), int(x["span"][1]), x["type"]) for x in marks
            )
            if not (isinstance(text, str) and all(0 <= a < b <= len(text) for a, b, _ in entities)):
                raise ValueError
            sentences.append(Annotation(text, (), entities=tuple(entities)))
    except InputError:
        raise
    except ValueError, LookupError, TypeError:
        raise InputError(
            f"{path}: expected a list of records with a text, and entities with a span and a type"
        ) from None
    return sentences


def reconciled(hint: Annotation, guesses: Sequence[Entity]) -> Annotation:
    """The hint's names in IREX's classes, with a model's guesses at what it leaves unsaid."""
    sure, unsure = [], []
    for entity in hint.entities:
        if labels := _MEANINGS.get(entity.label):
            agreed = (g.label for g in guesses if g.end == entity.end and g.label in labels)
            sure.append(entity._replace(label=next(agreed, labels[0])))
        else:
            unsure.append(entity)

    def touches(guess: Entity, entities: list[Entity]) -> bool:
        return any(guess.start < each.end and each.start < guess.end for each in entities)

    kept = [
        guess
        for guess in guesses
        if not touches(guess, sure) and (guess.label not in _NAMES or touches(guess, unsure))
    ]
    return Annotation(hint.text, (), entities=tuple(sorted(sure + kept)))
