"""A batch of text with its tokens: what the tagger hands to the parser."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.text.sentences import Layout, lay_out
from jpsk.text.units import Words, fold_words
from jpsk.trees.annotation import Annotation
from jpsk.trees.codes import to_codes
from jpsk.trees.forest import Forest


class Tagged(NamedTuple):
    forest: Forest  # with no bunsetsu; it shares its sentences with the layout
    words: Words
    layout: Layout


def document_offsets(texts: Sequence[str]) -> Array:
    """Where each text begins once they are joined by line feeds, and one past the end."""
    offsets = [0]
    for text in texts:
        offsets.append(offsets[-1] + len(text) + 1)
    return np.array(offsets, np.int64)


def given_tokens(
    annotations: Sequence[Annotation], split: bool = False, asides: bool = True
) -> Tagged:
    """Tokens from elsewhere. None may be only white space (`Annotation.without_spaces`)."""
    forest = Forest.from_annotations(annotation._replace(chunks=()) for annotation in annotations)
    folded = fold_words([word for annotation in annotations for word in annotation.surfaces()])
    starts, ends = (forest.tokens[field].astype(np.int64) for field in ("start", "end"))
    words = Words(starts, ends, folded)
    documents = document_offsets([annotation.text for annotation in annotations])
    layout = lay_out(to_codes(forest.text), words, documents, split)
    if not asides:
        stops = layout.sentences["token_stop"].astype(np.int64)
        layout = Layout(layout.sentences, np.arange(len(starts), dtype=np.int64), stops)
    return Tagged(replace(forest, sentences=layout.sentences), words, layout)
