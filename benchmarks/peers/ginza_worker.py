"""Runs in GiNZA's environment, and answers each JSON list of sentences with a JSON line."""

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


def serve() -> None:
    pipeline = spacy.load("ja_ginza")
    for request in sys.stdin:
        sentences = json.loads(request)
        start = time.process_time()
        trees = [bunsetsu_heads(document) for document in pipeline.pipe(sentences)]
        print(json.dumps([trees, time.process_time() - start]), flush=True)


if __name__ == "__main__":
    serve()
