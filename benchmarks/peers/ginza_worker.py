"""Runs in GiNZA's environment, and answers each JSON task and its sentences with a JSON line."""

import json
import sys
import time
from typing import Any

import ginza
import spacy


def bunsetsu_heads(document: Any) -> list[tuple[str, int]]:
    spans = [span for sentence in document.sents for span in ginza.bunsetu_spans(sentence)]
    owner = {token.i: index for index, span in enumerate(spans) for token in span}
    heads = (owner.get(span.root.head.i, -1) for span in spans)
    return [
        (span.text, -1 if head == index else head)
        for index, (span, head) in enumerate(zip(spans, heads, strict=True))
    ]


def layers(document: Any) -> dict[str, Any]:
    """Each word's text, UPOS, head and relation; and each entity's OntoNotes class and text."""
    return {
        "words": [
            (word.text, word.pos_, -1 if word.head == word else word.head.i, word.dep_.lower())
            for word in document
        ],
        "entities": [
            (ginza.ENE_ONTONOTES_MAPPING.get(entity.label_, ""), entity.text)
            for entity in document.ents
        ],
    }


# What to read of a document, and in which units: mode A is the treebank's, and None is GiNZA's own.
TASKS = {"bunsetsu": (bunsetsu_heads, None), "layers": (layers, "A")}


def serve() -> None:
    pipeline = spacy.load("ja_ginza")
    usual_mode = pipeline.get_pipe("compound_splitter").split_mode
    for request in sys.stdin:
        task, sentences = json.loads(request)
        read, mode = TASKS[task]
        ginza.set_split_mode(pipeline, mode or usual_mode)
        start = time.process_time()
        answers = list(map(read, pipeline.pipe(sentences)))
        print(json.dumps([answers, time.process_time() - start]), flush=True)


if __name__ == "__main__":
    serve()
