"""The tagger as users call it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline
from jpsk.tagger.model import TaggerModel
from jpsk.trees.results import Token, by_document, sentences_of


class Tagger:
    """Gives words their part of speech, inflection, base form and reading.

    `model` is a segmenter's file, a tagger's, or a list of both. With `tokenizer="fugashi"` the
    tokens are MeCab's own, which is slower.

    >>> [(token.text, token.base) for token in Tagger().tag("本を読んだ")]
    [('本', '本'), ('を', 'を'), ('読ん', '読む'), ('だ', 'だ')]
    """

    def __init__(
        self, model: Models = None, user_words: UserWordsLike = (), tokenizer: str = "jpsk"
    ) -> None:
        self.pipeline = Pipeline("tagger", model, user_words, tokenizer)
        self.model: TaggerModel | None = self.pipeline.models.get("tagger")

    def __reduce__(self) -> tuple[Any, ...]:
        pipeline = self.pipeline
        return Tagger, (pipeline.sources, pipeline.user_words.words, pipeline.tokenizer)

    def tag(self, text: str, *, join_lines: bool = False) -> list[Token]:
        batches = self.pipeline.batches_of(text, join_lines=join_lines)
        return [token for batch in batches for s in sentences_of(batch) for token in s.tokens]

    def tag_many(self, texts: Iterable[str], *, join_lines: bool = False) -> list[list[Token]]:
        documents = by_document(self.pipeline.batches(texts, join_lines=join_lines))
        return [[token for s in sentences for token in s.tokens] for sentences in documents]


@cache
def _default() -> Tagger:
    return Tagger()


def tag(text: str, *, join_lines: bool = False) -> list[Token]:
    """The tokens of a text, by the bundled models."""
    return _default().tag(text, join_lines=join_lines)
