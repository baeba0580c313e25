"""The tagger as users call it, and as the parser's front end."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from jpsk.bundled import open_model
from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.lexicon.entries import lexicon, unidic_tags
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.segmenter.api import Segmenter
from jpsk.tagger.choosing import BEAM, choose_entries, fill_tokens
from jpsk.tagger.extras import new_extras
from jpsk.tagger.tagged import Tagged, document_offsets, given_tokens
from jpsk.tagger.unknown import TaggerModel
from jpsk.text.pieces import BOM, PIECE, batches, without_bom
from jpsk.text.sentences import lay_out
from jpsk.trees.annotation import Annotation
from jpsk.trees.forest import BUNSETSU, TOKEN, Forest
from jpsk.trees.results import Token, by_document

TOKENIZERS = "jpsk", "fugashi"
MAX_UNSPLIT = 5_000_000  # characters in one tree
_SOLID = re.compile(r"\S")
_NO_BUNSETSU = np.zeros(0, BUNSETSU)


class Tagger:
    """Gives words their part of speech, inflection, base form and reading.

    With `tokenizer="fugashi"` the tokens are MeCab's own, which is slower.

    >>> [(token.text, token.base) for token in Tagger().tag("本を読んだ")]
    [('本', '本'), ('を', 'を'), ('読ん', '読む'), ('だ', 'だ')]
    """

    def __init__(
        self, model: StrPath | None = None, user_words: UserWordsLike = (), tokenizer: str = "jpsk"
    ) -> None:
        if tokenizer not in TOKENIZERS:
            raise InputError(f"the tokenizer must be jpsk or fugashi, not {tokenizer!r}")
        self.tokenizer = tokenizer
        self.segmenter = Segmenter(user_words=user_words)
        if tokenizer == "fugashi" and self.segmenter.user_words.words:
            raise InputError("user words need the jpsk tokenizer")
        self.model, self._source = open_model(TaggerModel, model, "tagger.npz")
        self._extras = new_extras(self.model, self.segmenter.user_words)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self._source, self.segmenter.user_words.words, self.tokenizer)

    def tag(self, text: str) -> list[Token]:
        return self.tag_many([text])[0]

    def tag_many(self, texts: Iterable[str]) -> list[list[Token]]:
        documents = by_document(self.forests(texts))
        return [[token for s in sentences for token in s.tokens] for sentences in documents]

    def forests(
        self,
        texts: Iterable[str],
        split: bool = True,
        first_document: int = 0,
        finish: Callable[[Tagged], Forest] = lambda tagged: tagged.forest,
    ) -> Iterator[Forest]:
        """The texts as arrays, a bounded piece at a time. Each text has at least one sentence."""
        for batch in batches(texts):
            if split and len(batch[0]) > PIECE:
                pieces = self._windows(without_bom(batch[0]), finish)
            elif len(batch[0]) > MAX_UNSPLIT:
                raise InputError(
                    f"one tree holds at most {MAX_UNSPLIT:,} characters; split the text"
                )
            else:
                pieces = iter([finish(self.analyze(batch, split))])
            for forest in pieces:
                if first_document:
                    forest.sentences["document"] += first_document
                yield forest
            first_document += len(batch)

    def _windows(self, text: str, finish: Callable[[Tagged], Forest]) -> Iterator[Forest]:
        """A long text by windows. Each gives up its last part, which it may have cut short."""
        start = 0
        while start < len(text):
            solid = _SOLID.search(text, start)
            is_first, start = start == 0, solid.start() if solid else len(text)
            window = text[start : start + PIECE]
            # The space keeps a U+FEFF from passing for a BOM.
            forest = finish(self.analyze([" " + window], True))
            rows, taken = forest.sentences, len(window)
            may_be_cut = start + PIECE < len(text) and not window[-PIECE // 8 :].isspace()
            if may_be_cut and len(forest.tokens) > 1:
                firsts = forest.tokens["start"][rows["first_token"]] - 1
                kept = max(int(np.searchsorted(firsts, PIECE - PIECE // 8)) - 1, 1)
                if kept < len(rows):
                    rows, taken = rows[:kept], int(firsts[kept])
                else:  # a sentence longer than the window ends with the window's last whole word
                    taken = int(forest.tokens["start"][-1]) - 1
                    forest = finish(self.analyze([" " + window[:taken]], True))
                    rows = forest.sentences
            rows["origin"] = 1 - start
            if len(forest.tokens) or is_first:
                yield replace(forest, sentences=rows)
            start += taken

    def analyze(self, texts: Sequence[str], split: bool) -> Tagged:
        """One batch."""
        text = "\n".join(texts)
        if BOM in text:
            texts = [without_bom(text) for text in texts]
            text = "\n".join(texts)
        if self.tokenizer == "fugashi":
            from jpsk.lexicon.mecab import mecab_words

            return given_tokens([Annotation(t, tuple(mecab_words(t))) for t in texts], split)
        codes, words = self.segmenter.locate(text)
        layout = lay_out(codes, words, document_offsets(texts), split)
        tokens = np.empty(len(words.starts), TOKEN)
        beams = np.empty((len(tokens) + 1, BEAM, 4), np.int32)
        guesser = self.model.compiled()
        room = choose_entries(lexicon(), self._extras, guesser, words, layout, beams, tokens)
        strings = np.empty(room, np.uint32)
        size = fill_tokens(lexicon(), self._extras, codes, words, tokens, strings)
        forest = Forest(text, unidic_tags(), strings[:size], tokens, _NO_BUNSETSU, layout.sentences)
        return Tagged(forest, words, layout)


@cache
def _default() -> Tagger:
    return Tagger()


def tag(text: str) -> list[Token]:
    """The tokens of a text, by the bundled models."""
    return _default().tag(text)
