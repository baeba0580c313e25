"""The tagger as users call it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline
from jpsk.tagger.model import TaggerModel
from jpsk.trees.tokens import Token, lent_tokens, tokens_by_document
from jpsk.trees.units import in_long_units, is_long


class Tagger:
    """Gives words their part of speech, inflection, base form and reading.

    `model` is a file from `jpsk train`, or a list of them. With `tokenizer="fugashi"` the tokens
    are MeCab's own, which is slower. With `unit="long"` a call gives UniDic's long units.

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

    def tag(self, text: str, *, unit: str = "short", join_lines: bool = False) -> list[Token]:
        if not join_lines and (lent := self.pipeline.lent_tokens(text, is_long(unit))):
            return lent_tokens(text, lent)
        return self.tag_many([text], unit=unit, join_lines=join_lines)[0]

    def tag_many(
        self, texts: Iterable[str], *, unit: str = "short", join_lines: bool = False
    ) -> list[list[Token]]:
        batches = self.pipeline.batches(texts, join_lines=join_lines)
        return tokens_by_document(map(in_long_units, batches) if is_long(unit) else batches)


@cache
def _default() -> Tagger:
    return Tagger()


def tag(text: str, *, unit: str = "short", join_lines: bool = False) -> list[Token]:
    """The tokens of a text, by the bundled models."""
    return _default().tag(text, unit=unit, join_lines=join_lines)
