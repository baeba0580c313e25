"""Where JUMAN's tag depends on the word, or on the one before it, and not on UniDic's tag alone.

The rules follow the train splits of WAC and KWDLC.
"""

from enum import IntEnum
from typing import NamedTuple

from jpsk.trees.tags import Tag


class After(IntEnum):
    """What comes just before a word, in its sentence."""

    OTHER = 0
    NOUN = 1
    NAME = 2
    NUMERAL = 3
    PREDICATE = 4
    CONJUNCTIVE = 5  # such as て
    ADVERBIAL = 6  # a predicate's 連用形


def what_precedes(tag: Tag) -> After:
    """What a word with this UniDic tag is to the next."""
    if tag.inflection_form:
        return After.ADVERBIAL if tag.inflection_form.startswith("連用形") else After.PREDICATE
    return next((kind for pos, kind in _PRECEDING if tag.pos.startswith(pos)), After.OTHER)


_PRECEDING = (
    ("助詞-接続助詞", After.CONJUNCTIVE),
    ("名詞-数詞", After.NUMERAL),
    ("名詞-固有名詞", After.NAME),
    (("名詞", "代名詞", "接尾辞"), After.NOUN),
)


class Rule(NamedTuple):
    juman: str
    unidic: str  # the start of a part of speech
    bases: str = ""  # parted by spaces; empty for any word
    after: tuple[After, ...] = tuple(After)


