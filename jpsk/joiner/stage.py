"""The stage that gives a tagged batch its long words."""

from collections.abc import Callable
from functools import partial

from jpsk.joiner.classes import tagging_of
from jpsk.joiner.joining import Joined, join_tokens
from jpsk.joiner.model import JoinerModel
from jpsk.joiner.tokens import width_for
from jpsk.trees.batch import Batch, LongWords
from jpsk.trees.tags import TagSet


class JoinerStage:
    Model = JoinerModel

    def __init__(self, model: JoinerModel) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> LongWords:
        given = batch.codes, batch.sentences, batch.tokens, batch.strings
        out = Joined.room_for(*map(len, given))
        tags, join = self.filler(batch.tags, len(batch.sentences), len(batch.tokens))
        count, size = join(*given, batch.bunsetsu, out)
        long = batch.with_tokens(out.sentences, out.words[:count], tags, out.strings[:size])
        return LongWords(long, out.firsts[: count + 1])

    def filler(
        self, tags: TagSet, sentences: int, tokens: int
    ) -> tuple[TagSet, Callable[..., tuple[int, int]]]:
        """The long words' tags, and `join_tokens` for this thread, with room for so many rows."""
        long_tags, tagging = tagging_of(tags)
        engine = self.model.engine_for(width_for(sentences, tokens))
        return long_tags, partial(join_tokens, engine, tagging)
