"""The stage that groups a batch's tokens into bunsetsu, and links those into trees."""

from collections.abc import Callable

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.lexicon.user_words import UserLexicon
from jpsk.parser.confidence import PRIOR
from jpsk.parser.model import USUAL_SENTENCE, ParserModel
from jpsk.parser.parsing import parse_sentences
from jpsk.parser.tokens import TokenSource, source_of, tag_table
from jpsk.text.units import Words
from jpsk.trees.batch import Batch
from jpsk.trees.records import BUNSETSU
from jpsk.trees.tags import TagSet

_NOT_GIVEN = np.zeros(0, np.bool_)


class ParserStage:
    Model = ParserModel

    def __init__(self, model: ParserModel, user_words: UserLexicon | None = None) -> None:
        self.model = model

    def __call__(self, batch: Batch, begins: Array = _NOT_GIVEN) -> Batch:
        """`begins` may mark the tokens that begin a bunsetsu."""
        if len(begins) not in (0, len(batch.tokens)) or begins.dtype != np.bool_:
            raise InputError("`begins` needs one boolean for each token")
        self._run(batch, begins, np.empty((1, len(PRIOR))))
        return batch

    def evidence(self, batch: Batch) -> Array:
        """Parse a batch, and return what the probability of each bunsetsu's link rests on."""
        evidence = np.zeros((len(batch.tokens) + 1, len(PRIOR)))
        self._run(batch, _NOT_GIVEN, evidence)
        return evidence[: len(batch.bunsetsu)]

    def filler(
        self,
        text: Array,
        words: Words,
        tokens: Array,
        strings: Array,
        tags: TagSet,
        order: Array,
        out: Array,
    ) -> Callable[[Array], int]:
        """What parses sentences among a few tokens, on this thread, and counts the bunsetsu."""
        engine, evidence = self.model.engine_for(len(tokens)), np.empty((1, len(PRIOR)))
        source = TokenSource(text, words, tokens, strings, tag_table(tags), order)
        return lambda sentences: parse_sentences(
            engine, source, sentences, _NOT_GIVEN, out, evidence
        )

    def _run(self, batch: Batch, begins: Array, evidence: Array) -> None:
        sentences, longest = batch.sentences, len(batch.tokens)
        if longest > USUAL_SENTENCE:
            longest = int((sentences["core_stop"] - sentences["first_token"]).max())
        out, engine = np.empty(len(batch.tokens), BUNSETSU), self.model.engine_for(longest)
        count = parse_sentences(engine, source_of(batch), sentences, begins, out, evidence)
        batch.bunsetsu = out[:count]
