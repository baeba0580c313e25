"""The words, phrases and tags that negation and voice turn on, as `negation.py` takes them."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from jpsk.grammar.automata import Automaton, automaton
from jpsk.jit import Array
from jpsk.text.codes import to_codes
from jpsk.trees.tags import Tag, TagSet

_NAI = "|".join(stem + end for stem in "な無" for end in ("い", "く", "かっ", "けれ", "さ"))
_NOT = f"{_NAI}|ません|ぬ|ん|ず"
_IS_NOT = f"{_NAI}|ありません|ございません"
_UNLESS = "なければ|なくては|なくちゃ|なきゃ|ないと|ねば"
_ASKS = "ません|じゃない|ではない|でない です|でしょう|だろう|のでしょう| か"

# What a phrase does to the denials in it. Where two overlap, the greater holds.
PLAIN, FORMAL, QUOTING, HOLLOW, FIRST_IDIOM = range(1, 6)
_PHRASES = {
    # They belong to the predicate before, though the phrase has a noun of its own.
    FORMAL: (
        f"わけ|訳|こと|事|はず|筈 では|でも|じゃ|は|も|が| {_IS_NOT}",
        f"わけ|訳 には|にも いか|いき|行か|行き {_NOT}",
        "こと|事 が|は|も|の|しか|すら|さえ| でき|出来 る|れ|",
        "こと|事 が|は|も|の 可能",
        "こと|事 が|は|も あり|ある|あっ|あれ",
        "こと|事 に|と し|する|せ|なる|なり|なっ|なら",
    ),
    # They belong to what is quoted.
    QUOTING: (f"と は|も| 言え|いえ|思え|限ら|限り {_NOT}",),
    # They are negative, or causative, only in form.
    HOLLOW: (
        f"かも しれ|知れ {_NOT}",
        f"{_UNLESS} なら|なり|いけ|行け|いか {_NOT}",
        f"{_UNLESS} だめ|ダメ|駄目",
        "なくちゃ|なきゃ|なくては|なければ|ねば 。|！|!|と|な|ね",
        f"ざる を 得|え {_NOT}",
        f"ずには いられ|おれ|おられ {_NOT}",
        f"かね|兼ね {_NOT}",
        f"て|で なら|なり {_NAI}|ません",
        f"に は| 違い|ちがい|相違 {_IS_NOT}",
        f"に 過ぎ|すぎ|他なら|他なり|ほかなら|ほかなり {_NOT}",
        f"だけ|ばかり|のみ で|では|じゃ {_IS_NOT}",
        "のみならず",
        "に も| かかわら|関わら|拘わら|拘ら|関ら ず",
        "に 限らず|かぎらず|とどまらず",
        _ASKS,
        "じゃない|ではない の| ？|?",
        "んじゃない",
        "せ|させ て いただ|頂 か|き|く|け|い|こう",
        "せ|させ て もら わ|い|う|え|っ|おう",
    ),
    # They are what they seem, though a shorter phrase says otherwise.
    PLAIN: (f"{_ASKS} も|どうか", "んじゃない です|ん|から|けど|し"),
}
# Words of their own that the dictionary cuts at a negative, by part of speech and base form.
_IDIOMS = {
    "形容詞-一般": {
        "つまらない": f"つまら|つまん|つまり {_NAI}|ません",
        "くだらない": f"くだら|下ら {_NAI}",
        "たまらない": f"たまら|たまり|たまん|堪ら|堪り {_NOT}",
        "物足りない": f"物|もの 足り|たり|足ら {_NOT}",
        "もったいない": f"もったい|勿体 {_IS_NOT}",
        "申し訳ない": f"申し訳|申しわけ|もうしわけ {_IS_NOT}",
        "申し分ない": f"申し分 が|の| {_IS_NOT}|なし|無し",
        "仕方ない": f"仕方|しかた|致し方|しょう が| {_IS_NOT}",
        "とんでもない": f"とんでも {_IS_NOT}",
        "やむを得ない": f"やむ|止む を 得|え {_NOT}",
        "さりげない": f"さりげ|さり気 {_NAI}",
        "何気ない": f"何気|なにげ {_NAI}",
        "この上ない": f"この上|このうえ {_NAI}",
        "何とも言えない": f"何|なん とも 言え|いえ {_NOT}",
    },
    "副詞": {
        "思わず": "思わず|おもわず",
        "相変わらず": "相変わらず|相変らず|あいかわらず",
        "少なからず": "少なからず",
        "絶えず": "絶えず",
        "何となく": "何|なん と なく|無く",
        "間もなく": "間|ま も なく|無く",
        "程なく": "程|ほど なく",
    },
    "感動詞-一般": {"すみません": "すみません|すいません|済みません"},
}
_IDIOM_ROWS = [(pos, *idiom) for pos, idioms in _IDIOMS.items() for idiom in idioms.items()]
EXISTENCE = "ある"
# The base forms that no token has. They follow a batch's own strings.
SPELLINGS = to_codes(EXISTENCE + "".join(base for _, base, _ in _IDIOM_ROWS))

# Kinds of word, by base form.
ABSENT, EXISTS, NOT, PASSIVE, PASSIVE_OR_ABLE, CAUSATIVE, OFTEN_ABLE = range(1, 8)
ONLY, UN, ALSO, TOPIC, AS, INTO, CHANGES, TOO = range(8, 16)
_WORDS = {
    ABSENT: "ない|無い|なし|無し|ナシ",
    EXISTS: "ある|有る|ござる",
    NOT: "ぬ|ん|まい|へん",
    PASSIVE: "れる",
    PASSIVE_OR_ABLE: "られる",
    CAUSATIVE: "せる|させる|しめる",
    # With られる these say "can" far more often than they are passive.
    OFTEN_ABLE: "食べる|たべる|見る|みる|観る|来る|くる|居る|いる|おる|寝る|出る|得る"
    "|感じる|感ずる|考える|信じる|借りる|止める|停める|とめる|眺める"
    "|触れる|受ける|続ける|浴びる|起きる|降りる|着る",
    ONLY: "しか",
    UN: "不|非|無|未",
    ALSO: "も",
    TOPIC: "は",
    AS: "だ|で|じゃ",
    INTO: "に|と",
    CHANGES: "なる|成る|する",
    TOO: "すぎる|過ぎる|すぎ|過ぎ",
}

# Kinds of tag, as flags. The names of JUMAN and IPADIC begin like UniDic's.
DENIES, AUXILIARY, FUNCTION_WORD, PREFIX, INFLECTS, CONTINUES = (1 << bit for bit in range(6))
_DENYING = "助動詞-ナイ", "助動詞-ヌ", "助動詞-マイ", "助動詞-ヘン", "文語助動詞-ズ"


class Rules(NamedTuple):
    phrases: Automaton
    words: Automaton
    tags: Array
    idioms: Array  # rows of a base form's range in SPELLINGS, and its tag, or -1 if there is none


@cache
def _automata() -> tuple[Automaton, Automaton]:
    phrases = [(pattern, kind) for kind, patterns in _PHRASES.items() for pattern in patterns]
    phrases += [(row[2], number) for number, row in enumerate(_IDIOM_ROWS, FIRST_IDIOM)]
    return automaton(phrases), automaton((words, kind) for kind, words in _WORDS.items())


def _flags(tag: Tag) -> int:
    pos, kind, form = tag
    return (
        DENIES * (kind in _DENYING)
        | AUXILIARY * pos.startswith(("助動詞", "接尾辞-動詞", "動詞-接尾"))
        | FUNCTION_WORD * pos.startswith(("助詞", "助動詞"))
        | PREFIX * pos.startswith("接頭")
        | INFLECTS * bool(form)
        | CONTINUES * (form == "連用形-一般" and kind in ("形容詞", "助動詞-ナイ", "助動詞-タイ"))
    )


@lru_cache(maxsize=8)
def rules_for(tags: TagSet) -> Rules:
    numbers = {tag.pos: number for number, tag in enumerate(tags.tags)}
    ends = accumulate((len(base) for _, base, _ in _IDIOM_ROWS), initial=len(EXISTENCE))
    idioms = [
        (start, start + len(base), numbers.get(pos, -1))
        for start, (pos, base, _) in zip(ends, _IDIOM_ROWS, strict=False)
    ]
    flags = np.array(list(map(_flags, tags.tags)), np.uint8)
    return Rules(*_automata(), flags, np.array(idioms, np.int64))
