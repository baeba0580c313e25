"""The particles that end a bunsetsu, and the kinds of word that frames tell apart."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from jpsk.grammar.automata import Automaton, automaton, value_of
from jpsk.grammar.negation import Source
from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.text.symbols import symbol_of
from jpsk.trees.tags import Tag, TagSet

# How a bunsetsu ends. Trained models depend on these numbers.
_SPELT = (
    "が", "を", "に", "と", "は", "も", "の", "で", "から", "へ", "より", "まで",
    "には", "では", "とは", "にも", "でも", "や|か|とか|など",
)  # fmt: skip
GA, WO, NI, TO, WA, MO, NO, DE = range(1, 9)
YA = len(_SPELT)
COMPOUND, BARE, CONTINUING, FINITE, CONJUNCTIVE, OTHER = range(len(_SPELT) + 1, len(_SPELT) + 7)
MARKERS = "", *_SPELT, "compound", "bare", "continuing", "finite", "conjunctive", "other"
# Compound particles besides those that the joiner knows.
_COMPOUNDS = (
    "に 基づ|もとづ いて|き|く|いた",
    "に 関|対|際 して|し|する|した",
    "に よって|より|よる|よらず|おいて|おける|とって",
    "に 向けて|沿って|伴い|伴って|比べ|比べて|加え|加えて",
    "を 通じ|通じて|通して|めぐって|めぐる|めぐり|巡って|除いて|除き|含めて|含め",
)
# Words that rules turn on, by base form. A PHASE follows a time or a deed: 一日中, 卒業後. LATER is
# either that or a TIME. A UNIT follows a number, and a LINK is inside a name.
TIME, LATER, PHASE, UNIT, LINK = range(1, 6)
_WORDS = {
    TIME: (
        "今|いま|只今|ただいま|現在|最近|近年|近頃|昨今|当時|当初|昔|むかし|かつて|将来|以前|今後",
        "きょう|きのう|おととい|あした|あす|あさって|けさ|ゆうべ|さっき|先ほど|先程|今度|一昨日|明後日",
        "今|昨|明|毎|翌|先|来|去|前|同|本|当|後|連|再来|一昨 日|週|月|年|朝|晩|夜",
        "今|前|次|毎 回",
        "今 季|期|春|夏|秋|冬",
        "朝|昼|夕方|晩|夜|夜中|深夜|早朝|午前|午後|週末|月末|年末|上旬|中旬|下旬|晩年|戦前|戦後|死後",
        "日々|普段|日頃|年中|一生|終日",
    ),
    LATER: ("後|直後|直前|以来|以後|以降",),
    PHASE: ("前|中|時|次第",),
    UNIT: ("年|年度|年代|世紀|月|日|分|秒|頃|ごろ",),
    LINK: ("・|･|=|＝|&|＆|-|‐",),
}

# Kinds of word. Those from VERB on are predicates wherever they stand. COPULA is a noun with one,
# and CHANGE a word with the verb that it makes one predicate with, as in 安くなる.
MODIFIER, NOUN, VERB, ADJECTIVE, ADJECTIVAL, COPULA, CHANGE = range(1, 8)
KINDS = "", "modifier", "noun", "verb", "adjective", "adjectival", "copula", "change"
_KINDS = {
    VERB: ("動詞", "接尾辞-動詞"),
    ADJECTIVE: ("形容詞", "接尾辞-形容詞"),
    ADJECTIVAL: ("形状詞", "接尾辞-形状詞", "名詞-形容動詞語幹"),
    NOUN: ("名詞", "代名詞", "接尾辞", "記号", "指示詞-名詞", "未定義語"),
}

# What follows from a tag: its columns, and the flags in the last.
POS, FORM, KIND, FLAGS = range(4)
IS_MARK, IS_COMMA, IS_PARTICLE, JOINS_CLAUSES, NOMINALIZES = (1 << bit for bit in range(5))
IS_COPULA, CONTINUES, MAY_DESCRIBE, IS_DEED = (1 << bit for bit in range(5, 9))


class Markers(NamedTuple):
    particles: Automaton
    words: Automaton
    tags: Array


@cache
def _automata() -> tuple[Automaton, Automaton]:
    spelt = [(spelling, number) for number, spelling in enumerate(_SPELT, 1)]
    return (
        automaton([*spelt, ("って", WA), *((pattern, COMPOUND) for pattern in _COMPOUNDS)]),
        automaton((pattern, kind) for kind, patterns in _WORDS.items() for pattern in patterns),
    )


def tag_strings(tag: Tag) -> tuple[str, str]:
    """What POS and FORM stand for."""
    return tag.pos, tag.inflection_form.partition("-")[0] or tag.pos


@lru_cache(maxsize=8192)
def _tag_row(tag: Tag) -> tuple[int, ...]:
    pos, inflection, form = tag
    flags = (
        IS_MARK
        * pos.startswith(("補助記号", "特殊", "空白", "記号-句点", "記号-読点", "記号-括弧"))
        | IS_COMMA * pos.endswith("読点")
        | IS_PARTICLE * pos.startswith("助詞")
        | JOINS_CLAUSES * (pos == "助詞-接続助詞")
        | NOMINALIZES * (pos == "助詞-準体助詞")
        | IS_COPULA * (pos == "判定詞" or inflection.endswith(("-ダ", "-デス", "・ダ", "・デス")))
        | CONTINUES * ("連用" in form)
        | MAY_DESCRIBE * pos.endswith("形状詞可能")
        | IS_DEED * ("サ変" in pos)
    )
    kind = next((kind for kind, starts in _KINDS.items() if pos.startswith(starts)), MODIFIER)
    return *map(symbol_of, tag_strings(tag)), kind, flags


@lru_cache(maxsize=8)
def markers_for(tags: TagSet) -> Markers:
    rows = np.array(list(map(_tag_row, tags.tags)), np.uint32)
    return Markers(*_automata(), rows.reshape(len(tags.tags), FLAGS + 1))


@inline
def flags_of(markers: Markers, token: Any) -> int:
    return i64(markers.tags[u64(token["tag"]), FLAGS])


@inline
def kind_of(markers: Markers, token: Any) -> int:
    return i64(markers.tags[u64(token["tag"]), KIND])


@inner
def role_of(markers: Markers, source: Source, token: int) -> int:
    """One of TIME to LINK, or 0."""
    record = source.tokens[u64(token)]
    return value_of(markers.words, source.strings, record["base"], record["reading"])
