"""Making examples of words that are spelt alike, from text in which the answer is plain.

行った may be 行く or 行う, but 行きました can only be 行く. So any polite sentence, put into the
plain style, is an example whose answer is known. And gold prose has no fillers, but an あの that
is set off by commas is one, while one straight before a noun is not.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from jpsk.grammar.inflection import sound_changed
from jpsk.lexicon.entries import entries_of
from jpsk.pipeline import Pipeline
from jpsk.text.units import fold_words
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.results import by_document
from jpsk.trees.tags import Tag

_POLITE_PAST = re.compile("[一-鿿][きぎちにびみりい]ました")
_USES_OF_ANO = {
    Tag("感動詞-フィラー"): re.compile("(?:^|[、「…])(あの)[、…]"),
    Tag("連体詞"): re.compile("(あの)[一-鿿ァ-ヶ]"),
}


def homograph_examples(lines: Iterable[str], pipeline: Pipeline) -> list[Annotation]:
    """Sentences of which one word, the verb, is labelled."""
    examples = list(_in_plain_style(filter(_POLITE_PAST.search, lines), pipeline))
    entries = entries_of(fold_words([example.surfaces()[0] for example in examples]))
    return [
        example
        for example, found in zip(examples, entries, strict=True)
        if len({entry.base for entry in found if entry.tag.pos.startswith("動詞")}) > 1
    ]


def filler_examples(lines: Iterable[str]) -> list[Annotation]:
    """Sentences of which one word, a filler or its look-alike, is labelled."""
    return [
        Annotation(line, (Word(*found.span(1), tag, found[1]),))
        for line in lines
        for tag, pattern in _USES_OF_ANO.items()
        if (found := pattern.search(line))
    ]


def _in_plain_style(lines: Iterable[str], pipeline: Pipeline) -> Iterator[Annotation]:
    for sentences in by_document(pipeline.batches(lines, split=False)):
        sentence = sentences[0]
        for verb, polite in pairwise(sentence.annotation().words):
            changed = sound_changed(verb.base, verb.tag.inflection_type)
            if changed and _POLITE_PAST.fullmatch(sentence.text, polite.start - 2, polite.end + 1):
                past = "だ" if changed.endswith("ん") or verb.base.endswith("ぐ") else "た"
                text = (
                    sentence.text[: verb.start] + changed + past + sentence.text[polite.end + 1 :]
                )
                word = Word(verb.start, verb.start + len(changed), verb.tag, verb.base)
                yield Annotation(text, (word,))
