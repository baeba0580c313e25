"""UniDic's parts of speech, and what each is called in the other tag sets."""

from collections.abc import Mapping
from typing import NamedTuple


class Names(NamedTuple):
    ipadic: str
    juman: str
    universal: str


_NOUN = Names("名詞-一般", "名詞-普通名詞", "NOUN")
_SYMBOL = Names("記号-一般", "特殊-記号", "SYM")
_SUFFIX = "接尾辞-名詞性名詞接尾辞"
# Where several rows share a name, the first is the one that the name is read back as.
NAMES = {
    "名詞-普通名詞-一般": _NOUN,
    "名詞-普通名詞-サ変可能": Names("名詞-サ変接続", "名詞-サ変名詞", "NOUN"),
    "名詞-普通名詞-サ変形状詞可能": Names("名詞-サ変接続", "名詞-サ変名詞", "NOUN"),
    "名詞-普通名詞-副詞可能": Names("名詞-副詞可能", "名詞-時相名詞", "NOUN"),
    "名詞-普通名詞-助数詞可能": _NOUN,
    "名詞-固有名詞-一般": Names("名詞-固有名詞-一般", "名詞-固有名詞", "PROPN"),
    "名詞-固有名詞-人名-一般": Names("名詞-固有名詞-人名-一般", "名詞-人名", "PROPN"),
    "名詞-固有名詞-人名-姓": Names("名詞-固有名詞-人名-姓", "名詞-人名", "PROPN"),
    "名詞-固有名詞-人名-名": Names("名詞-固有名詞-人名-名", "名詞-人名", "PROPN"),
    "名詞-固有名詞-地名-一般": Names("名詞-固有名詞-地域-一般", "名詞-地名", "PROPN"),
    "名詞-固有名詞-地名-国": Names("名詞-固有名詞-地域-国", "名詞-地名", "PROPN"),
    "名詞-数詞": Names("名詞-数", "名詞-数詞", "NUM"),
    "代名詞": Names("名詞-代名詞-一般", "名詞-普通名詞", "PRON"),
    "動詞-一般": Names("動詞-自立", "動詞", "VERB"),
    "動詞-非自立可能": Names("動詞-自立", "動詞", "VERB"),
    "形容詞-一般": Names("形容詞-自立", "形容詞", "ADJ"),
    "形容詞-非自立可能": Names("形容詞-自立", "形容詞", "ADJ"),
    "形状詞-一般": Names("名詞-形容動詞語幹", "形容詞", "ADJ"),
    "形状詞-タリ": Names("名詞-形容動詞語幹", "形容詞", "ADJ"),
    "名詞-普通名詞-形状詞可能": Names("名詞-形容動詞語幹", "名詞-普通名詞", "NOUN"),
    "副詞": Names("副詞-一般", "副詞", "ADV"),
    "連体詞": Names("連体詞", "連体詞", "DET"),
    "接続詞": Names("接続詞", "接続詞", "CCONJ"),
    "感動詞-一般": Names("感動詞", "感動詞", "INTJ"),
    "感動詞-フィラー": Names("フィラー", "感動詞", "INTJ"),
    "助動詞": Names("助動詞", "助動詞", "AUX"),
    "名詞-助動詞語幹": Names("名詞-特殊-助動詞語幹", "助動詞", "AUX"),
    "形状詞-助動詞語幹": Names("名詞-非自立-助動詞語幹", "助動詞", "AUX"),
    "助詞-格助詞": Names("助詞-格助詞-一般", "助詞-格助詞", "ADP"),
    "助詞-副助詞": Names("助詞-副助詞", "助詞-副助詞", "ADP"),
    "助詞-係助詞": Names("助詞-係助詞", "助詞-副助詞", "ADP"),
    "助詞-接続助詞": Names("助詞-接続助詞", "助詞-接続助詞", "SCONJ"),
    "助詞-終助詞": Names("助詞-終助詞", "助詞-終助詞", "PART"),
    "助詞-準体助詞": Names("名詞-非自立-一般", "名詞-形式名詞", "SCONJ"),
    "接頭辞": Names("接頭詞-名詞接続", "接頭辞-名詞接頭辞", "NOUN"),
    "接尾辞-名詞的-一般": Names("名詞-接尾-一般", _SUFFIX, "NOUN"),
    "接尾辞-名詞的-サ変可能": Names("名詞-接尾-サ変接続", _SUFFIX, "NOUN"),
    "接尾辞-名詞的-副詞可能": Names("名詞-接尾-副詞可能", _SUFFIX, "NOUN"),
    "接尾辞-名詞的-助数詞": Names("名詞-接尾-助数詞", "接尾辞-名詞性名詞助数辞", "NOUN"),
    "接尾辞-形状詞的": Names("名詞-接尾-形容動詞語幹", "接尾辞-形容詞性名詞接尾辞", "PART"),
    "接尾辞-動詞的": Names("動詞-接尾", "接尾辞-動詞性接尾辞", "PART"),
    "接尾辞-形容詞的": Names("形容詞-接尾", "接尾辞-形容詞性述語接尾辞", "AUX"),
    "補助記号-句点": Names("記号-句点", "特殊-句点", "PUNCT"),
    "補助記号-読点": Names("記号-読点", "特殊-読点", "PUNCT"),
    "補助記号-括弧開": Names("記号-括弧開", "特殊-括弧始", "PUNCT"),
    "補助記号-括弧閉": Names("記号-括弧閉", "特殊-括弧終", "PUNCT"),
    "補助記号-一般": _SYMBOL,
    "補助記号-ＡＡ-一般": _SYMBOL,
    "補助記号-ＡＡ-顔文字": _SYMBOL,
    "記号-一般": _SYMBOL,
    "記号-文字": Names("記号-アルファベット", "特殊-記号", "SYM"),
    "空白": Names("記号-空白", "特殊-空白", "SYM"),
}


def by_prefix[Value](
    table: Mapping[str, Value], name: str, default: Value, separator: str = "-"
) -> Value:
    """The entry for the most levels of `name` that the table knows."""
    while name and name not in table:
        name = name.rpartition(separator)[0]
    return table.get(name, default)


def inverse(table: Mapping[str, str]) -> dict[str, str]:
    """Each value's first key."""
    return {value: key for key, value in reversed(list(table.items()))}


def unidic_pos(pos: str) -> str:
    """Less the inflection type that some corpora add. It is empty for another tag set's."""
    while pos and pos not in NAMES:
        pos = pos.rpartition("-")[0]
    return pos
