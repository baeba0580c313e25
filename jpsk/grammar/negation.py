"""Which word each bunsetsu asserts, and whether it denies it. The rules read tags and spellings."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.trees.columns import Columns
from jpsk.trees.tags import TagSet

_NOT = "(?:[な無][いくかけさ]|ません|ぬ|ん|ず)"
_IS_NOT = "(?:[な無][いくかけさ]|ありません|ございません)"
_MAY_NOT = f"(?:(?:な[らり]|いけ|いか){_NOT}|だめ|ダメ|駄目)"
# Phrases that are negative only in form. Each branch begins with a literal, which `re` scans for.
_HOLLOW = re.compile(
    "|".join(
        [
            f"かも[し知]れ{_NOT}",
            f"な(?:ければ|くては|くちゃ|きゃ|いと){_MAY_NOT}",
            f"ねば{_MAY_NOT}",
            f"ざるを[得え]{_NOT}",
            f"ずには(?:い|おら?)られ{_NOT}",
            f"に(?:(?:違い|ちがい|相違){_IS_NOT}|(?:過ぎ|すぎ|(?:他|ほか)な[らり]){_NOT})",
            f"だけ(?:では?|じゃ){_IS_NOT}",
            "ばかりでなく",
            "のみならず",
            "にも(?:かか|関|拘)わらず",
            *(
                f"{te}(?:(?:たま|堪)[らり]{_NOT}|(?:仕方|しかた|しょう)が?{_IS_NOT})"
                for te in "てで"
            ),
            *(
                f"{question}か(?![らもど])"
                for question in ("ません", "じゃない(?:です)?", "ではない(?:です|でしょう|だろう)?")
            ),
        ]
    )
)
# Phrases that are about the predicate before them, though they have a noun of their own.
_FORMAL_NOUNS = re.compile(
    "|".join(f"{noun}(?:で?[はも]|が|じゃ)?{_IS_NOT}" for noun in ("わけ", "訳", "こと", "はず"))
    + "|こと[がはも](?:でき|出来)"
)
_NEGATIVE_AUXILIARIES = "助動詞-ナイ", "助動詞-ヌ", "助動詞-マイ", "文語助動詞-ズ"
_NEGATIVE_PREFIXES = "不非無未"
_LONGEST_CHAIN = 3  # bunsetsu through which a denial passes, as in 悪くは なくも ない


class Assertions(NamedTuple):
    words: Array  # for each bunsetsu, a record with the tags and strings of the long words
    negated: Array


class _TagKinds(NamedTuple):
    negative_auxiliary: Array
    may_be_auxiliary: Array
    independent: Array
    prefix: Array
    continuing_adjective: Array
    function_word: Array


@lru_cache(maxsize=8)
def _tag_kinds(tags: TagSet) -> _TagKinds:
    rows = [
        (
            kind in _NEGATIVE_AUXILIARIES,
            pos.endswith("非自立可能"),
            pos.startswith(("名詞-普通", "名詞-固有", "動詞-一般", "形容詞-一般", "形状詞-一般")),
            pos == "接頭辞",
            form == "連用形-一般" and kind in ("形容詞", "助動詞-ナイ", "助動詞-タイ"),
            pos.startswith(("助詞", "助動詞")),
        )
        for pos, kind, form in tags.tags
    ]
    return _TagKinds(*np.array(rows, bool).T.copy())


def assertions(columns: Columns) -> Assertions:
    """Each content word (悪く in 悪くないかもしれない), and whether its denials are odd."""
    kinds, rows = _tag_kinds(columns.batch.tags), columns.bunsetsu
    hollow = _inside(_HOLLOW, columns)
    in_phrase = hollow | _inside(_FORMAL_NOUNS, columns)
    stands_alone = kinds.independent[columns.tag] & ~in_phrase | columns.begins_bunsetsu
    latest = np.maximum.accumulate(np.where(stands_alone, np.arange(len(hollow)), 0))
    word = np.where(in_phrase[rows["content"]], latest[rows["content"]], rows["content"])
    words, first, stop = _whole_words(columns, word)

    auxiliaries = np.flatnonzero(kinds.may_be_auxiliary[columns.tag])
    absent = _with_base(columns, auxiliaries, "ない", "無い")
    negative = (kinds.negative_auxiliary[columns.tag] | absent) & ~hollow
    before = np.concatenate([[0], np.cumsum(negative)])
    # A denial inside a compound, as in 申し訳ない or 不親切, is part of what is asserted.
    denials = before[rows["token_stop"]] - before[np.where(stop - first > 1, stop, word)]
    own = ((denials - (_is_restricted(columns) & (denials > 0))) % 2).astype(bool)

    is_copula = (absent | _with_base(columns, auxiliaries, "ある", "有る", "ござる"))[word]
    inherits = _leans_on_next(columns, kinds, is_copula)
    negated = own
    for _ in range(_LONGEST_CHAIN):
        negated = own ^ (inherits & negated[columns.head_row])
    return Assertions(words, negated ^ _has_negative_prefix(columns, kinds, first))


def _whole_words(columns: Columns, tokens: Array) -> tuple[Array, Array, Array]:
    """The long word of each token, and its range of tokens.

    A particle or auxiliary such as について is no bunsetsu's content, so there the token stays.
    """
    long, firsts = layer = columns.batch.long_words
    owners = layer.owners()[tokens]
    words, first, stop = long.tokens.take(owners), firsts[owners], firsts[owners + 1]
    stays = np.flatnonzero(_tag_kinds(long.tags).function_word[words["tag"]])
    words[stays] = columns.tokens.take(tokens[stays])
    first[stays], stop[stays] = tokens[stays], tokens[stays] + 1
    return words, first, stop


def _inside(phrases: re.Pattern[str], columns: Columns) -> Array:
    """Which tokens begin within one of the phrases."""
    bounds = [bound for match in phrases.finditer(columns.batch.text) for bound in match.span()]
    steps = np.bincount(np.searchsorted(columns.start, bounds), minlength=len(columns.start) + 1)
    return (np.cumsum(steps[:-1]) & 1).astype(bool)


def _with_base(columns: Columns, among: Array, *bases: str) -> Array:
    span = [columns.tokens[name][among] + columns.pool_start for name in ("base", "reading")]
    found = np.any([columns.spells(span[0], span[1], base) for base in bases], axis=0)
    return columns.marked(among[found])


def _spelt(columns: Columns, tokens: Array, *words: str) -> Array:
    starts, ends = columns.start[tokens], columns.end[tokens]
    return np.logical_or.reduce([columns.spells(starts, ends, word) for word in words])


def _is_restricted(columns: Columns) -> Array:
    """Which bunsetsu hold or govern しか, which with one negative means "only"."""
    candidates = np.flatnonzero(columns.codes[columns.start] == ord("し"))
    particles = candidates[_spelt(columns, candidates, "しか")]
    owners = columns.bunsetsu_of_token[particles]
    ends_owner = columns.bunsetsu["function"][owners] == particles
    restricted = np.zeros(len(columns.bunsetsu), bool)
    restricted[np.where(ends_owner, columns.head_row[owners], owners)] = True
    return restricted


def _leans_on_next(columns: Columns, kinds: _TagKinds, is_copula: Array) -> Array:
    """Which bunsetsu take their polarity from the next: 丁寧では ない, 安くも 広くもない."""
    last = columns.bunsetsu["function"]
    also = _spelt(columns, last, "も")
    stem = np.maximum(last - (also | _spelt(columns, last, "は")), 0)
    adjective = kinds.continuing_adjective[columns.tag[stem]]
    unfinished = adjective | _spelt(columns, stem, "で", "じゃ")
    head = columns.head_row
    paired = (
        adjective
        & also
        & kinds.continuing_adjective[columns.tag[columns.bunsetsu["content"]]][head]
    )
    return (head == np.arange(len(head)) + 1) & (unfinished & is_copula[head] | paired)


def _has_negative_prefix(columns: Columns, kinds: _TagKinds, word: Array) -> Array:
    previous = np.maximum(word - 1, 0)
    found = kinds.prefix[columns.tag[previous]] & ~columns.begins_bunsetsu[word]
    found[found] = _spelt(columns, previous[found], *_NEGATIVE_PREFIXES)
    return found
