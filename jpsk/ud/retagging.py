"""Any batch's tokens with the tags that the models of word-level trees know."""

import re
from functools import lru_cache

import numpy as np

from jpsk.grammar.retagging import NOUN, Retagged, from_other_sets
from jpsk.grammar.unidic import unidic_pos
from jpsk.jit import Array
from jpsk.text.codes import code_flags
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet

_EMOTICON = Tag("補助記号-ＡＡ-顔文字")
# 面白いwww and 最高(笑), in which a noun would be taken for the head. The treebank has none.
# The group matches if no word follows at once.
_LAUGHTER = re.compile(
    r"[wｗ笑泣汗涙](?:(?<=[ぁ-鿿][wｗ])[wｗ]*|(?<=[ぁ-鿿]\s[wｗ])[wｗ]+"
    r"|(?<=[(（][笑泣汗涙])|(?<=[ぁ-ん]笑))((?!\w))?"
)
_MAY_LAUGH = code_flags(map(ord, "wｗ笑泣汗涙"))


@lru_cache(maxsize=8)
def _known(tags: TagSet) -> TagSet:
    """With _EMOTICON last."""
    known = (tag._replace(pos=unidic_pos(tag.pos)) for tag in tags.tags)
    return TagSet([*(tag if tag.pos else NOUN for tag in known), _EMOTICON])


def retagged(batch: Batch) -> Retagged:
    tags = _known(batch.tags)
    found = from_other_sets(batch, tags)
    starts = batch.tokens["start"]
    starts = starts.compress(_MAY_LAUGH.take(batch.codes.take(starts))).tolist()
    matches = filter(None, (_LAUGHTER.match(batch.text, start) for start in starts))
    if laughs := [(*each.span(), each[1] is not None) for each in matches]:
        tokens = found.tokens.copy()
        tokens["tag"][_whole_tokens(batch, *np.array(laughs).T)] = len(tags.tags) - 1
        return found._replace(tokens=tokens)
    return found


def _whole_tokens(batch: Batch, starts: Array, ends: Array, is_free: Array) -> Array:
    """The laughs that are tokens. What stands in another sentence counts for nothing."""
    tokens, sentences = batch.tokens, batch.sentences
    places = tokens["start"].searchsorted(starts) % len(tokens)
    is_whole = (tokens["start"][places] == starts) & (tokens["end"][places] == ends)
    own = sentences[sentences["token_stop"].searchsorted(places, "right")]
    ends_there = (is_free != 0) | (places + 1 == own["token_stop"])
    return places[is_whole & ends_there & (places > own["first_token"])]
