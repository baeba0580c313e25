"""The parser as users call it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from jpsk.bundled import open_model
from jpsk.errors import ModelError
from jpsk.files import StrPath
from jpsk.kernel.rows import Explanation, Reason
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.parser.model import ParserModel
from jpsk.tagger.api import Tagger
from jpsk.tagger.tagged import given_tokens
from jpsk.text.pieces import checked
from jpsk.trees.annotation import Annotation
from jpsk.trees.forest import Forest
from jpsk.trees.results import Sentence, by_document, sentences_of


class Parser:
    """Finds bunsetsu and their heads. It is safe to share between threads, and pickles small.

    `model` is a file from `jpsk train parser`. `user_words` is a list of words, or the path of a
    file of them, that stay one token. With `tokenizer="fugashi"` the tokens are MeCab's own.

    >>> [(b.text, b.head and b.head.text) for b in Parser().parse("太郎は本を読んだ。")[0].bunsetsu]
    [('太郎は', '読んだ。'), ('本を', '読んだ。'), ('読んだ。', None)]
    """

    def __init__(
        self,
        model: StrPath | ParserModel | None = None,
        user_words: UserWordsLike = (),
        tokenizer: str | None = None,
    ) -> None:
        self.model, self._source = open_model(ParserModel, model, "parser.npz")
        trained_on = "fugashi" if self.model.tokens == "fugashi" else "jpsk"
        self.tagger = Tagger(user_words=user_words, tokenizer=tokenizer or trained_on)

    def __reduce__(self) -> tuple[Any, ...]:
        return Parser, (self._source, self.tagger.segmenter.user_words.words, self.tagger.tokenizer)

    def parse(self, text: str, split: bool = True) -> list[Sentence]:
        """One tree for each sentence; with `split=False`, one for the whole text."""
        return [
            sentence for forest in self.forests([text], split) for sentence in sentences_of(forest)
        ]

    def parse_many(self, texts: Iterable[str], split: bool = True) -> list[list[Sentence]]:
        """`parse` for each text, faster than a loop."""
        return by_document(self.forests(texts, split))

    def forests(
        self, texts: Iterable[str], split: bool = True, first_document: int = 0
    ) -> Iterator[Forest]:
        """The trees as flat arrays, a bounded piece at a time, for writing in bulk."""
        self._require_raw_text()
        return self.tagger.forests(texts, split, first_document, self.model.parse)

    def parse_tagged(
        self,
        sentences: Sequence[Annotation],
        keep_bunsetsu: bool = False,
        shown: Sequence[Annotation] | None = None,
    ) -> Forest:
        """Parse given tokens, and with `keep_bunsetsu` given bunsetsu, one tree for each sentence.

        The tags must be of the kind that the model was trained on. The result has the tags of
        `shown` instead, if that is given: the same sentences in another tag set.
        """
        sentences = [sentence.without_spaces() for sentence in sentences]
        tagged = given_tokens(sentences, asides=not keep_bunsetsu)
        begins = np.zeros(len(tagged.forest.tokens) if keep_bunsetsu else 0, np.bool_)
        if keep_bunsetsu:
            for first, sentence in zip(
                tagged.layout.sentences["first_token"], sentences, strict=True
            ):
                begins[[first + chunk.first_word for chunk in sentence.chunks]] = True
        forest = self.model.parse(tagged, begins)
        if shown is None:
            return forest
        tokens = Forest.from_annotations(s.without_spaces()._replace(chunks=()) for s in shown)
        return replace(tokens, bunsetsu=forest.bunsetsu, sentences=forest.sentences)

    def explain(self, text: str, bunsetsu: int) -> list[Explanation]:
        """The decisions that gave a bunsetsu of one sentence its head: refusals, then the link."""
        from jpsk.parser.explain import explain_link

        self._require_raw_text()
        return explain_link(self.model, self.tagger.analyze([checked(text)], False), bunsetsu)

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for a link."""
        from jpsk.parser.explain import heaviest

        return heaviest(self.model, count)

    def _require_raw_text(self) -> None:
        if self.model.tokens == "gold":
            raise ModelError(
                "this model was trained on a corpus's own tokens, and cannot read raw text"
            )


@cache
def _default() -> Parser:
    return Parser()


def parse(text: str, split: bool = True) -> list[Sentence]:
    """The sentences of a text with their trees, by the bundled models."""
    return _default().parse(text, split)