_NOMINAL = After.NOUN, After.NAME, After.NUMERAL
_NUMERAL, _PREDICATE = (After.NUMERAL,), (After.PREDICATE,)
_VERBAL, _ADJECTIVAL = "接尾辞-動詞性接尾辞", "接尾辞-形容詞性述語接尾辞"
_SUFFIX, _COUNTER = "接尾辞-名詞性名詞接尾辞", "接尾辞-名詞性名詞助数辞"
_SPECIAL_SUFFIX, _COMMON = "接尾辞-名詞性特殊接尾辞", "名詞-普通名詞"
# The first that fits decides.
RULES = (
    Rule("指示詞-名詞形態指示詞", "代名詞", "これ それ あれ どれ ここ そこ あそこ どこ"),
    Rule(
        "指示詞-名詞形態指示詞", "代名詞", "こちら そちら あちら どちら こっち そっち あっち どっち"
    ),
    Rule("指示詞-連体詞形態指示詞", "連体詞", "この その あの どの こんな そんな あんな どんな"),
    Rule("指示詞-副詞形態指示詞", "副詞", "こう そう ああ どう"),
    Rule("助詞-接続助詞", "助詞-格助詞", "の"),
    Rule("助詞-接続助詞", "助詞-副助詞", "や か"),
    Rule("助詞-接続助詞", "接続詞", "および 及び あるいは もしくは かつ ないし", _NOMINAL),
    Rule("助詞-接続助詞", "助詞", "から まで", (After.PREDICATE, After.CONJUNCTIVE)),
    Rule("助詞-格助詞", "助詞-副助詞", "まで"),
    Rule("助詞-格助詞", "助詞-接続助詞", "と"),
    Rule("副詞", "接続詞", "また 又 なお 尚 すなわち ただ さらに 更に あるいは"),
    Rule("副詞", _COMMON, "全て すべて それぞれ 実際 唯一 ほとんど 本来 絶対 一切 随時"),
    Rule(_VERBAL, "助動詞", "ます れる られる せる させる てる でる とく ちゃう"),
    Rule("動詞", "動詞-非自立可能", "いただく 頂く"),
    Rule(_VERBAL, "動詞-非自立可能", after=(After.CONJUNCTIVE,)),
    Rule(_VERBAL, "動詞-非自立可能", "ある なる", (After.ADVERBIAL,)),
    Rule("助動詞", "助動詞", "です", _PREDICATE),
    Rule(_ADJECTIVAL, "助動詞", "ない たい"),
    Rule(_ADJECTIVAL, "形容詞-非自立可能", "ない", (After.ADVERBIAL,)),
    Rule("名詞-形式名詞", _COMMON, "こと もの もん はず"),
    Rule("名詞-形式名詞", _COMMON, "わけ 訳 つもり", _PREDICATE),
    Rule(_COUNTER, "名詞-普通名詞-助数詞可能", after=_NUMERAL),
    Rule(_COUNTER, "接尾辞-名詞的-一般", after=_NUMERAL),
    Rule(_COUNTER, _COMMON, "世紀 種類 年度 項 単位", _NUMERAL),
    Rule(_SPECIAL_SUFFIX, _COMMON, "都 府 県 市 区 町 村 郡 州 省", (After.NAME,)),
    Rule(_SPECIAL_SUFFIX, _COMMON, "以降 以来 以前 以内 以後", _NOMINAL),
    Rule(
        _SUFFIX, _COMMON, "以上 以下 以外 未満 前 前後 頃 ころ あたり 側 数 率 程度 自体", _NOMINAL
    ),
    Rule(
        "名詞-副詞的名詞", _COMMON, "ため 為 場合 中 うち 間 とき 際 ところ 時 上 ほか 前 後 ほう"
    ),
    Rule("名詞-時相名詞", _COMMON, "時代 期間 初期 後期 末期 時点 短期 長期 時間 期 年間 週 週間"),
    Rule("接尾辞-名詞性述語接尾辞", "接尾辞-名詞的-一般", "さ"),
    Rule("接尾辞-名詞性述語接尾辞", "接尾辞-名詞的-一般", "方 かた", (After.ADVERBIAL,)),
    Rule(_SUFFIX, "接尾辞-名詞的-一般", "様 さま さん ちゃん 君 くん 氏 殿 たち 達 ら 等 同士"),
    Rule(_SUFFIX, "接尾辞-名詞的-一般", "者 家 学 性 用 内 目 型 形 級 製 費 代 ごと 毎 向け ぶり"),
    Rule(_COMMON, "接尾辞-名詞的-一般"),
    Rule(_COMMON, "名詞-普通名詞-副詞可能", "一部 多く 現代 他 多数 過去 先 近く 自身 結果"),
    Rule("形容詞", "名詞-普通名詞-形状詞可能"),
    Rule("形容詞", "連体詞", "同じ"),
    Rule("接頭辞-名詞接頭辞", _COMMON, "旧 同", (After.OTHER,)),
    Rule("連体詞", "接頭辞", "当"),
    Rule("接頭辞-ナ形容詞接頭辞", "接頭辞", "非 無 不 未"),
    Rule("特殊-記号", "補助記号-句点", "！ ？ ! ?"),
)
# The words whose inflection type is finer in JUMAN.
TYPES = {
    **dict.fromkeys(("行く", "いく", "ゆく"), "子音動詞カ行促音便形"),
    **dict.fromkeys(("くださる", "下さる", "なさる", "ござる"), "子音動詞ラ行イ形"),
    **dict.fromkeys(("問う", "請う", "乞う"), "子音動詞ワ行文語音便形"),
    "いい": "イ形容詞イ段",
    "大きい": "イ形容詞イ段特殊",
    "来る": "カ変動詞来",
}
# In place of a word that no rule names, an adjective such as 美しい has its ending.
I_ROW_ENDING = "しい"
WORDS = sorted({*TYPES, I_ROW_ENDING, *(base for rule in RULES for base in rule.bases.split())})


def pos_by_rule(unidic_pos: str, base: str, after: After) -> str:
    """JUMAN's part of speech, or nothing if the tag alone decides it."""
    for rule in RULES:
        is_named = not rule.bases or base in rule.bases.split()
        if is_named and after in rule.after and unidic_pos.startswith(rule.unidic):
            return rule.juman
    return ""
