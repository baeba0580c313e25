"""Any batch's tokens with the tags that the models know, which are the tagger's."""

import unicodedata
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from jpsk.grammar.ipadic import to_unidic
from jpsk.grammar.juman import as_unidic
from jpsk.grammar.unidic import unidic_pos
from jpsk.jit import Array
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet

NOUN = Tag("名詞-普通名詞-一般")
# Where the word, and not only its tag, decides: from the nearest part of speech, to the right one.
_BY_WORD = {
    (near, base): pos
    for near, pos, bases in (
        ("接尾辞-動詞的", "助動詞", "ます れる られる せる させる"),
        ("接尾辞-形容詞的", "助動詞", "ない たい"),
        ("動詞-一般", "動詞-非自立可能", "する できる 出来る ある なる"),
        ("形容詞-一般", "形容詞-非自立可能", "ない 無い いい よい 良い ほしい 欲しい"),
        ("接尾辞-動詞的", "動詞-非自立可能", "いる ある する なる くる いく おく みる しまう"),
        ("接尾辞-名詞的-助数詞", "名詞-普通名詞-助数詞可能", "年 月 日 時 分 秒 時間 円 ドル"),
        ("助詞-副助詞", "助詞-係助詞", "は も"),
        ("名詞-普通名詞-一般", "助詞-準体助詞", "の ん"),
        ("助詞-接続助詞", "助詞-格助詞", "の"),
        ("助詞-接続助詞", "助詞-副助詞", "や か まで"),
        ("補助記号-一般", "補助記号-句点", "！ ？ ! ?"),
        ("", "助詞-格助詞", "が を に へ と で から より の"),
        ("", "助詞-係助詞", "は も"),
        ("", "助詞-接続助詞", "て ば けど ながら"),
        ("", "助詞-終助詞", "か ね よ"),
        ("", "助動詞", "だ です ます た ない たい"),
        ("", "補助記号-読点", "、 ， ,"),
        ("", "補助記号-句点", "。 ． ！ ？ ! ?"),
    )
    for base in bases.split()
}
_BY_CATEGORY = {"Ps": "補助記号-括弧開", "Pe": "補助記号-括弧閉", "Nd": "名詞-数詞"}
# By a part of the name of one of JUMAN's many forms, the nearest of IPADIC's.
_FORMS = {
    **{"連体": "体言接続", "連用": "連用形", "条件": "仮定形", "未然": "未然形", "命令": "命令形"},
    **{"意志": "意志推量形", "推量": "意志推量形", "タ形": "基本形", "基本形": "基本形"},
}


class Retagged(NamedTuple):
    tokens: Array
    tags: TagSet
    untagged: list[int]  # the tokens that are nouns only for want of any tag


def in_unidic(batch: Batch) -> Batch:
    """The batch as a model should see it. That is itself, unless it has another set's tags."""
    if _are_foreign(batch.tags) is None:
        return batch
    if "_in_unidic" not in vars(batch):
        tokens, tags, _ = from_other_sets(batch, batch.tags)
        seen = batch.with_tokens(batch.sentences, tokens, tags, batch.strings)
        seen.bunsetsu, seen.own_stages = batch.bunsetsu, batch.own_stages
        vars(batch)["_in_unidic"] = seen
    kept: Batch = vars(batch)["_in_unidic"]
    return kept


@lru_cache(maxsize=8)
def _are_foreign(tags: TagSet) -> Array | None:
    """Which tags are another set's, if any is."""
    flags = np.array([not unidic_pos(tag.pos) for tag in tags.tags], bool)
    return flags if flags.any() else None


def from_other_sets(batch: Batch, known: TagSet) -> Retagged:
    """Whole sentences are converted, since the sets share some names but not their meanings.

    `known` begins with a tag for each of the batch's, which the other sentences keep.
    """
    flags = _are_foreign(batch.tags)
    if flags is None or not (is_foreign := flags[batch.tokens["tag"]]).any():
        return Retagged(batch.tokens, known, [])
    tokens, untagged = batch.tokens.copy(), []
    numbers: dict[Tag, int] = {}
    for first, stop in batch.sentence_rows("first_token", "token_stop"):
        if not is_foreign[first:stop].any():
            continue
        rows = list(batch.token_rows(first, stop, "start", "end", "tag", "base", "reading"))
        given, found = [batch.tags.tags[row[2]] for row in rows], []
        for token, (row, following) in enumerate(zip_longest(rows, given[1:]), first):
            (start, end, _, base, after), tag = row, given[token - first]
            near = _nearest(tag, batch.text[start:end], batch.string_pool[base:after], following)
            found.append(numbers.setdefault(near, len(known.tags) + len(numbers)))
            untagged += [token] if near == NOUN and not tag.pos else []
        tokens["tag"][first:stop] = found
    return Retagged(tokens, TagSet([*known.tags, *numbers]), untagged)


@lru_cache(maxsize=1 << 14)
def _nearest(tag: Tag, surface: str, base: str, following: Tag | None) -> Tag:
    if not tag.pos:
        category = unicodedata.category(surface[0]) if len(surface) == 1 else ""
        return Tag(_BY_WORD.get(("", surface)) or _BY_CATEGORY.get(category, NOUN.pos))
    if tag.inflection_type.startswith("ナ") and tag.pos == "形容詞":
        return Tag("形状詞-一般")
    # JUMAN's names first, and then IPADIC's, whose conversion also reads the word and the next.
    pos = tag.pos if (of_juman := as_unidic(tag).pos) == to_unidic(tag).pos else of_juman
    form = tag.inflection_form
    if form == to_unidic(tag).inflection_form:
        form = next((near for part, near in _FORMS.items() if part in form), form)
    near = to_unidic(Tag(pos, tag.inflection_type, form), surface, following)
    return near._replace(pos=_BY_WORD.get((near.pos, base), near.pos))
