"""The parser as users call it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jpsk.kernel.scoring.row_models import Explanation, Reason
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.parser.model import ParserModel
from jpsk.pipeline import Models, Pipeline
from jpsk.trees.results import Sentence, by_document, sentences_of


class Parser:
    """Finds bunsetsu and their heads. It is safe to share between threads, and pickles small.

    `model` is a file from `jpsk train`, or a list of them; each replaces the stage of its kind.
    `user_words` is a list of words, or the path of a file of them, that stay one token. With
    `tokenizer="fugashi"` the tokens are MeCab's own.

    >>> [(b.text, b.head and b.head.text) for b in Parser().parse("太郎は本を読んだ。")[0].bunsetsu]
    [('太郎は', '読んだ。'), ('本を', '読んだ。'), ('読んだ。', None)]
    """

    def __init__(
        self, model: Models = None, user_words: UserWordsLike = (), tokenizer: str | None = None
    ) -> None:
        self.pipeline = Pipeline("parser", model, user_words, tokenizer)
        self.model: ParserModel = self.pipeline.models["parser"]

    def __reduce__(self) -> tuple[Any, ...]:
        pipeline = self.pipeline
        return Parser, (pipeline.sources, pipeline.user_words.words, pipeline.tokenizer)

    def parse(self, text: str, split: bool = True, *, join_lines: bool = False) -> list[Sentence]:
        """One tree for each sentence; with `split=False`, one for the whole text.

        With `join_lines`, only a blank line ends a paragraph, and a word may span a line break.
        """
        sentences = []
        for batch in self.pipeline.batches_of(text, split, join_lines):
            sentences += sentences_of(batch)
        return sentences

    def parse_many(
        self, texts: Iterable[str], split: bool = True, *, join_lines: bool = False
    ) -> list[list[Sentence]]:
        """`parse` for each text, faster than a loop."""
        return by_document(self.pipeline.batches(texts, split, join_lines=join_lines))

    def explain(self, text: str, bunsetsu: int) -> list[Explanation]:
        """The decisions that gave a bunsetsu of one sentence its head: refusals, then the link."""
        from jpsk.parser.explain import explain_link

        return explain_link(self.model, self.pipeline.tagged([text]), bunsetsu)

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for a link."""
        from jpsk.parser.explain import heaviest

        return heaviest(self.model, count)


@cache
def _default() -> Parser:
    return Parser()


def parse(text: str, split: bool = True, *, join_lines: bool = False) -> list[Sentence]:
    """The sentences of a text with their trees, by the bundled models."""
    return _default().parse(text, split, join_lines=join_lines)
